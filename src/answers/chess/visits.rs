//! The games that pass through a position.

use crate::answers::Result;
use crate::chess::{Situation, Visit};
use crate::store::ids::keep_visits_of;
use crate::store::{Store, Wanted};

/// The visits to a board, with its side to move and rights and in some games, as far as those are given.
pub(super) fn matching_visits(
    store: &Store,
    situation: Situation,
    games: Option<&[u32]>,
) -> Result<Vec<Visit>> {
    let mut visits = store.visits(situation.board, games.map_or(Wanted::All, Wanted::Ids))?;
    if situation.rights.is_some() {
        store.learn_rights(situation.board, &mut visits)?;
    }
    // The same board with the other side to move is another position.
    if let Some(turn) = situation.turn {
        visits.retain(|visit| visit.mover() == turn);
    }
    if let Some(games) = games {
        keep_visits_of(&mut visits, games);
    }
    if store.are_games_edited()? {
        keep_visits_of(&mut visits, &store.game_ids()?);
    }
    if situation.rights.is_none() {
        return Ok(visits);
    }
    keep_its_rights(store, situation, &mut visits)?;
    Ok(visits)
}

/// Ascending.
pub(super) fn games_of(visits: &[Visit]) -> impl Iterator<Item = u32> + Clone {
    let by_game = visits.chunk_by(|a, b| a.game() == b.game());
    by_game.map(|visits| visits[0].game())
}

/// Only the few games whose rights were not the apparent ones have to be replayed.
fn keep_its_rights(store: &Store, situation: Situation, visits: &mut Vec<Visit>) -> Result<()> {
    let doubtful = visits.iter().filter(|visit| !visit.has_apparent_rights());
    let mut verdicts = Vec::new();
    for visit in doubtful {
        let mut fits = false;
        store.play(visit.game())?.replay(|turn| {
            let is_the_visit = turn.board == situation.board && turn.next == visit.next();
            fits |= is_the_visit && turn.situation() == situation;
        })?;
        verdicts.push(fits);
    }
    let is_apparent = situation.has_apparent_rights();
    let mut verdicts = verdicts.into_iter();
    visits.retain(|visit| match visit.has_apparent_rights() {
        true => is_apparent,
        false => verdicts.next() == Some(true),
    });
    Ok(())
}
