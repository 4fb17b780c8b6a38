//! Deriving `game_shelves` from `games`.

use rusqlite::Connection;

use super::batches::{Filed, map_batches, surveyed};
use super::games::game_ids;
use super::ids::has;
use super::shelf::Packer;
use super::traces::TracePacker;
use crate::chess::Survey;
use crate::store::{Error, Result, SourceId};

/// A row of `game_shelves`. Its games are of one source, so that it comes and goes with it.
pub(super) struct NewShelf {
    first_game: u32,
    last_game: u32,
    source: SourceId,
    packed: Packer,
    traces: TracePacker,
}

/// Shelves for those games of a batch that are wanted, which must be all or none of a source's.
pub(super) fn pack(batch: &[(&Filed, Survey)], wanted: &[u32]) -> Result<Vec<NewShelf>> {
    let mut shelves = Vec::new();
    for games in batch.chunk_by(|(a, _), (b, _)| a.source == b.source) {
        let (first, last) = (games[0].0, games[games.len() - 1].0);
        if !has(wanted, first.id) {
            continue;
        }
        let mut packed = Packer::new();
        let mut traces = TracePacker::new();
        for (filed, survey) in games {
            packed.add(filed.id, &filed.card(survey)?);
            traces.add(survey.trace.as_ref());
        }
        shelves.push(NewShelf {
            first_game: first.id,
            last_game: last.id,
            source: first.source,
            packed,
            traces,
        });
    }
    Ok(shelves)
}

pub(super) fn shelve(connection: &Connection, shelves: Vec<NewShelf>) -> Result<()> {
    let sql = "INSERT INTO game_shelves VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)";
    let mut insert = connection.prepare_cached(sql)?;
    for shelf in shelves {
        let Packer {
            games,
            texts,
            cards,
            ..
        } = shelf.packed;
        let TracePacker {
            signatures,
            changes,
            plies,
        } = shelf.traces;
        insert.execute((
            shelf.first_game,
            shelf.last_game,
            games,
            shelf.source,
            texts,
            cards,
            signatures,
            changes,
            plies,
        ))?;
    }
    Ok(())
}

/// A migration's step. A game that was damaged by hand must not keep the whole database from opening.
pub fn shelve_old_games(connection: &Connection) -> Result<()> {
    let shelved = game_ids(connection).and_then(|ids| {
        let work = |batch: Vec<Filed>| pack(&surveyed(&batch)?, &ids);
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
