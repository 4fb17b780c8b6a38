//! A source's first records, for the user to see how it was read.

use rusqlite::Row;

use super::SourceId;
use crate::source::{Kind, Numbered};
use crate::store::{Result, Store, sql_count};

const WORDS: &str = "SELECT line, word, syllables, clue FROM words WHERE source_id = ? ORDER BY id";
const PHRASES: &str = "
    SELECT line, phrase, left_column || ',' || right_column, author
    FROM phrases WHERE source_id = ? ORDER BY id";
const GAMES: &str =
    "SELECT line, white, black, result, date FROM games WHERE source_id = ? ORDER BY id";
const CHILDREN: &str = "
    SELECT min(line), child.name, child.sex, group_concat(parent.name, ', ' ORDER BY ordinal)
    FROM parent_links link
    JOIN people child ON child.id = child_id
    JOIN people parent ON parent.id = parent_id
    WHERE link.source_id = ? GROUP BY child_id ORDER BY min(ordinal)";

impl Store {
    /// A word with its syllables and clue; a phrase with its columns and author; a game's players,
    /// result and date; or a child with their sex and parents.
    pub fn first_records(
        &self,
        source: SourceId,
        kind: Kind,
        most: usize,
    ) -> Result<Vec<Numbered<Vec<String>>>> {
        let sql = match kind {
            Kind::Words => WORDS,
            Kind::Phrases => PHRASES,
            Kind::CourseGames | Kind::Pgn => GAMES,
            Kind::Links | Kind::Gedcom => CHILDREN,
        };
        self.all(&format!("{sql} LIMIT ?"), (source, sql_count(most)), record)
    }
}

fn record(row: &Row) -> rusqlite::Result<Numbered<Vec<String>>> {
    let mut cells = Vec::new();
    for column in 1..row.as_ref().column_count() {
        cells.push(row.get::<_, Option<String>>(column)?.unwrap_or_default());
    }
    Ok((row.get(0)?, cells))
}
