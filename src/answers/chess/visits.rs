//! The games that pass through a position.

use crate::answers::Result;
use crate::chess::{Situation, Visit};
use crate::store::{Store, Wanted, ids};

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
        keep_those_in(&mut visits, games);
    }
    if store.are_games_edited()? {
        keep_those_in(&mut visits, &store.game_ids()?);
    }
    if situation.rights.is_none() {
        return Ok(visits);
    }
    with_its_rights(store, situation, visits)
}

/// Both are sorted by game.
pub(super) fn keep_those_in(visits: &mut Vec<Visit>, games: &[u32]) {
    let mut games = ids::Walk::new(games);
    visits.retain(|visit| games.has(visit.game()));
}

/// Ascending.
pub(super) fn games_of(visits: &[Visit]) -> Vec<u32> {
    let mut games: Vec<u32> = visits.iter().map(|visit| visit.game()).collect();
    games.dedup();
    games
}

/// Only the few games whose rights were not the apparent ones have to be replayed.
fn with_its_rights(store: &Store, situation: Situation, visits: Vec<Visit>) -> Result<Vec<Visit>> {
    let is_apparent = situation.has_apparent_rights();
    let mut kept = Vec::with_capacity(visits.len());
    for visit in visits {
        let mut fits = is_apparent && visit.has_apparent_rights();
        if !visit.has_apparent_rights() {
            store.play(visit.game())?.replay(|turn| {
                let is_the_visit = turn.board == situation.board && turn.next == visit.next();
                fits |= is_the_visit && turn.situation() == situation;
            })?;
        }
        if fits {
            kept.push(visit);
        }
    }
    Ok(kept)
}
