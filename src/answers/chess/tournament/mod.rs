//! A tournament's crosstable.

mod events;
mod layout;

use std::ops::ControlFlow;

use foldhash::HashSet;

use self::events::{Event, EventGame, editions_of, events};
pub use self::events::{EventEdition, tournaments};
pub use self::layout::{Columns, Layout};
use super::conditions::one_of;
use super::index::read_games;
use super::messages::{ChessError, ChessNotice};
use crate::algo::merge_sort_by_key;
use crate::answers::{Answer, Database, Notice, Result};
use crate::chess::{
    Edition, Entrant, Fragment, GameFilter, Pairing, TieBreak, editions_by_round, standings,
};
use crate::database::Snapshot;
use crate::names::Suggestions;
use crate::store::{Store, Wanted};
use crate::text::name_key;

/// The largest opens have a fifth of this. A server's `Rated Blitz game` is no tournament.
const MOST_GAMES: usize = 50_000;
const USUAL_TIE_BREAKS: [TieBreak; 2] = [TieBreak::SonnebornBerger, TieBreak::Wins];

pub struct TournamentQuery {
    pub filter: GameFilter,
    /// The usual ones come after these.
    pub tie_breaks: Vec<TieBreak>,
    /// `None` for the one that suits the tournament.
    pub layout: Option<Layout>,
    /// Whether all the games that match are one tournament, whatever their events and dates.
    pub joins_all: bool,
    pub limit: usize,
}

pub struct Crosstable {
    pub event: EventEdition,
    pub tie_breaks: Vec<TieBreak>,
    /// How many there are, with those past the limit.
    pub players: usize,
    pub standings: Vec<Entrant>,
    pub columns: Columns,
    /// Whether it would fit both by rival and by round.
    pub has_both_layouts: bool,
}

/// Reads names between commas, such as `directo,buchholz`.
pub fn tie_breaks(text: &str) -> Result<Vec<TieBreak>, String> {
    const NAMES: [(&str, TieBreak); 6] = [
        ("sb", TieBreak::SonnebornBerger),
        ("victorias", TieBreak::Wins),
        ("buchholz", TieBreak::Buchholz),
        ("buchholz-1", TieBreak::BuchholzCut),
        ("directo", TieBreak::DirectEncounter),
        ("negras", TieBreak::GamesAsBlack),
    ];
    let read = |name: &str| match name_key(name).replace(['-', '_'], "").as_str() {
        "sonnebornberger" | "sonneborn" | "berger" => Ok(TieBreak::SonnebornBerger),
        "buchholz1" => Ok(TieBreak::BuchholzCut),
        "encuentro" | "encuentrodirecto" | "particular" => Ok(TieBreak::DirectEncounter),
        _ => one_of(name.trim(), &NAMES),
    };
    text.split(',').map(read).collect()
}

pub fn tournament(database: &Database, query: &TournamentQuery) -> Result<Answer<Crosstable>> {
    let mut snapshot = read_games(database)?;
    let events = events(&mut snapshot, &query.filter)?;
    if let Some(typed) = query.filter.event.as_ref().filter(|_| events.is_empty()) {
        note_if_unknown(&mut snapshot, typed)?;
    }
    let event = match query.joins_all {
        true => joined(events),
        false => the_one_meant(events, query.filter.event.as_ref())?,
    };
    let pairings = pairings_of(&snapshot.store, &event)?;
    let restarts = editions_by_round(&pairings);
    if restarts.len() > 1 && !query.joins_all {
        return Err(ChessError::SeveralTournaments(event.described(&restarts)).into());
    }

    let tie_breaks = with_the_usual(&query.tie_breaks);
    let mut standings = standings(&pairings, &tie_breaks);
    let (players, columns) = (standings.len(), Columns::of(&standings, query.layout));
    let are_rivals = |layout| Columns::of(&standings, Some(layout)).are_rivals();
    let has_both_layouts = are_rivals(Layout::ByRival) && !are_rivals(Layout::ByRound);
    standings.truncate(query.limit);
    Ok(snapshot.answer(Crosstable {
        event: event.described(&[as_one_edition(&event)]).remove(0),
        tie_breaks,
        players,
        standings,
        columns,
        has_both_layouts,
    }))
}

fn with_the_usual(asked: &[TieBreak]) -> Vec<TieBreak> {
    let mut tie_breaks = Vec::new();
    for &tie_break in asked.iter().chain(&USUAL_TIE_BREAKS) {
        if !tie_breaks.contains(&tie_break) {
            tie_breaks.push(tie_break);
        }
    }
    tie_breaks
}

/// The event with just the name that was typed, or else the one that has all the games.
fn the_one_meant(mut events: Vec<Event>, typed: Option<&Fragment>) -> Result<Event> {
    let all_games = games_once(&events).len();
    let is_typed = |event: &Event| typed.is_some_and(|typed| typed.is_all_of(&event.name));
    let has_all = |event: &Event| event.games.len() == all_games;
    let place = events.iter().position(is_typed);
    if let Some(place) = place.or_else(|| events.iter().position(has_all)) {
        events = vec![events.swap_remove(place)];
    }
    let editions = editions_of(&events);
    if events.len() > 1 || editions.len() > 1 {
        return Err(ChessError::SeveralTournaments(editions).into());
    }
    Ok(joined(events))
}

fn joined(events: Vec<Event>) -> Event {
    let games = games_once(&events);
    let name = match events.as_slice() {
        [only] => only.name.clone(),
        _ => String::new(),
    };
    Event { name, games }
}

fn games_once(events: &[Event]) -> Vec<EventGame> {
    let games = events.iter().flat_map(|event| &event.games).copied();
    let mut games = merge_sort_by_key(games.collect(), |game: &EventGame| game.id);
    games.dedup_by_key(|game| game.id);
    games
}

fn as_one_edition(event: &Event) -> Edition {
    let dates: Vec<_> = event.editions().iter().filter_map(|it| it.dates).collect();
    let first = dates.iter().map(|it| it.0).min_by_key(|it| it.first_day());
    let last = dates.iter().map(|it| it.1).max_by_key(|it| it.first_day());
    Edition {
        dates: first.zip(last),
        games: event.games.len(),
    }
}

/// By their rounds, and then as they were played.
fn pairings_of(store: &Store, event: &Event) -> Result<Vec<Pairing>> {
    let (games, most) = (event.games.len(), MOST_GAMES);
    if games > most {
        return Err(ChessError::TournamentTooLarge { games, most }.into());
    }
    let aliases = store.aliases()?;
    let mut pairings = Vec::new();
    for entry in &event.games {
        let game = store.game(entry.id)?.game;
        pairings.push(Pairing::of(entry.number, &game, &aliases));
    }
    Ok(merge_sort_by_key(pairings, |it| {
        (
            it.round,
            it.date.map(|date| date.first_day()),
            it.place_in_round,
        )
    }))
}

/// It says nothing if the event exists, and the other conditions have left it without games.
fn note_if_unknown(snapshot: &mut Snapshot, typed: &Fragment) -> Result<()> {
    let mut names = HashSet::default();
    snapshot.store.each_header(Wanted::All, &[], |game| {
        if !names.contains(game.header.event) {
            names.insert(game.header.event.to_owned());
        }
        Ok(ControlFlow::Continue(()))
    })?;
    if names.iter().any(|name| typed.is_in(name)) {
        return Ok(());
    }
    let mut suggestions = Suggestions::new(typed.text());
    for name in names.iter().filter(|name| !name.is_empty()) {
        suggestions.offer(name, &name_key(name));
    }
    snapshot.note(Notice::Chess(ChessNotice::UnknownEvent {
        typed: typed.text().to_owned(),
        nearest: suggestions.names(),
    }));
    Ok(())
}
