//! The events that some games were played in.

use std::cmp::Reverse;
use std::ops::ControlFlow;

use foldhash::HashMap;
use serde::Serialize;

use crate::algo::merge_sort_by;
use crate::answers::chess::index::read_games;
use crate::answers::chess::selection::Selection;
use crate::answers::{Answer, Database, Result};
use crate::chess::{Date, Edition, GameFilter, editions_by_date};
use crate::database::Snapshot;
use crate::store::{Store, Wanted};
use crate::text::name_key;

/// One time that an event was held.
#[derive(Debug, Default, Serialize)]
pub struct EventEdition {
    #[serde(rename = "evento")]
    pub name: String,
    #[serde(rename = "desde")]
    pub first_date: Option<String>,
    #[serde(rename = "hasta")]
    pub last_date: Option<String>,
    #[serde(rename = "partidas")]
    pub games: usize,
    /// The `desde` and `hasta` that tell it from the event's other editions, if it has any.
    #[serde(skip)]
    pub period: Option<(String, String)>,
}

pub(super) struct Event {
    /// It is empty for the games that name none.
    pub name: String,
    /// In import order.
    pub games: Vec<EventGame>,
}

#[derive(Clone, Copy)]
pub(super) struct EventGame {
    pub id: u32,
    pub number: u64,
    pub date: Option<Date>,
}

/// The latest first.
pub fn tournaments(
    database: &Database,
    filter: &GameFilter,
    limit: usize,
) -> Result<Answer<Vec<EventEdition>>> {
    let mut snapshot = read_games(database)?;
    let mut editions = editions_of(&events(&mut snapshot, filter)?);
    editions.truncate(limit);
    Ok(snapshot.answer(editions))
}

/// A game is in the event of each of its copies. Names that differ only in case, accents or spaces are one.
pub(super) fn events(snapshot: &mut Snapshot, filter: &GameFilter) -> Result<Vec<Event>> {
    let of_copies = events_of_copies(&snapshot.store)?;
    let mut events: Vec<Event> = Vec::new();
    let mut by_key: HashMap<String, usize> = HashMap::default();
    let mut by_spelling: HashMap<String, usize> = HashMap::default();
    Selection::new(snapshot, filter)?.each(snapshot, |game| {
        let (id, number, date) = (game.id, game.number, game.header.date);
        let others = of_copies.get(&id).into_iter().flatten().map(String::as_str);
        for name in [game.header.event].into_iter().chain(others) {
            let place = by_spelling.get(name).copied().unwrap_or_else(|| {
                let place = *by_key.entry(name_key(name)).or_insert(events.len());
                by_spelling.insert(name.to_owned(), place);
                place
            });
            if place == events.len() {
                let (name, games) = (name.to_owned(), Vec::new());
                events.push(Event { name, games });
            }
            let games = &mut events[place].games;
            if games.last().is_none_or(|last| last.id != id) {
                games.push(EventGame { id, number, date });
            }
        }
    })?;
    events.retain(|event| filter.event.iter().all(|part| part.is_in(&event.name)));
    Ok(events)
}

/// The events of each game's excluded copies.
fn events_of_copies(store: &Store) -> Result<HashMap<u32, Vec<String>>> {
    let originals: HashMap<u32, u32> = store.duplicates()?.into_iter().collect();
    let mut events: HashMap<u32, Vec<String>> = HashMap::default();
    store.each_header(Wanted::Ids(&store.excluded_ids()?), &[], |copy| {
        if let Some(&original) = originals.get(&copy.id) {
            let names = events.entry(original).or_default();
            names.push(copy.header.event.to_owned());
        }
        Ok(ControlFlow::Continue(()))
    })?;
    Ok(events)
}

impl Event {
    pub fn editions(&self) -> Vec<Edition> {
        editions_by_date(self.games.iter().map(|game| game.date))
    }

    pub fn described(&self, editions: &[Edition]) -> Vec<EventEdition> {
        let describe = |edition: &Edition| {
            let dates = edition
                .dates
                .map(|(first, last)| (written(first), written(last)));
            let has_to_itself =
                |&years: &_| editions.iter().filter(|it| it.touches(years)).count() == 1;
            let years = edition.years().filter(has_to_itself);
            let years = years.map(|(first, last)| (format!("{first:04}"), format!("{last:04}")));
            let period = years
                .or_else(|| dates.clone())
                .filter(|_| editions.len() > 1);
            let (first_date, last_date) = dates.unzip();
            EventEdition {
                name: self.name.clone(),
                first_date,
                last_date,
                games: edition.games,
                period,
            }
        };
        editions.iter().map(describe).collect()
    }
}

/// Those of the events that have a name, the latest first.
pub(super) fn editions_of(events: &[Event]) -> Vec<EventEdition> {
    let named = events.iter().filter(|event| !event.name.is_empty());
    let editions = named.flat_map(|event| event.described(&event.editions()));
    merge_sort_by(editions.collect(), |a: &EventEdition, b| {
        (Reverse(&a.last_date), &a.name).cmp(&(Reverse(&b.last_date), &b.name))
    })
}

/// As much of it as is known, as `--desde` takes it.
fn written(date: Date) -> String {
    let year = date.years.0;
    match (date.month, date.day) {
        (Some(month), Some(day)) => format!("{year:04}-{month:02}-{day:02}"),
        (Some(month), None) => format!("{year:04}-{month:02}"),
        (None, _) => format!("{year:04}"),
    }
}
