//! Listing a stretch of the order, by replaying only the blocks of games that hold it.

use std::ops::Range;

use foldhash::HashMap;

use super::games::{COUNTED, mainline};
use crate::algo::merge_sort_by_key;
use crate::chess::{Board, GAMES_PER_BLOCK, Turn};
use crate::store::{Error, Result, Store};

/// Bounds the memory of a listing.
const BOARDS_A_PASS: u64 = 500_000;

/// Some of the boards that one block of games has with one score.
struct Slice {
    score: i32,
    block: u32,
    /// The places of the wanted boards among those, in import order.
    wanted: Range<u64>,
}

impl Store {
    /// Streams the boards whose index in the order is in a range, each after its score.
    pub fn each_in_order<E: From<Error>>(
        &self,
        indexes: Range<u64>,
        mut visit: impl FnMut((i32, Board)) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut slices = self.slices(indexes)?.into_iter().peekable();
        while slices.peek().is_some() {
            let mut pass = Vec::new();
            let mut boards = 0;
            while let Some(slice) = slices.next_if(|_| boards < BOARDS_A_PASS) {
                boards += slice.wanted.end - slice.wanted.start;
                pass.push(slice);
            }
            self.sorted_boards(pass)?
                .into_iter()
                .try_for_each(&mut visit)?;
        }
        Ok(())
    }

    /// The first boards in import order, as many as there are up to `most`.
    pub fn first_boards(&self, most: usize) -> Result<Vec<Board>> {
        let sql = format!("SELECT start, moves, boards FROM games WHERE {COUNTED} ORDER BY id");
        let mut statement = self.connection.prepare(&sql)?;
        let mut games = statement.query([])?;
        let mut boards = Vec::new();
        while boards.len() < most
            && let Some(game) = games.next()?
        {
            mainline(game)?.replay(|turn| boards.push(turn.board))?;
        }
        boards.truncate(most);
        Ok(boards)
    }

    /// The slices that make up a stretch of the order, in that order.
    fn slices(&self, indexes: Range<u64>) -> Result<Vec<Slice>> {
        let mut slices = Vec::new();
        let mut boards_before = 0;
        let sql = "SELECT score, block, boards FROM score_blocks ORDER BY score, block";
        self.each_row(sql, [], |row| {
            let boards: u64 = row.get(2)?;
            let start = indexes.start.saturating_sub(boards_before);
            let end = indexes.end.saturating_sub(boards_before).min(boards);
            if start < end {
                slices.push(Slice {
                    score: row.get(0)?,
                    block: row.get(1)?,
                    wanted: start..end,
                });
            }
            boards_before += boards;
            Ok(())
        })?;
        Ok(slices)
    }

    fn sorted_boards(&self, slices: Vec<Slice>) -> Result<Vec<(i32, Board)>> {
        let slices = merge_sort_by_key(slices, |slice| slice.block);
        let mut boards = Vec::new();
        for of_one_block in slices.chunk_by(|a, b| a.block == b.block) {
            self.take_slices(of_one_block, &mut boards)?;
        }
        Ok(merge_sort_by_key(boards, |&(score, _)| score))
    }

    /// Appends the boards that some slices of one block want.
    fn take_slices(&self, slices: &[Slice], boards: &mut Vec<(i32, Board)>) -> Result<()> {
        // For each score, its slice and how many boards have had it so far.
        let mut by_score: HashMap<i32, (&Slice, u64)> = slices
            .iter()
            .map(|slice| (slice.score, (slice, 0)))
            .collect();
        self.replay_block(slices[0].block, |turn| {
            if let Some((slice, seen)) = by_score.get_mut(&turn.score) {
                if slice.wanted.contains(seen) {
                    boards.push((turn.score, turn.board));
                }
                *seen += 1;
            }
        })
    }

    /// Visits every board of a block's games that count.
    pub(super) fn replay_block(&self, block: u32, mut visit: impl FnMut(Turn)) -> Result<()> {
        let first_game = block * GAMES_PER_BLOCK;
        let last_game = first_game + (GAMES_PER_BLOCK - 1);
        let sql = format!(
            "SELECT start, moves, boards FROM games
             WHERE id BETWEEN ? AND ? AND {COUNTED} ORDER BY id"
        );
        self.each_row(&sql, [first_game, last_game], |row| {
            // Behind `&mut`, the compiler may not inline `visit`, and a listing takes a quarter longer.
            #[expect(clippy::redundant_closure)]
            mainline(row)?.replay(|turn| visit(turn))?;
            Ok(())
        })
    }
}
