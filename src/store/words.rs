//! Words and phrases, as they were imported.

use anyhow::Result;
use rusqlite::Row;

use super::bulk::row;
use super::{SourceId, Store, text};
use crate::grid::{Columns, Entry, Phrase, letters};
use crate::source::Numbered;

/// Reads `word, syllables, clue`.
pub(super) fn entry(row: &Row) -> rusqlite::Result<Entry> {
    Ok(Entry {
        word: row.get(0)?,
        syllables: text(row, 1)?.split('-').map(String::from).collect(),
        clue: row.get(2)?,
    })
}

/// Reads `phrase, label, author, left_column, right_column`.
pub(super) fn phrase(row: &Row) -> rusqlite::Result<Phrase> {
    let columns =
        Option::zip(row.get(3)?, row.get(4)?).and_then(|(left, right)| Columns::new(left, right));
    Ok(Phrase {
        text: row.get(0)?,
        label: row.get(1)?,
        author: row.get(2)?,
        columns,
    })
}

impl Store {
    pub fn add_words(&self, source: SourceId, entries: &[Numbered<Entry>]) -> Result<usize> {
        let derived: Vec<_> = entries
            .iter()
            .map(|(_, entry)| (entry.syllables.join("-"), letters(&entry.word)))
            .collect();
        let rows = entries
            .iter()
            .zip(&derived)
            .map(|((line, entry), (syllables, letters))| {
                row![
                    &*entry.word,
                    &**syllables,
                    &*entry.clue,
                    &**letters,
                    source,
                    *line
                ]
            });
        self.insert_all(
            "INSERT INTO words (word, syllables, clue, letters, source_id, line) {rows}",
            rows,
        )?;
        Ok(entries.len())
    }

    pub fn add_phrases(&self, source: SourceId, phrases: &[Numbered<Phrase>]) -> Result<usize> {
        let rows = phrases.iter().map(
            |(
                line,
                Phrase {
                    text,
                    label,
                    author,
                    columns,
                },
            )| {
                row![
                    &**text,
                    &**label,
                    &**author,
                    columns.map(|own| own.0),
                    columns.map(|own| own.1),
                    source,
                    *line
                ]
            },
        );
        let sql = "INSERT INTO phrases (phrase, label, author, left_column, right_column, source_id, line) {rows}";
        self.insert_all(sql, rows)?;
        Ok(phrases.len())
    }

    pub(super) fn entries(&self) -> Result<Vec<(i64, Entry)>> {
        self.all("SELECT word, syllables, clue, id FROM words", [], |row| {
            Ok((row.get(3)?, entry(row)?))
        })
    }

    /// Every phrase with its id, in import order.
    pub fn phrases(&self) -> Result<Vec<(i64, Phrase)>> {
        let sql = "SELECT phrase, label, author, left_column, right_column, id
                   FROM phrases LEFT JOIN source_files USING (source_id) ORDER BY position, id";
        self.all(sql, [], |row| Ok((row.get(5)?, phrase(row)?)))
    }

    pub fn has_word(&self, letters: &str) -> Result<bool> {
        Ok(self.count("SELECT count(*) FROM words WHERE letters = ?", [letters])? > 0)
    }

    pub fn word_count(&self) -> Result<u64> {
        self.count("SELECT count(DISTINCT letters) FROM words", [])
    }

    pub fn phrase_count(&self) -> Result<u64> {
        self.count("SELECT count(*) FROM phrases", [])
    }
}
