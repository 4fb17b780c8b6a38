//! The games that pass through a position.

use crate::answers::Result;
use crate::chess::{BoardQuery, Occurrence};
use crate::store::ids::keep_occurrences_of;
use crate::store::{Store, Wanted};

/// The visits to a board, with its side to move and rights and in some games, as far as those are given.
pub(super) fn matching_occurrences(
    store: &Store,
    board_query: BoardQuery,
    games: Option<&[u32]>,
) -> Result<Vec<Occurrence>> {
    let mut occurrences =
        store.occurrences(board_query.board, games.map_or(Wanted::All, Wanted::Ids))?;
    // The same board with the other side to move is another position.
    if let Some(turn) = board_query.turn {
        occurrences.retain(|visit| visit.mover() == turn);
    }
    if let Some(games) = games {
        keep_occurrences_of(&mut occurrences, games);
    }
    if board_query.rights.is_none() {
        return Ok(occurrences);
    }
    keep_its_rights(store, board_query, &mut occurrences)?;
    Ok(occurrences)
}

/// Ascending.
pub(super) fn games_of(occurrences: &[Occurrence]) -> impl Iterator<Item = u32> + Clone {
    let by_game = occurrences.chunk_by(|a, b| a.game() == b.game());
    by_game.map(|occurrences| occurrences[0].game())
}

/// Only the few games whose rights were not the apparent ones have to be replayed.
fn keep_its_rights(
    store: &Store,
    board_query: BoardQuery,
    occurrences: &mut Vec<Occurrence>,
) -> Result<()> {
    let doubtful = occurrences
        .iter()
        .filter(|visit| !visit.has_apparent_rights());
    let mut verdicts = Vec::new();
    for visit in doubtful {
        let mut fits = false;
        store.mainline(visit.game())?.replay(|turn| {
            let is_the_visit = turn.board == board_query.board && turn.next == visit.next();
            fits |= is_the_visit && turn.board_query() == board_query;
        })?;
        verdicts.push(fits);
    }
    let is_apparent = board_query.has_apparent_rights();
    let mut verdicts = verdicts.into_iter();
    occurrences.retain(|visit| match visit.has_apparent_rights() {
        true => is_apparent,
        false => verdicts.next() == Some(true),
    });
    Ok(())
}
