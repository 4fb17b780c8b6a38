//! Questions about boards.

mod insertion;
mod key;
mod removal;
pub mod runs;
mod sort;
mod unindexed;

use rusqlite::Row;

use super::blocks::headers::Wanted;
use super::ids::keep_occurrences_of;
use super::index::IndexKind;
use super::packed::records;
use crate::chess::{Board, Occurrence};
use crate::progress::Progress;
use crate::store::{Error, Result, Store, blob, sql_count};
use key::BoardKey;

/// `boards_by_times` leaves out the boards that occur less often, which are nearly all.
const FEWEST_TIMES_INDEXED: i64 = 4;
/// A count that was edited by hand must not reserve all the memory.
const MOST_OCCURRENCES_RESERVED: u64 = 1 << 24;

/// Reads `packed, times`.
fn board_and_times(row: &Row) -> rusqlite::Result<(Board, u64)> {
    let key: BoardKey = row.get(0)?;
    Ok((key.board(), row.get(1)?))
}

impl Store {
    fn is_indexed(&self, board: Board) -> Result<bool> {
        Ok(board.pieces() >= self.index_kind()?.fewest_pieces())
    }

    pub fn times(&self, board: Board) -> Result<u64> {
        if !self.is_indexed(board)? {
            return Ok(self.search_occurrences(board, Wanted::All)?.len() as u64);
        }
        let sql = "SELECT times FROM boards WHERE packed = ?";
        self.count(sql, [BoardKey::of(board)])
    }

    /// A board's occurrences in the games that are wanted, and maybe of others, sorted by game.
    pub fn occurrences(&self, board: Board, wanted: Wanted) -> Result<Vec<Occurrence>> {
        let mut occurrences = if self.is_indexed(board)? {
            self.indexed_occurrences(board, wanted)?
        } else {
            self.search_occurrences(board, wanted)?
        };
        // The occurrences come in a few sorted stretches, which the library's sort joins in one pass.
        occurrences.sort();
        Ok(occurrences)
    }

    fn indexed_occurrences(&self, board: Board, wanted: Wanted) -> Result<Vec<Occurrence>> {
        let expected = self.times(board)?.min(MOST_OCCURRENCES_RESERVED);
        let mut occurrences = Vec::with_capacity(expected as usize);
        let sql = "SELECT visits FROM boards WHERE packed = ?1
                   UNION ALL SELECT visits FROM board_visits WHERE packed = ?1";
        let mut of_row = Vec::new();
        self.each_row(sql, [BoardKey::of(board)], |row| {
            of_row.extend_from_slice(records(blob(row, 0)?));
            if let Wanted::Ids(games) = wanted {
                of_row.sort();
                keep_occurrences_of(&mut of_row, games);
            }
            occurrences.append(&mut of_row);
            Ok(())
        })?;
        Ok(occurrences)
    }

    /// Streams every distinct board with its count, bytewise.
    pub fn each_board<E: From<Error>>(
        &self,
        progress: &dyn Progress,
        visit: impl FnMut((Board, u64)) -> Result<(), E>,
    ) -> Result<(), E> {
        if self.index_kind()? == IndexKind::Compact {
            return self.sort_boards(0, |_| true, progress)?.each_board(visit);
        }
        let sql = "SELECT packed, times FROM boards ORDER BY packed";
        self.stream(sql, [], board_and_times, visit)
    }

    /// The `wanted` most frequent boards and maybe more, in no order.
    pub fn frequent_boards(
        &self,
        wanted: usize,
        progress: &dyn Progress,
    ) -> Result<Vec<(Board, u64)>> {
        let indexed = self.frequent_in_index(wanted)?;
        match self.index_kind()? {
            IndexKind::Full => Ok(indexed),
            IndexKind::Compact => self.search_frequent(indexed, wanted, progress),
        }
    }

    fn frequent_in_index(&self, wanted: usize) -> Result<Vec<(Board, u64)>> {
        // A partial index serves only a query that spells out its condition.
        let indexed = format!("FROM boards WHERE times >= {FEWEST_TIMES_INDEXED}");
        let sql =
            format!("SELECT min(times) FROM (SELECT times {indexed} ORDER BY times DESC LIMIT ?)");
        let fewest_times = self.value(&sql, [sql_count(wanted)])?.unwrap_or(i64::MAX);
        // SQLite searches the index for the first of the two bounds.
        let sql = format!(
            "SELECT packed, times FROM boards WHERE times >= ? AND times >= {FEWEST_TIMES_INDEXED}"
        );
        let mut boards = self.all(&sql, [fewest_times], board_and_times)?;

        // If those are too few, so many were asked for that this is a listing.
        for times in (1..FEWEST_TIMES_INDEXED).rev() {
            let missing = sql_count(wanted.saturating_sub(boards.len()));
            let sql =
                "SELECT packed, times FROM boards WHERE times + 0 = ? ORDER BY packed LIMIT ?";
            boards.extend(self.all(sql, [times, missing], board_and_times)?);
        }
        Ok(boards)
    }
}
