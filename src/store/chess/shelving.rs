//! Deriving `game_shelves` from `games`.

use rusqlite::Connection;

use super::batches::{Filed, map_batches};
use super::games::game_ids;
use super::ids::has;
use super::shelf::Packer;
use crate::store::{Error, Result, SourceId};

/// A row of `game_shelves`. Its games are of one source, so that it comes and goes with it.
pub(super) struct NewShelf {
    first_game: u32,
    last_game: u32,
    source: SourceId,
    packed: Packer,
}

/// Shelves for those games of a batch that are wanted, which must be all or none of a source's.
pub(super) fn pack(batch: &[Filed], wanted: &[u32]) -> Result<Vec<NewShelf>> {
    let mut shelves = Vec::new();
    let by_source = batch.chunk_by(|a, b| a.source == b.source);
    for games in by_source.filter(|games| has(wanted, games[0].id)) {
        let mut packed = Packer::new();
        for filed in games {
            let (card, plies) = filed.card()?;
            packed.add(filed.id, &card, plies.as_deref());
        }
        shelves.push(NewShelf {
            first_game: games[0].id,
            last_game: games[games.len() - 1].id,
            source: games[0].source,
            packed,
        });
    }
    Ok(shelves)
}

pub(super) fn shelve(connection: &Connection, shelves: Vec<NewShelf>) -> Result<()> {
    let sql = "INSERT INTO game_shelves VALUES (?, ?, ?, ?, ?, ?, ?)";
    let mut insert = connection.prepare_cached(sql)?;
    for NewShelf {
        first_game,
        last_game,
        source,
        packed,
    } in shelves
    {
        let Packer {
            games,
            texts,
            cards,
            plies,
            ..
        } = packed;
        insert.execute((first_game, last_game, games, source, texts, cards, plies))?;
    }
    Ok(())
}

/// A migration's step. A game that was damaged by hand must not keep the whole database from opening.
pub fn shelve_old_games(connection: &Connection) -> Result<()> {
    let shelved = game_ids(connection).and_then(|ids| {
        let work = |batch: Vec<Filed>| pack(&batch, &ids);
        map_batches(connection, &ids, work, |shelves| {
            shelve(connection, shelves)
        })
    });
    match shelved {
        Err(Error::DamagedGame | Error::Unexpected(_)) => {
            let sql = "INSERT OR REPLACE INTO settings VALUES ('games_edited', 1)";
            Ok(connection.execute_batch(sql)?)
        }
        done => done,
    }
}
