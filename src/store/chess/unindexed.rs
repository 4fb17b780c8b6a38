//! Questions about the boards that a compact index leaves out.

use std::cmp::Reverse;
use std::hash::BuildHasher;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::batches::{Filed, map_batches};
use super::board_runs::Runs;
use super::cards::Wanted;
use super::ids::{Walk, without};
use crate::chess::{Board, BoardSearch, Leaders, Occurrence, Visit};
use crate::progress::Progress;
use crate::store::{Error, Result, Store};

/// They take 128 MiB.
const MOST_COUNTERS: u64 = 1 << 25;
const BOARDS_A_COUNTER: u64 = 8;

/// Counts boards by their hash alone, so that each one's count is its own or more.
struct Counters {
    counts: Vec<AtomicU32>,
    hasher: foldhash::fast::RandomState,
}

impl Counters {
    fn new(boards: u64) -> Counters {
        let size = (boards / BOARDS_A_COUNTER)
            .min(MOST_COUNTERS)
            .next_power_of_two();
        Counters {
            counts: (0..size).map(|_| AtomicU32::new(0)).collect(),
            hasher: Default::default(),
        }
    }

    fn of(&self, board: &Board) -> &AtomicU32 {
        &self.counts[self.hasher.hash_one(board) as usize & (self.counts.len() - 1)]
    }
}

impl Store {
    /// By replaying the games whose signature allows it.
    pub(super) fn search_visits(&self, board: Board, wanted: Wanted) -> Result<Vec<Visit>> {
        let search = BoardSearch::exactly(board);
        let excluded = self.excluded_ids()?;
        let mut excluded = Walk::new(&excluded);
        let mut visits = Vec::new();
        self.each_card(wanted, std::slice::from_ref(&search), |game| {
            if !excluded.has(game.id) {
                search.each_fit(
                    game.trace,
                    || self.play(game.id),
                    |turn| {
                        visits.push(Visit::new(game.id, game.card.outcome, turn));
                    },
                )?;
            }
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(visits)
    }

    /// The boards that `is_wanted`, of all the games that count, as a full index would sort them.
    pub(super) fn sort_boards(
        &self,
        is_wanted: impl Fn(&Board) -> bool + Sync,
        progress: &dyn Progress,
    ) -> Result<Runs> {
        let ids = without(&self.game_ids()?, &self.excluded_ids()?);
        let runs = Runs::new(self.path.as_deref());
        let work = |batch: Vec<Filed>| {
            let mut occurrences = Vec::new();
            for filed in &batch {
                filed.survey()?.each_turn(0, |turn| {
                    if is_wanted(&turn.board) {
                        let visit = Visit::new(filed.id, filed.game.outcome, turn);
                        occurrences.push(Occurrence {
                            board: turn.board,
                            visit,
                        });
                    }
                })?;
            }
            runs.add(&occurrences)?;
            Ok(batch.len())
        };
        progress.replaying(ids.len() as u64);
        let replayed = map_batches(&self.connection, &ids, work, |games| {
            progress.advanced(games as u64);
            Ok(())
        });
        progress.finished();
        replayed.map(|()| runs)
    }

    /// The `wanted` most frequent boards, given those of the index. Few others can match the last
    /// of those, and a first pass that only counts hashes tells which, so that little has to be sorted.
    pub(super) fn search_frequent(
        &self,
        indexed: Vec<(Board, u64)>,
        wanted: usize,
        progress: &dyn Progress,
    ) -> Result<Vec<(Board, u64)>> {
        let mut best = Leaders::new(wanted);
        let fewest_indexed = indexed.iter().map(|&(_, times)| times).min();
        let times_to_match = fewest_indexed
            .filter(|_| indexed.len() >= wanted)
            .unwrap_or(0);
        indexed
            .into_iter()
            .for_each(|(board, times)| best.offer((Reverse(times), board)));

        let fewest_pieces = self.index_kind()?.fewest_pieces();
        let is_left_out = |board: &Board| board.pieces() < fewest_pieces;
        let counters = Counters::new(self.ply_count()?);
        let only_count = |board: &Board| {
            counters
                .of(board)
                .fetch_add(is_left_out(board).into(), Relaxed);
            false
        };
        self.sort_boards(only_count, progress)?;
        let may_lead = |board: &Board| {
            is_left_out(board) && u64::from(counters.of(board).load(Relaxed)) >= times_to_match
        };
        self.sort_boards(may_lead, progress)?
            .each_board(|(board, times)| {
                best.offer((Reverse(times), board));
                Ok::<_, Error>(())
            })?;
        Ok(best
            .ranked()
            .into_iter()
            .map(|(Reverse(times), board)| (board, times))
            .collect())
    }
}
