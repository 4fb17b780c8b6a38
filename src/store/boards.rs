//! Questions about boards.

use anyhow::Result;
use foldhash::HashMap;
use rusqlite::Row;
use rusqlite::types::FromSqlError;

use super::Store;
use super::games::{COUNTED, play};
use crate::algo::merge_sort_by_key;
use crate::chess::{Board, GAMES_PER_BLOCK, Visit};

pub(super) type Key = [u8; 33];

pub(super) fn key(board: Board) -> Key {
    let mut key = [0; 33];
    key[1..].copy_from_slice(&board.packed());
    key
}

/// Reads `packed, times`.
fn counted(row: &Row) -> rusqlite::Result<(Board, u64)> {
    let packed = row
        .get_ref(0)?
        .as_blob()?
        .last_chunk()
        .ok_or(FromSqlError::InvalidType)?;
    Ok((Board::from_packed(packed), row.get(1)?))
}

/// The part of a block's boards with one score that a listing wants.
struct Slice {
    score: i32,
    block: u32,
    wanted: std::ops::Range<u64>,
}

impl Store {
    pub fn times(&self, board: Board) -> Result<u64> {
        self.count("SELECT times FROM boards WHERE packed = ?", [key(board)])
    }

    /// Sorted by game.
    pub fn visits(&self, board: Board) -> Result<Vec<Visit>> {
        let mut visits = Vec::with_capacity(self.times(board)?.min(1 << 24) as usize);
        let sql = "SELECT visits FROM boards WHERE packed = ?1 UNION ALL SELECT visits FROM board_visits WHERE packed = ?1";
        self.each(sql, [key(board)], |row| {
            visits.extend(
                row.get_ref(0)?
                    .as_blob()?
                    .as_chunks()
                    .0
                    .iter()
                    .map(Visit::from_bytes),
            );
            Ok(())
        })?;
        // They come in a few sorted stretches, which the library's sort joins in one pass.
        visits.sort();
        Ok(visits)
    }

    /// Streams every distinct board with its count, bytewise.
    pub fn each_board(&self, mut visit: impl FnMut(Board, u64) -> Result<()>) -> Result<()> {
        self.each(
            "SELECT packed, times FROM boards ORDER BY packed",
            [],
            |row| {
                let (board, times) = counted(row)?;
                visit(board, times)
            },
        )
    }

    /// The `wanted` most frequent boards and maybe more, in no order.
    pub fn frequent_boards(&self, wanted: usize) -> Result<Vec<(Board, u64)>> {
        let sql = "SELECT min(times) FROM (SELECT times FROM boards WHERE times >= 4 ORDER BY times DESC LIMIT ?)";
        let fewest: i64 = self
            .value(sql, [super::sql_limit(Some(wanted as u64))])?
            .unwrap_or(i64::MAX);
        // The first bound is the one that is searched for; the second lets the partial index serve.
        let mut boards = self.all(
            "SELECT packed, times FROM boards WHERE times >= ? AND times >= 4",
            [fewest],
            counted,
        )?;
        // The index leaves out rare boards, which are nearly all. So many were asked for that this is a listing.
        for times in [3, 2, 1] {
            let missing = super::sql_limit(Some(wanted.saturating_sub(boards.len()) as u64));
            let sql =
                "SELECT packed, times FROM boards WHERE times + 0 = ? ORDER BY packed LIMIT ?";
            boards.extend(self.all(sql, [times, missing], counted)?);
        }
        Ok(boards)
    }

    /// Streams a stretch of the order, replaying only the blocks of games that hold it.
    pub fn each_in_order(
        &self,
        from: u64,
        limit: u64,
        mut visit: impl FnMut(i32, Board) -> Result<()>,
    ) -> Result<()> {
        const BOARDS_A_PASS: u64 = 500_000;
        let (mut index, end) = (0, from.saturating_add(limit));
        let (mut slices, mut gathered) = (Vec::new(), 0);
        let mut pass = |slices: &mut Vec<Slice>| -> Result<()> {
            self.sorted_boards(std::mem::take(slices))?
                .into_iter()
                .try_for_each(|(score, board)| visit(score, board))
        };
        self.each(
            "SELECT score, block, boards FROM score_blocks ORDER BY score, block",
            [],
            |row| {
                let boards: u64 = row.get(2)?;
                let wanted = from.saturating_sub(index)..end.saturating_sub(index).min(boards);
                index += boards;
                if !wanted.is_empty() {
                    gathered += wanted.end - wanted.start;
                    slices.push(Slice {
                        score: row.get(0)?,
                        block: row.get(1)?,
                        wanted,
                    });
                }
                if gathered >= BOARDS_A_PASS {
                    gathered = 0;
                    pass(&mut slices)?;
                }
                Ok(())
            },
        )?;
        pass(&mut slices)
    }

    fn sorted_boards(&self, slices: Vec<Slice>) -> Result<Vec<(i32, Board)>> {
        let sql = format!(
            "SELECT start, moves, boards FROM games WHERE id BETWEEN ? AND ? AND {COUNTED} ORDER BY id"
        );
        let mut boards = Vec::new();
        for block in
            merge_sort_by_key(slices, |slice| slice.block).chunk_by(|a, b| a.block == b.block)
        {
            let mut seen: HashMap<i32, _> = block
                .iter()
                .map(|slice| (slice.score, (0, &slice.wanted)))
                .collect();
            let first = block[0].block * GAMES_PER_BLOCK;
            self.each(&sql, [first, first + (GAMES_PER_BLOCK - 1)], |row| {
                play(row)?.replay(|turn| {
                    if let Some((count, wanted)) = seen.get_mut(&turn.score) {
                        boards.extend(wanted.contains(count).then_some((turn.score, turn.board)));
                        *count += 1;
                    }
                })?;
                Ok(())
            })?;
        }
        Ok(merge_sort_by_key(boards, |&(score, _)| score))
    }
}
