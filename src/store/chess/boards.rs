//! Questions about boards.

use rusqlite::Row;

use super::board_key::BoardKey;
use crate::chess::{Board, Visit};
use crate::store::{Error, Result, Store, blob, sql_count};

/// `boards_by_times` leaves out the boards that occur less often, which are nearly all.
const FEWEST_TIMES_INDEXED: i64 = 4;
/// A count that was edited by hand must not reserve all the memory.
const MOST_VISITS_RESERVED: u64 = 1 << 24;

/// Reads `packed, times`.
fn board_and_times(row: &Row) -> rusqlite::Result<(Board, u64)> {
    let key: BoardKey = row.get(0)?;
    Ok((key.board(), row.get(1)?))
}

impl Store {
    pub fn times(&self, board: Board) -> Result<u64> {
        let sql = "SELECT times FROM boards WHERE packed = ?";
        self.count(sql, [BoardKey::of(board)])
    }

    /// Sorted by game.
    pub fn visits(&self, board: Board) -> Result<Vec<Visit>> {
        let expected = self.times(board)?.min(MOST_VISITS_RESERVED);
        let mut visits = Vec::with_capacity(expected as usize);
        let sql = "SELECT visits FROM boards WHERE packed = ?1
                   UNION ALL SELECT visits FROM board_visits WHERE packed = ?1";
        self.each_row(sql, [BoardKey::of(board)], |row| {
            let (packed, _) = blob(row, 0)?.as_chunks();
            visits.extend(packed.iter().map(Visit::from_bytes));
            Ok(())
        })?;
        // They come in a few sorted stretches, which the library's sort joins in one pass.
        visits.sort();
        Ok(visits)
    }

    /// Streams every distinct board with its count, bytewise.
    pub fn each_board<E: From<Error>>(
        &self,
        visit: impl FnMut((Board, u64)) -> Result<(), E>,
    ) -> Result<(), E> {
        let sql = "SELECT packed, times FROM boards ORDER BY packed";
        self.stream(sql, [], board_and_times, visit)
    }

    /// The `wanted` most frequent boards and maybe more, in no order.
    pub fn frequent_boards(&self, wanted: usize) -> Result<Vec<(Board, u64)>> {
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
