//! The games themselves.

use anyhow::{Context, Result};
use compact_str::CompactString;
use rusqlite::Row;
use serde::Serializer;
use serde_json::{Map, Value};
use shakmaty::Color::{self, Black, White};

use super::bulk::row;
use super::{SourceId, Store, parsed, sql_limit};
use crate::chess::{Game, Outcome, Play};
use crate::source::Numbered;

/// A game made ready to insert, which is work that another thread can do.
pub struct GameRow {
    line: u64,
    game: Game,
    plies: usize,
    fingerprint: i64,
    tags: String,
}

impl GameRow {
    pub fn new((line, game): Numbered<Game>) -> GameRow {
        let mut json = Vec::with_capacity(256);
        let pairs = game
            .tags
            .iter()
            .map(|(name, value)| (name.as_str(), value.as_str()));
        // Writing strings to memory can't fail.
        let _ = serde_json::Serializer::new(&mut json).collect_map(pairs);
        let tags = String::from_utf8(json).unwrap_or_default();
        GameRow {
            line,
            plies: game.play.plies(),
            fingerprint: game.fingerprint(),
            tags,
            game,
        }
    }
}

pub struct StoredGame {
    pub game: Game,
    pub file: String,
    pub line: u64,
}

/// Holds for the rows of `games` that count in answers.
pub(super) const COUNTED: &str =
    "(NOT EXISTS (SELECT 1 FROM settings WHERE name = 'exclude_duplicates' AND value)
    OR games.id NOT IN (SELECT game_id FROM duplicate_games))";

const STORED: &str = "SELECT start, moves, boards, result, tags, line,
    (SELECT path FROM files WHERE source_id = games.source_id ORDER BY position) FROM games";

/// Reads `start, moves, boards`.
pub(super) fn play(row: &Row) -> rusqlite::Result<Play> {
    Ok(Play {
        start: row.get(0)?,
        moves: row.get(1)?,
        boards: row.get(2)?,
    })
}

fn stored(row: &Row) -> rusqlite::Result<StoredGame> {
    let game = Game {
        tags: parsed(row, 4, tags)?,
        outcome: parsed(row, 3, Outcome::parse)?,
        play: play(row)?,
    };
    Ok(StoredGame {
        game,
        line: row.get(5)?,
        file: row.get(6)?,
    })
}

/// serde_json's map keeps the tags in order.
fn tags(json: &str) -> Option<Vec<(CompactString, CompactString)>> {
    let tags: Map<String, Value> = serde_json::from_str(json).ok()?;
    tags.iter()
        .map(|(name, value)| Some((name.into(), value.as_str()?.into())))
        .collect()
}

impl Store {
    pub fn add_games(&self, source: SourceId, games: &[GameRow]) -> Result<()> {
        let rows = games.iter().map(
            |GameRow {
                 line,
                 game,
                 plies,
                 fingerprint,
                 tags,
             }| {
                let Play {
                    start,
                    moves,
                    boards,
                } = &game.play;
                row![
                    game.player(White),
                    game.player(Black),
                    game.outcome.as_str(),
                    game.day_played(),
                    game.rating(White),
                    game.rating(Black),
                    *plies,
                    game.play.opening(),
                    *fingerprint,
                    source,
                    *line,
                    start.as_deref(),
                    moves.as_str(),
                    boards.as_deref(),
                    tags.as_str(),
                ]
            },
        );
        let sql = "INSERT OR FAIL INTO games (white, black, result, date, white_elo, black_elo, plies, opening,
                   fingerprint, source_id, line, start, moves, boards, tags) {rows}";
        self.insert_all(sql, rows)
    }

    pub(super) fn last_game(&self) -> Result<u32> {
        Ok(self.value("SELECT max(id) FROM games", [])?.unwrap_or(0))
    }

    pub fn game(&self, id: u32) -> Result<StoredGame> {
        let found = self.first(&format!("{STORED} WHERE id = ?"), [id], stored)?;
        found.context("falta una partida en la tabla games; quite su fichero y vuelva a importarlo")
    }

    /// Streams the games in import order.
    pub fn each_game(
        &self,
        limit: Option<u64>,
        mut visit: impl FnMut(StoredGame) -> Result<()>,
    ) -> Result<()> {
        self.each(
            &format!("{STORED} WHERE {COUNTED} ORDER BY id LIMIT ?"),
            [sql_limit(limit)],
            |row| visit(stored(row)?),
        )
    }

    /// The ids of the games that someone played with a colour, in no order.
    pub fn games_of(&self, player: &str, color: Color) -> Result<Vec<u32>> {
        self.all(
            &format!("SELECT id FROM games WHERE {color} = ? AND {COUNTED}"),
            [player],
            |row| row.get(0),
        )
    }
}
