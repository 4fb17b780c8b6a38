//! Words and phrases, as they were imported.

use rusqlite::Row;

use crate::grid::{Columns, Entry, Phrase, letters};
use crate::source::Numbered;
use crate::store::bulk::row;
use crate::store::{Result, SourceId, Store, text};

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
    let columns = match (row.get(3)?, row.get(4)?) {
        (Some(left), Some(right)) => Columns::new(left, right),
        _ => None,
    };
    Ok(Phrase {
        text: row.get(0)?,
        label: row.get(1)?,
        author: row.get(2)?,
        columns,
    })
}

impl Store {
    pub fn add_words(&self, source: SourceId, entries: &[Numbered<Entry>]) -> Result<()> {
        let derive = |entry: &Entry| (entry.syllables.join("-"), letters(&entry.word));
        let derived: Vec<_> = entries.iter().map(|(_, entry)| derive(entry)).collect();
        let rows = entries
            .iter()
            .zip(&derived)
            .map(|((line, entry), (syllables, letters))| {
                row![
                    entry.word.as_str(),
                    syllables.as_str(),
                    entry.clue.as_str(),
                    letters.as_str(),
                    source,
                    *line,
                ]
            });
        let sql =
            "INSERT OR FAIL INTO words (word, syllables, clue, letters, source_id, line) {rows}";
        self.insert_all(sql, rows)
    }

    pub fn add_phrases(&self, source: SourceId, phrases: &[Numbered<Phrase>]) -> Result<()> {
        let rows = phrases.iter().map(|(line, phrase)| {
            row![
                phrase.text.as_str(),
                phrase.label.as_str(),
                phrase.author.as_str(),
                phrase.columns.map(|Columns(left, _)| left),
                phrase.columns.map(|Columns(_, right)| right),
                source,
                *line,
            ]
        });
        let sql = "INSERT OR FAIL INTO phrases
                   (phrase, label, author, left_column, right_column, source_id, line) {rows}";
        self.insert_all(sql, rows)
    }

    /// Every row of words, after its id.
    pub(super) fn entries(&self) -> Result<Vec<(i64, Entry)>> {
        let sql = "SELECT word, syllables, clue, id FROM words";
        self.all(sql, [], |row| Ok((row.get(3)?, entry(row)?)))
    }

    /// Every phrase after its id, in import order.
    pub fn phrases(&self) -> Result<Vec<(i64, Phrase)>> {
        let sql = "SELECT phrase, label, author, left_column, right_column, id
                   FROM phrases LEFT JOIN source_files USING (source_id) ORDER BY position, id";
        self.all(sql, [], |row| Ok((row.get(5)?, phrase(row)?)))
    }

    pub fn has_word(&self, letters: &str) -> Result<bool> {
        self.exists("SELECT 1 FROM words WHERE letters = ?", [letters])
    }

    pub fn word_count(&self) -> Result<u64> {
        self.count("SELECT count(DISTINCT letters) FROM words", [])
    }

    pub fn phrase_count(&self) -> Result<u64> {
        self.count("SELECT count(*) FROM phrases", [])
    }
}
