use std::cmp::Reverse;

use shakmaty::Color;

use crate::algo::merge_sort_by_key;
use crate::chess::board::ply::Ply;
use crate::chess::game::outcome::Results;
use crate::chess::search::occurrence::Occurrence;

/// There is a slot for each side and each 16-bit move.
const SLOTS: usize = 2 << u16::BITS;

/// A move played from a board, and how those games ended.
pub struct Continuation {
    pub mover: Color,
    /// `None` for the games that ended on the board.
    pub ply: Option<Ply>,
    pub results: Results,
    pub first_game: u32,
}

/// Groups sorted occurrences by what was played next, most played first.
/// A game that repeats a move from the same board counts once.
pub fn continuations(occurrences: &[Occurrence]) -> Vec<Continuation> {
    let mut groups: Vec<Continuation> = Vec::new();
    // For each slot, its place in `groups` counted from 1, or 0 if it has none yet.
    // A table is faster than a map, and the opening board has an occurrence for every game.
    let mut places = vec![0u16; SLOTS];
    // For each group, the latest game that it counted.
    let mut latest: Vec<Option<u32>> = Vec::new();
    for occurrence in occurrences {
        let place = &mut places[slot_of(occurrence)];
        if *place == 0 {
            groups.push(Continuation {
                mover: occurrence.mover(),
                ply: occurrence.next(),
                results: Results::default(),
                first_game: occurrence.game(),
            });
            latest.push(None);
            *place = groups.len() as u16;
        }
        let index = usize::from(place.wrapping_sub(1));
        if let Some(group) = groups.get_mut(index)
            && latest[index].replace(occurrence.game()) != Some(occurrence.game())
        {
            group.results.add(occurrence.outcome(), 1);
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

fn slot_of(occurrence: &Occurrence) -> usize {
    let side = usize::from(occurrence.mover().is_white());
    2 * usize::from(occurrence.next_bits()) + side
}
