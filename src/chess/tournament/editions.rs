//! Telling apart the times that an event was held under one name.

use foldhash::HashMap;
use shakmaty::Color;

use super::pairing::Pairing;
use crate::algo::merge_sort_by_key;
use crate::chess::game::date::Date;

/// An event goes on into the next year if it resumes within so many months.
const LONGEST_PAUSE_AT_NEW_YEAR: u32 = 2;
/// A longer pause within a year is that of an event that is held around each New Year.
const LONGEST_PAUSE: u32 = 8;
const MOST_MONTHS: u32 = 12;

pub struct Edition {
    /// The dates of its first and last games, if they have any.
    pub dates: Option<(Date, Date)>,
    pub games: usize,
}

impl Edition {
    /// The dates must be in order.
    fn of(dates: &[Date]) -> Edition {
        Edition {
            dates: dates.first().copied().zip(dates.last().copied()),
            games: dates.len(),
        }
    }

    pub fn years(&self) -> Option<(u16, u16)> {
        self.dates
            .map(|(first, last)| (first.years.0, last.years.0))
    }

    pub fn touches(&self, (first, last): (u16, u16)) -> bool {
        self.years()
            .is_some_and(|own| own.0 <= last && first <= own.1)
    }
}

/// The editions that the dates of an event's games show.
pub fn editions_by_date(dates: impl Iterator<Item = Option<Date>>) -> Vec<Edition> {
    let (mut precise, mut years, mut undated) = (Vec::new(), Vec::new(), 0);
    for date in dates {
        match date.filter(|date| date.year().is_some()) {
            Some(date) if date.month.is_some() => precise.push(date),
            Some(date) => years.push(date),
            None => undated += 1,
        }
    }
    let precise = merge_sort_by_key(precise, |date| date.first_day());
    let mut editions = Vec::new();
    for run in precise.chunk_by(|&earlier, &later| goes_on(earlier, later)) {
        add_seasons(run, &mut editions);
    }
    let years = merge_sort_by_key(years, |date| date.years);
    for year in years.chunk_by(|a, b| a.years == b.years) {
        match editions.iter_mut().rfind(|it| it.touches(year[0].years)) {
            Some(edition) => edition.games += year.len(),
            None => editions.push(Edition::of(year)),
        }
    }
    match editions.as_mut_slice() {
        _ if undated == 0 => {}
        [only] => only.games += undated,
        _ => editions.push(Edition {
            dates: None,
            games: undated,
        }),
    }
    editions
}

fn months_between(earlier: Date, later: Date) -> u32 {
    let months = |date: Date| u32::from(date.years.0) * 12 + u32::from(date.month.unwrap_or(0));
    months(later) - months(earlier)
}

fn goes_on(earlier: Date, later: Date) -> bool {
    let longest = match earlier.years == later.years {
        true => LONGEST_PAUSE,
        false => LONGEST_PAUSE_AT_NEW_YEAR,
    };
    months_between(earlier, later) <= longest
}

/// A run of more than a year is cut at its longest pauses, as a league is at each summer.
fn add_seasons(mut run: &[Date], editions: &mut Vec<Edition>) {
    while let Some(&first) = run.first() {
        let in_reach = run.partition_point(|&date| months_between(first, date) < MOST_MONTHS);
        let pause_before = |&next: &usize| {
            let (earlier, later) = (run[next - 1], run[next]);
            (months_between(earlier, later), earlier.years != later.years)
        };
        let length = match in_reach < run.len() {
            true => (1..=in_reach).max_by_key(pause_before).unwrap_or(in_reach),
            false => in_reach,
        };
        let (season, rest) = run.split_at(length);
        editions.push(Edition::of(season));
        run = rest;
    }
}

/// The editions that dates alone can't show, such as those of a weekly blitz. One starts on a day when
/// most games give a player a new rival in a round that the player has already had.
pub fn editions_by_round(pairings: &[Pairing]) -> Vec<Edition> {
    let dated = pairings.iter().filter_map(|it| Some((it.date?, it)));
    let dated = dated.filter(|(date, _)| date.year().is_some() && date.month.is_some());
    let dated = merge_sort_by_key(dated.collect(), |(date, _): &(Date, _)| date.first_day());
    let mut editions: Vec<Vec<Date>> = Vec::new();
    let mut rivals = HashMap::default();
    for day in dated.chunk_by(|a, b| a.0.first_day() == b.0.first_day()) {
        let has_new_rival = |(seat, rival)| rivals.get(&seat).is_some_and(|&had| had != rival);
        let clashing = day.iter().filter(|(_, it)| seats(it).any(has_new_rival));
        // One game alone may just have a wrong round.
        if editions.is_empty() || clashing.count() > (day.len() / 2).max(1) {
            editions.push(Vec::new());
            rivals.clear();
        }
        rivals.extend(day.iter().flat_map(|(_, pairing)| seats(pairing)));
        let current = editions.len() - 1;
        editions[current].extend(day.iter().map(|(date, _)| date));
    }
    editions.iter().map(|dates| Edition::of(dates)).collect()
}

/// Each player with the round, and the rival.
fn seats(pairing: &Pairing) -> impl Iterator<Item = ((&str, u32), Option<&str>)> {
    Color::ALL.into_iter().filter_map(|color| {
        let seat = (pairing.players[color].as_deref()?, pairing.round?);
        Some((seat, pairing.players[!color].as_deref()))
    })
}
