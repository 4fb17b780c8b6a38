//! The games themselves.

use compact_str::CompactString;
use rusqlite::Row;
use serde::Serializer;
use serde_json::{Map, Value};
use shakmaty::Color::{self, Black, White};

use crate::chess::{Annotations, Game, Outcome, Play};
use crate::source::Numbered;
use crate::store::bulk::{or_null, row};
use crate::store::{Error, Result, SourceId, Store, parsed, sql_count, text};

/// Holds for the rows of `games` that count in answers.
pub(super) const COUNTED: &str = "
    (NOT EXISTS (SELECT 1 FROM settings WHERE name = 'exclude_duplicates' AND value)
     OR games.id NOT IN (SELECT game_id FROM duplicate_games))";

const STORED_GAMES: &str = "
    SELECT start, moves, boards, result, tags, annotations, line,
           (SELECT path FROM files WHERE source_id = games.source_id ORDER BY position)
    FROM games";

/// Enough for most games' tags as JSON.
const USUAL_TAG_BYTES: usize = 256;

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
        GameRow {
            line,
            plies: game.play.plies(),
            fingerprint: game.fingerprint(),
            tags: tags_to_json(&game.tags),
            game,
        }
    }
}

/// A game, and where it was read.
pub struct StoredGame {
    pub game: Game,
    pub file: String,
    pub line: u64,
}

/// Reads `start, moves, boards`.
pub(super) fn play(row: &Row) -> rusqlite::Result<Play> {
    Ok(Play {
        start: row.get(0)?,
        moves: row.get(1)?,
        boards: row.get(2)?,
    })
}

/// Reads `start, moves, boards, result, tags, annotations`.
pub(super) fn game(row: &Row) -> rusqlite::Result<Game> {
    Ok(Game {
        play: play(row)?,
        outcome: parsed(row, 3, Outcome::parse)?,
        tags: parsed(row, 4, tags_from_json)?,
        annotations: Annotations(text(row, 5)?.to_owned()),
    })
}

fn stored_game(row: &Row) -> rusqlite::Result<StoredGame> {
    Ok(StoredGame {
        game: game(row)?,
        line: row.get(6)?,
        file: row.get(7)?,
    })
}

fn tags_to_json(tags: &[(CompactString, CompactString)]) -> String {
    let mut json = Vec::with_capacity(USUAL_TAG_BYTES);
    let pairs = tags.iter().map(|(name, value)| (name, value));
    // Writing strings to memory can't fail.
    let _ = serde_json::Serializer::new(&mut json).collect_map(pairs);
    String::from_utf8(json).unwrap_or_default()
}

/// serde_json's map keeps the tags in order.
fn tags_from_json(json: &str) -> Option<Vec<(CompactString, CompactString)>> {
    let tags: Map<String, Value> = serde_json::from_str(json).ok()?;
    tags.iter()
        .map(|(name, value)| Some((name.into(), value.as_str()?.into())))
        .collect()
}

impl Store {
    pub fn add_games(&self, source: SourceId, games: &[GameRow]) -> Result<()> {
        let rows = games.iter().map(|ready| {
            let game = &ready.game;
            row![
                game.player(White),
                game.player(Black),
                game.outcome.as_str(),
                game.day_played(),
                game.rating(White),
                game.rating(Black),
                ready.plies,
                game.play.opening(),
                ready.fingerprint,
                source,
                ready.line,
                game.play.start.as_deref(),
                game.play.moves.as_str(),
                game.play.boards.as_deref(),
                ready.tags.as_str(),
                or_null(&game.annotations.0),
            ]
        });
        let sql = "INSERT OR FAIL INTO games
                   (white, black, result, date, white_elo, black_elo, plies, opening,
                    fingerprint, source_id, line, start, moves, boards, tags, annotations) {rows}";
        self.insert_all(sql, rows)
    }

    pub(in crate::store) fn last_game(&self) -> Result<u32> {
        Ok(self.value("SELECT max(id) FROM games", [])?.unwrap_or(0))
    }

    pub fn game(&self, id: u32) -> Result<StoredGame> {
        let sql = format!("{STORED_GAMES} WHERE id = ?");
        self.first(&sql, [id], stored_game)?.ok_or(Error::LostGame)
    }

    pub fn play(&self, id: u32) -> Result<Play> {
        let sql = "SELECT start, moves, boards FROM games WHERE id = ?";
        self.first(sql, [id], play)?.ok_or(Error::LostGame)
    }

    /// Of all the games, duplicates included, in import order.
    pub fn game_ids(&self) -> Result<Vec<u32>> {
        let mut ids = self.all("SELECT id FROM games", [], |row| row.get(0))?;
        // SQLite reads them from an index, which is far smaller than the table.
        ids.sort_unstable();
        Ok(ids)
    }

    /// Streams the first games, in import order.
    pub fn each_game<E: From<Error>>(
        &self,
        limit: usize,
        visit: impl FnMut(StoredGame) -> Result<(), E>,
    ) -> Result<(), E> {
        let sql = format!("{STORED_GAMES} WHERE {COUNTED} ORDER BY id LIMIT ?");
        self.stream(&sql, [sql_count(limit)], stored_game, visit)
    }

    /// The ids of the games that someone played with a colour, in no order.
    pub fn games_of(&self, player: &str, color: Color) -> Result<Vec<u32>> {
        let sql = format!("SELECT id FROM games WHERE {color} = ? AND {COUNTED}");
        self.all(&sql, [player], |row| row.get(0))
    }
}
