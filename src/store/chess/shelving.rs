//! Deriving `game_shelves` from `games`.

use rusqlite::Connection;

use super::batches::{Batch, Filed, map_batches};
use super::shelf::Packer;
use super::traces::TracePacker;
use crate::chess::Survey;
use crate::store::{Error, Result, SourceId};

/// A row of `game_shelves`. Its games are of one source, so that it comes and goes with it.
struct NewShelf {
    first_game: u32,
    last_game: u32,
    source: SourceId,
    packed: Packer,
    traces: TracePacker,
}

/// The shelves for the games of one batch.
#[derive(Default)]
pub(super) struct NewShelves(Vec<NewShelf>);

impl NewShelves {
    pub fn add(&mut self, filed: &Filed, survey: &Survey) -> Result<()> {
        let shelf = match self.0.last_mut() {
            Some(shelf) if shelf.source == filed.source => shelf,
            _ => self.0.push_mut(NewShelf {
                first_game: filed.id,
                last_game: filed.id,
                source: filed.source,
                packed: Packer::new(),
                traces: TracePacker::new(),
            }),
        };
        shelf.last_game = filed.id;
        shelf.packed.add(filed.id, &filed.card(survey)?);
        shelf.traces.add(survey.trace.as_ref());
        Ok(())
    }

    pub fn insert(self, connection: &Connection) -> Result<()> {
        let sql = "INSERT INTO game_shelves VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)";
        let mut insert = connection.prepare_cached(sql)?;
        for shelf in self.0 {
            insert.execute((
                shelf.first_game,
                shelf.last_game,
                shelf.packed.games,
                shelf.source,
                shelf.packed.texts,
                shelf.packed.cards,
                shelf.traces.signatures,
                shelf.traces.changes,
                shelf.traces.plies,
            ))?;
        }
        Ok(())
    }

    fn of(batch: &Batch) -> Result<NewShelves> {
        let mut shelves = NewShelves::default();
        for filed in batch.games() {
            let filed = filed?;
            shelves.add(&filed, &filed.survey()?)?;
        }
        Ok(shelves)
    }
}

/// A migration's step. A game that was damaged by hand must not keep the whole database from opening.
pub fn shelve_old_games(connection: &Connection) -> Result<()> {
    let mut statement = connection.prepare("SELECT id FROM games ORDER BY id")?;
    let ids: rusqlite::Result<Vec<u32>> = statement.query_map([], |row| row.get(0))?.collect();
    let shelved = ids.map_err(Error::from).and_then(|ids| {
        let insert = |shelves: NewShelves| shelves.insert(connection);
        map_batches(connection, &ids, NewShelves::of, insert)
    });
    match shelved {
        Err(Error::DamagedGame | Error::Unexpected(_)) => {
            let sql = "INSERT OR REPLACE INTO settings VALUES ('games_edited', 1)";
            Ok(connection.execute_batch(sql)?)
        }
        done => done,
    }
}
