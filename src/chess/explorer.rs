use std::cmp::Reverse;

use foldhash::HashMap;
use shakmaty::Color;

use super::game::Results;
use super::ply::Ply;
use super::visit::Visit;
use crate::algo::merge_sort_by_key;

/// A move played from a board, and how those games ended.
pub struct Continuation {
    pub mover: Color,
    /// `None` for the games that ended on the board.
    pub ply: Option<Ply>,
    pub results: Results,
    pub first_game: u32,
}

/// Groups sorted visits by what was played next, most played first.
/// A game that repeats a move from the same board counts once.
pub fn continuations(visits: impl IntoIterator<Item = Visit>) -> Vec<Continuation> {
    let mut groups = HashMap::default();
    let mut previous = None;
    for visit in visits.into_iter().filter(|&visit| previous.replace(visit) != Some(visit)) {
        let (mover, ply) = (visit.mover(), visit.next());
        let new = || Continuation { mover, ply, results: Results::default(), first_game: visit.game() };
        groups.entry((mover, ply)).or_insert_with(new).results.add(visit.outcome(), 1);
    }
    merge_sort_by_key(groups.into_values().collect(), |group| {
        (group.mover.is_black(), Reverse(group.results.games()), group.first_game, group.ply)
    })
}
