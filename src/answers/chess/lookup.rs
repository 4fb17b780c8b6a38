//! From typed names to players, and from players and boards to their games.

use shakmaty::Color;

use super::messages::{ChessError, ChessNotice};
use crate::algo::{binary_search_by, merge_sort_by};
use crate::answers::database::Inquiry;
use crate::answers::{Notice, Result};
use crate::chess::{Player, Situation, Visit};
use crate::store::Store;
use crate::text::{Suggestions, clean};

/// An unknown player is no failure: it is someone with no games, and a notice.
pub(super) fn find_player(inquiry: &mut Inquiry, typed: &str) -> Result<Player> {
    let typed = clean(typed).into_owned();
    let mut found = inquiry.store.players_named(&typed)?;
    if found.len() > 1 {
        let names = found.into_iter().map(|player| player.name).collect();
        return Err(ChessError::AmbiguousPlayer { typed, names }.into());
    }
    if let Some(only) = found.pop() {
        return Ok(only);
    }
    let mut suggestions = Suggestions::new(&typed);
    inquiry
        .store
        .each_player_name("", |name, key| suggestions.offer(name, key))?;
    inquiry.note(Notice::Chess(ChessNotice::UnknownPlayer {
        typed: typed.clone(),
        nearest: suggestions.names(),
    }));
    Ok(Player {
        name: typed,
        ..Player::default()
    })
}

/// One side of one game.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Seat {
    game: u32,
    is_white: bool,
}

/// The games of one person, who may go by several names.
pub(super) struct PlayedGames {
    pub names: Vec<String>,
    /// Sorted.
    seats: Vec<Seat>,
}

impl PlayedGames {
    pub fn of(inquiry: &mut Inquiry, typed: &[impl AsRef<str>]) -> Result<PlayedGames> {
        let mut names = Vec::new();
        let mut seats = Vec::new();
        for typed in typed {
            let player = find_player(inquiry, typed.as_ref())?;
            // `?` has games in the table, and is nobody.
            if player.games > 0 {
                for color in Color::ALL {
                    let games = inquiry.store.games_of(&player.name, color)?;
                    let is_white = color.is_white();
                    seats.extend(games.into_iter().map(|game| Seat { game, is_white }));
                }
            }
            names.push(player.name);
        }
        let seats = merge_sort_by(seats, Seat::cmp);
        Ok(PlayedGames { names, seats })
    }

    /// `None` if no name is given, which stands for everyone.
    pub fn if_named(inquiry: &mut Inquiry, typed: &[String]) -> Result<Option<PlayedGames>> {
        if typed.is_empty() {
            return Ok(None);
        }
        PlayedGames::of(inquiry, typed).map(Some)
    }

    pub fn has(&self, game: u32) -> bool {
        binary_search_by(&self.seats, |seat| seat.game.cmp(&game)).is_ok()
    }

    pub fn has_as(&self, game: u32, color: Color) -> bool {
        let is_white = color.is_white();
        binary_search_by(&self.seats, |seat| seat.cmp(&Seat { game, is_white })).is_ok()
    }

    /// Ascending, and twice for a game against oneself.
    pub fn ids(&self) -> impl Iterator<Item = u32> {
        self.seats.iter().map(|seat| seat.game)
    }
}

/// The visits to a board, with its side to move and rights and in someone's games, as far as those are given.
pub(super) fn matching_visits(
    store: &Store,
    situation: Situation,
    played: Option<&PlayedGames>,
) -> Result<Vec<Visit>> {
    let mut visits = store.visits(situation.board)?;
    // The same board with the other side to move is another position.
    if let Some(turn) = situation.turn {
        visits.retain(|visit| visit.mover() == turn);
    }
    if let Some(played) = played {
        visits.retain(|visit| played.has(visit.game()));
    }
    if store.are_games_edited()? {
        let stored = store.game_ids()?;
        visits.retain(|visit| binary_search_by(&stored, |id| id.cmp(&visit.game())).is_ok());
    }
    if situation.rights.is_none() {
        return Ok(visits);
    }
    with_its_rights(store, situation, visits)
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
