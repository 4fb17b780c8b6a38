//! Reading many games back, for other threads to work on. It takes a bare connection, since an upgrade does it too.

use rusqlite::{Connection, Row};
use shakmaty::ByColor;

use super::games::{GAME_COLUMNS, GameText};
use super::ids::stretches;
use crate::chess::{Card, Game, Survey};
use crate::pipeline::map_in_order;
use crate::store::{Error, Result, SourceId};

/// Their boards then sort within the processor's cache.
const GAMES_A_BATCH: usize = 1024;
/// Bounds the memory that huge games take.
const TEXT_BYTES_A_BATCH: usize = 2 << 20;

/// A row of `games`, with its game as text or parsed.
pub(super) struct Filed<G = Game> {
    pub id: u32,
    pub source: SourceId,
    /// From their own columns, which all the derived tables go by.
    players: ByColor<String>,
    pub game: G,
}

impl Filed<GameText> {
    fn read(row: &Row) -> rusqlite::Result<Self> {
        Ok(Filed {
            game: GameText::read(row)?,
            id: row.get(6)?,
            source: row.get(7)?,
            players: ByColor {
                white: row.get(8)?,
                black: row.get(9)?,
            },
        })
    }

    fn parse(self) -> Result<Filed> {
        Ok(Filed {
            id: self.id,
            source: self.source,
            players: self.players,
            game: self.game.parse()?,
        })
    }
}

impl Filed {
    pub fn with_id(connection: &Connection, id: u32) -> Result<Filed> {
        let mut batch = take_batch(connection, &mut [id].as_slice())?;
        batch.pop().ok_or(Error::LostGame)?.parse()
    }

    pub fn players(&self) -> ByColor<&str> {
        self.players.as_ref().map(String::as_str)
    }

    pub fn survey(&self) -> Result<Survey<'_>> {
        Ok(Survey::of(&self.game.play)?)
    }

    pub fn card(&self, survey: &Survey) -> Result<Card<'_>> {
        Ok(Card {
            players: self.players(),
            ..Card::of(&self.game, survey)?
        })
    }
}

pub(super) fn surveyed(batch: &[Filed]) -> Result<Vec<(&Filed, Survey<'_>)>> {
    batch
        .iter()
        .map(|filed| Ok((filed, filed.survey()?)))
        .collect()
}

/// Calls `work` on each batch of some games, on other threads, and `consume` on this one, in order.
pub(super) fn map_batches<T: Send>(
    connection: &Connection,
    mut ids: &[u32],
    work: impl Fn(Vec<Filed>) -> Result<T> + Sync,
    mut consume: impl FnMut(T) -> Result<()>,
) -> Result<()> {
    let next_batch = || {
        if ids.is_empty() {
            return Ok(None);
        }
        take_batch(connection, &mut ids).map(Some)
    };
    let parse = |batch: Vec<_>| batch.into_iter().map(Filed::parse).collect::<Result<_>>();
    map_in_order(
        next_batch,
        |batch| work(parse(batch)?),
        |done| consume(done?),
    )
}

/// Reads the first few of the games, and leaves the rest in `ids`.
fn take_batch(connection: &Connection, ids: &mut &[u32]) -> Result<Vec<Filed<GameText>>> {
    let sql = format!(
        "SELECT {GAME_COLUMNS}, id, source_id, white, black FROM games
         WHERE id BETWEEN ? AND ? ORDER BY id"
    );
    let mut statement = connection.prepare_cached(&sql)?;
    let (wanted, rest) = ids.split_at(ids.len().min(GAMES_A_BATCH));
    let mut batch = Vec::with_capacity(wanted.len());
    let mut bytes = 0;
    for stretch in stretches(wanted) {
        for filed in statement.query_map(stretch, Filed::read)? {
            let filed = filed?;
            let id = filed.id;
            bytes += filed.game.bytes();
            batch.push(filed);
            if bytes > TEXT_BYTES_A_BATCH {
                *ids = &ids[ids.partition_point(|&taken| taken <= id)..];
                return Ok(batch);
            }
        }
    }
    *ids = rest;
    Ok(batch)
}
