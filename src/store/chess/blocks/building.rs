//! Deriving `game_shelves` from `games`.

use rusqlite::Connection;

use super::Packer;
use super::traces::TracePacker;
use crate::chess::GameDigest;
use crate::store::chess::batches::{Batch, Filed, map_batches};
use crate::store::{Error, Result, SourceId};

/// A row of `game_shelves`. Its games are of one source, so that it comes and goes with it.
struct NewBlock {
    first_game: u32,
    last_game: u32,
    source: SourceId,
    packed: Packer,
    traces: TracePacker,
}

/// The blocks for the games of one batch.
#[derive(Default)]
pub struct NewBlocks(Vec<NewBlock>);

impl NewBlocks {
    pub fn add(&mut self, filed: &Filed, digest: &GameDigest) -> Result<()> {
        let block = match self.0.last_mut() {
            Some(block) if block.source == filed.source => block,
            _ => self.0.push_mut(NewBlock {
                first_game: filed.id,
                last_game: filed.id,
                source: filed.source,
                packed: Packer::new(),
                traces: TracePacker::new(),
            }),
        };
        block.last_game = filed.id;
        block.packed.add(filed.id, &filed.header(digest)?);
        block.traces.add(digest.trace.as_ref());
        Ok(())
    }

    pub fn insert(self, connection: &Connection) -> Result<()> {
        let sql = "INSERT INTO game_shelves VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)";
        let mut insert = connection.prepare_cached(sql)?;
        for block in self.0 {
            insert.execute((
                block.first_game,
                block.last_game,
                block.packed.games,
                block.source,
                block.packed.texts,
                block.packed.headers,
                block.traces.signatures,
                block.traces.changes,
                block.traces.plies,
            ))?;
        }
        Ok(())
    }

    fn of(batch: &Batch) -> Result<NewBlocks> {
        let mut blocks = NewBlocks::default();
        for filed in batch.games() {
            let filed = filed?;
            blocks.add(&filed, &filed.digest()?)?;
        }
        Ok(blocks)
    }
}

/// A migration's step. A game that was damaged by hand must not keep the whole database from opening.
pub fn shelve_old_games(connection: &Connection) -> Result<()> {
    let mut statement = connection.prepare("SELECT id FROM games ORDER BY id")?;
    let ids: rusqlite::Result<Vec<u32>> = statement.query_map([], |row| row.get(0))?.collect();
    let shelved = ids.map_err(Error::from).and_then(|ids| {
        let insert = |blocks: NewBlocks| blocks.insert(connection);
        map_batches(connection, &ids, NewBlocks::of, insert)
    });
    match shelved {
        Err(Error::DamagedGame | Error::Unexpected(_)) => {
            let sql = "INSERT OR REPLACE INTO settings VALUES ('games_edited', 1)";
            Ok(connection.execute_batch(sql)?)
        }
        done => done,
    }
}
