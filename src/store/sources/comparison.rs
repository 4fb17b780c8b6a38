//! Whether two readings of a file gave the same rows.

use rusqlite::types::ValueRef;
use xxhash_rust::xxh3::Xxh3;

use super::SourceId;
use crate::store::{Result, Store};

/// All that a source gives, family trees aside.
const ROWS: [&str; 3] = [
    "SELECT word, syllables, clue, line FROM words WHERE source_id = ? ORDER BY id",
    "SELECT phrase, label, author, left_column, right_column, line
     FROM phrases WHERE source_id = ? ORDER BY id",
    "SELECT white, black, result, date, white_elo, black_elo, start, moves, boards, tags, line,
     annotations FROM games WHERE source_id = ? ORDER BY id",
];

impl Store {
    /// A hash of a source's words, phrases and games.
    pub(super) fn row_digest(&self, source: SourceId) -> Result<u128> {
        let mut hasher = Xxh3::new();
        for sql in ROWS {
            self.each_row(sql, [source], |row| {
                for column in 0..row.as_ref().column_count() {
                    add_value(&mut hasher, row.get_ref(column)?);
                }
                Ok(())
            })?;
        }
        Ok(hasher.digest128())
    }
}

fn add_value(hasher: &mut Xxh3, value: ValueRef) {
    /// No UTF-8 text has this byte.
    const END: [u8; 1] = [0xff];
    match value {
        ValueRef::Null => {}
        ValueRef::Integer(number) => hasher.update(&number.to_le_bytes()),
        ValueRef::Real(number) => hasher.update(&number.to_le_bytes()),
        ValueRef::Text(bytes) | ValueRef::Blob(bytes) => hasher.update(bytes),
    }
    hasher.update(&END);
}
