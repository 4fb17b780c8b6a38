//! The words and phrases that puzzles draw on, worked out at import so that a puzzle is instant.

use compact_str::CompactString;

use super::words::{entry, phrase};
use crate::grid::{Entry, Phrase, Stock};
use crate::store::bulk::row;
use crate::store::{Error, Result, Store};

const TEMPORARY_STOCK: &str = "
    CREATE TEMP TABLE puzzle_stock (fingerprint);
    CREATE TEMP TABLE puzzle_words (letters, word_id, PRIMARY KEY (letters, word_id)) WITHOUT ROWID;
    CREATE TEMP TABLE puzzle_phrases (
      position INTEGER PRIMARY KEY, phrase_id, left_column, right_column)";

impl Store {
    /// Fills the three derived tables of a schema, and returns the fingerprint.
    pub(in crate::store) fn restock(&self, schema: &str) -> Result<String> {
        let stock = Stock::new(self.entries()?, self.phrases()?);
        for table in ["puzzle_stock", "puzzle_words", "puzzle_phrases"] {
            self.run(&format!("DELETE FROM {schema}.{table}"), [])?;
        }

        let words = stock
            .entries
            .iter()
            .map(|(letters, id)| row![letters.as_str(), *id]);
        self.insert_all(
            &format!("INSERT OR FAIL INTO {schema}.puzzle_words {{rows}}"),
            words,
        )?;

        let phrases = stock.phrases.iter().enumerate();
        let phrases =
            phrases.map(|(position, (id, columns))| row![position, *id, columns.0, columns.1]);
        self.insert_all(
            &format!("INSERT OR FAIL INTO {schema}.puzzle_phrases {{rows}}"),
            phrases,
        )?;

        let sql = format!("INSERT INTO {schema}.puzzle_stock VALUES (?)");
        self.run(&sql, [&stock.fingerprint])?;
        Ok(stock.fingerprint)
    }

    /// The stock's fingerprint. It must be asked for first: after an edit by hand, this is what
    /// works the stock out again, into temporary tables that hide the stale ones.
    pub fn open_stock(&self) -> Result<String> {
        if let Some(fingerprint) = self.value("SELECT fingerprint FROM puzzle_stock", [])? {
            return Ok(fingerprint);
        }
        self.connection.execute_batch(TEMPORARY_STOCK)?;
        self.restock("temp")
    }

    /// The letters of each word that has a fair clue, sorted.
    pub fn usable_words(&self) -> Result<Vec<CompactString>> {
        // Gathered inside SQLite, they come in half the time that a row for each takes.
        let sql = "SELECT group_concat(letters, ' ') FROM puzzle_words";
        let all: String = self.value(sql, [])?.unwrap_or_default();
        let mut words = Vec::from_iter(all.split_ascii_whitespace().map(CompactString::from));
        // They do come in order, but SQLite does not promise it.
        words.sort_unstable();
        words.dedup();
        Ok(words)
    }

    pub fn fair_entries(&self, letters: &str) -> Result<Vec<Entry>> {
        let sql = "SELECT word, syllables, clue FROM puzzle_words JOIN words ON id = word_id
                   WHERE puzzle_words.letters = ?";
        self.all(sql, [letters], entry)
    }

    pub fn all_fair_entries(&self) -> Result<Vec<Entry>> {
        // The plus has each page read once, in the order of the rows. Sorted, they then lie in memory as a lexicon uses them.
        let sql = "SELECT word, syllables, clue FROM words
                   WHERE id IN (SELECT word_id FROM puzzle_words) ORDER BY +letters";
        self.all(sql, [], entry)
    }

    pub fn fillable_count(&self) -> Result<usize> {
        let count = self.value("SELECT max(position) + 1 FROM puzzle_phrases", [])?;
        Ok(count.unwrap_or(0))
    }

    /// All that can be filled, in the order of their positions.
    pub fn fillable_phrases(&self) -> Result<Vec<Phrase>> {
        let sql = "SELECT phrase, label, author, chosen.left_column, chosen.right_column
                   FROM puzzle_phrases chosen JOIN phrases ON id = phrase_id ORDER BY position";
        self.all(sql, [], phrase)
    }

    /// A phrase that can be filled, with the columns that fill it.
    pub fn fillable_phrase(&self, position: usize) -> Result<Phrase> {
        let sql = "SELECT phrase, label, author, chosen.left_column, chosen.right_column
                   FROM puzzle_phrases chosen JOIN phrases ON id = phrase_id WHERE position = ?";
        self.first(sql, [position], phrase)?
            .ok_or(Error::LostPhrase)
    }
}
