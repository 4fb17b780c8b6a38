//! The games themselves.

use std::ops::RangeInclusive;

use rusqlite::{Connection, Row};
use shakmaty::ByColor;
use shakmaty::Color::{Black, White};

use super::ids::set_of;
use super::placement::start_after;
use crate::chess::{Aliases, Annotations, Game, Outcome, Play};
use crate::chess::{tags_from_json, tags_to_json};
use crate::source::Numbered;
use crate::store::bulk::{or_null, row};
use crate::store::{Error, Result, SourceId, Store, parsed, text};

/// Holds for the rows of `games` that count in answers.
pub(super) const COUNTED: &str = "
    (NOT EXISTS (SELECT 1 FROM settings WHERE name = 'exclude_duplicates' AND value)
     OR games.id NOT IN (SELECT game_id FROM duplicate_games))";

/// What [`GameText::read`] takes.
pub(super) const GAME_COLUMNS: &str = "start, moves, boards, result, tags, annotations";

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
            fingerprint: game.fingerprint(ByColor::new_with(|color| game.player(color))),
            tags: tags_to_json(&game.tags),
            game,
        }
    }

    /// Hardly any game has an alias, so the few that do are hashed again.
    fn fingerprint(&self, aliases: &Aliases) -> i64 {
        if aliases.is_empty() {
            return self.fingerprint;
        }
        let written = ByColor::new_with(|color| self.game.player(color));
        match written.map(|name| aliases.player(name)) {
            players if players == written => self.fingerprint,
            players => self.game.fingerprint(players),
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

/// A game as its row has it. Parsing that is work that another thread can do.
pub(super) struct GameText {
    play: Play,
    outcome: Outcome,
    tags: String,
    annotations: Annotations,
}

impl GameText {
    pub fn read(row: &Row) -> rusqlite::Result<GameText> {
        Ok(GameText {
            play: play(row)?,
            outcome: parsed(row, 3, Outcome::parse)?,
            tags: row.get(4)?,
            annotations: Annotations(text(row, 5)?.to_owned()),
        })
    }

    pub fn bytes(&self) -> usize {
        let steps = self.play.boards.as_ref().unwrap_or(&self.play.moves);
        steps.len() + self.tags.len() + self.annotations.0.len()
    }

    pub fn parse(self) -> Result<Game> {
        Ok(Game {
            tags: tags_from_json(&self.tags)?,
            play: self.play,
            outcome: self.outcome,
            annotations: self.annotations,
        })
    }
}

/// SQLite reads them from an index, which is far smaller than the table.
pub(super) fn game_ids(connection: &Connection) -> Result<Vec<u32>> {
    let mut statement = connection.prepare_cached("SELECT id FROM games")?;
    let ids = statement.query_map([], |row| row.get(0))?;
    Ok(set_of(ids.collect::<rusqlite::Result<_>>()?))
}

impl Store {
    /// The indexes of `games` are written all over, and take under a tenth of the database.
    fn fit_cache_to_size(&self) -> Result<()> {
        const KIB: RangeInclusive<u64> = (32 << 10)..=(256 << 10);
        let kib = (self.bytes_in_use()? / 8 / 1024).clamp(*KIB.start(), *KIB.end());
        Ok(self
            .connection
            .pragma_update(None, "cache_size", -kib.cast_signed())?)
    }

    /// A source is read to the end of the table, and moved later if its place is elsewhere.
    pub fn add_games(&self, source: SourceId, games: &[GameRow]) -> Result<()> {
        self.fit_cache_to_size()?;
        let is_first = !self.exists("SELECT 1 FROM games WHERE source_id = ?", [source])?;
        let (first, rest) = games.split_at(games.len().min(is_first.into()));
        let start = start_after(self.last_game()?.into());
        self.insert_games(source, first)?;
        // The others follow it by themselves. Giving each its id would have SQLite copy every page
        // that it touches to a statement journal.
        if !first.is_empty() {
            self.run(
                "UPDATE games SET id = ? WHERE source_id = ?",
                (start, source),
            )?;
        }
        self.insert_games(source, rest)
    }

    fn insert_games(&self, source: SourceId, games: &[GameRow]) -> Result<()> {
        let aliases = self.aliases()?;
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
                ready.fingerprint(&aliases),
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
        let sql = format!(
            "SELECT {GAME_COLUMNS}, line,
                    (SELECT path FROM files WHERE source_id = games.source_id ORDER BY position)
             FROM games WHERE id = ?"
        );
        let read = |row: &Row| Ok((GameText::read(row)?, row.get(6)?, row.get(7)?));
        let (text, line, file) = self.first(&sql, [id], read)?.ok_or(Error::LostGame)?;
        let game = text.parse()?;
        Ok(StoredGame { game, file, line })
    }

    pub fn play(&self, id: u32) -> Result<Play> {
        let sql = "SELECT start, moves, boards FROM games WHERE id = ?";
        self.first(sql, [id], play)?.ok_or(Error::LostGame)
    }

    /// Of all the games, duplicates included, in import order.
    pub fn game_ids(&self) -> Result<Vec<u32>> {
        game_ids(&self.connection)
    }

    /// The ids of the games that have one of some names on either side, duplicates included, ascending.
    pub fn games_of<'a>(&self, spellings: impl IntoIterator<Item = &'a str>) -> Result<Vec<u32>> {
        let sql = "SELECT id FROM games WHERE white = ?1
                   UNION ALL SELECT id FROM games WHERE black = ?1";
        let mut ids = Vec::new();
        for spelling in spellings {
            ids.extend(self.all(sql, [spelling], |row| row.get::<_, u32>(0))?);
        }
        Ok(set_of(ids))
    }

    /// The PGN files that an older reader read, which dropped their annotations.
    pub fn files_read_without_annotations(&self) -> Result<Vec<String>> {
        let sql = "SELECT path FROM source_files JOIN sources ON sources.id = source_id
                   WHERE kind = 'pgn' AND reader = 1 ORDER BY position";
        self.all(sql, [], |row| row.get(0))
    }
}
