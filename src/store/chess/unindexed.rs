//! Questions about the boards that a compact index leaves out.

use std::ops::ControlFlow;

use super::batches::{Filed, map_batches};
use super::board_runs::Runs;
use super::cards::Wanted;
use super::ids::{has, without};
use super::recount::replay;
use crate::algo::merge_sort_by_key;
use crate::chess::{Aliases, Board, Target, Turn, Visit};
use crate::progress::Progress;
use crate::store::{Error, Result, Store};

/// Candidates are ranked when they are this many more than twice those wanted.
const SPARE_CANDIDATES: usize = 1024;

impl Store {
    /// By replaying the games whose signature allows it.
    pub(super) fn search_visits(&self, board: Board, wanted: Wanted) -> Result<Vec<Visit>> {
        let target = Target::new(board);
        let excluded = self.excluded_ids()?;
        let mut visits = Vec::new();
        self.each_card(wanted, true, |game| {
            let may_reach = game
                .card
                .signature
                .is_none_or(|it| target.may_be_reached(&it));
            if may_reach && !has(&excluded, game.id) {
                let mut add = |turn: Turn| {
                    if turn.board == board {
                        visits.push(Visit::new(game.id, game.card.outcome, &turn));
                    }
                };
                match game.plies {
                    Some(plies) => target.each_visit(plies.iter(), add),
                    None => drop(self.play(game.id)?.replay(&mut add)?),
                }
            }
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(visits)
    }

    /// All the boards of the games that count, as a full index would sort them.
    pub(super) fn sort_all_boards(&self, progress: &dyn Progress) -> Result<Runs> {
        let ids = without(&self.game_ids()?, &self.excluded_ids()?);
        let runs = Runs::new(self.path.as_deref());
        let nobody = Aliases::default();
        let work = |batch: Vec<Filed>| replay(&batch, &nobody, 0, &runs).map(|_| batch.len());
        progress.replaying(ids.len() as u64);
        let replayed = map_batches(&self.connection, &ids, work, |games| {
            progress.advanced(games as u64);
            Ok(())
        });
        progress.finished();
        replayed.map(|()| runs)
    }

    /// The `wanted` most frequent boards and maybe more, in no order.
    pub(super) fn search_frequent(
        &self,
        wanted: usize,
        progress: &dyn Progress,
    ) -> Result<Vec<(Board, u64)>> {
        let mut best = Vec::new();
        // Boards come bytewise, so one that only ties with the last of the best ranks after it.
        let mut times_to_beat = 0;
        self.sort_all_boards(progress)?
            .each_board(|(board, times)| {
                if times > times_to_beat {
                    best.push((board, times));
                }
                if best.len() > wanted.saturating_mul(2).saturating_add(SPARE_CANDIDATES) {
                    best = merge_sort_by_key(std::mem::take(&mut best), |&(_, times)| {
                        std::cmp::Reverse(times)
                    });
                    best.truncate(wanted);
                    times_to_beat = best.last().map_or(u64::MAX, |&(_, times)| times);
                }
                Ok::<_, Error>(())
            })?;
        Ok(best)
    }
}
