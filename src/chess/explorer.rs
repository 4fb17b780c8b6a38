use std::cmp::Reverse;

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
    let mut groups: Vec<Continuation> = Vec::new();
    // By side and move, one more than its place in `groups`. The opening board has a visit for every game.
    let mut places = vec![0u16; 1 << 17];
    let mut previous = None;
    for visit in visits
        .into_iter()
        .filter(|&visit| previous.replace(visit) != Some(visit))
    {
        let (mover, ply) = (visit.mover(), visit.next());
        let place =
            &mut places[2 * usize::from(ply.map_or(u16::MAX, |ply| ply.0)) + mover as usize];
        if *place == 0 {
            groups.push(Continuation {
                mover,
                ply,
                results: Results::default(),
                first_game: visit.game(),
            });
            *place = groups.len() as u16;
        }
        if let Some(group) = groups.get_mut(usize::from(place.wrapping_sub(1))) {
            group.results.add(visit.outcome(), 1);
        }
    }
    merge_sort_by_key(groups, |group| {
        (
            group.mover.is_black(),
            Reverse(group.results.games()),
            group.first_game,
            group.ply,
        )
    })
}
