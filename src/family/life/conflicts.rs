//! What two records of one person can't both be right about.

use compact_str::CompactString;
use serde::Serialize;

use super::vital::Vital;
use crate::family::period::Period;
use crate::family::person::Person;
use crate::family::spelling::{is_a_typo, sound, words};
use crate::text::name_key;

#[derive(Clone, PartialEq, Serialize)]
pub struct Conflict {
    /// Such as `fecha de defunción`.
    #[serde(rename = "dato")]
    pub fact: String,
    #[serde(rename = "valores")]
    pub values: [CompactString; 2],
}

impl Conflict {
    /// `1900` agrees with `12 MAR 1900`, and `Teruel` with `Teruel, España`.
    pub fn between(one: &Person, other: &Person) -> Vec<Conflict> {
        let mut conflicts = Vec::new();
        for vital in Vital::ALL {
            let [one, other] = [one, other].map(|it| vital.date_and_place(it));
            conflicts.extend(Conflict::of_event(vital.name(), one, other));
        }
        conflicts
    }

    /// The same, with the sex too.
    pub fn all(one: &Person, other: &Person) -> Vec<Conflict> {
        let of_sexes = Conflict::of_sexes(one, other).into_iter();
        of_sexes.chain(Conflict::between(one, other)).collect()
    }

    pub fn of_sexes(one: &Person, other: &Person) -> Option<Conflict> {
        let sexes = [one.sex?, other.sex?];
        (sexes[0] != sexes[1]).then(|| Conflict {
            fact: "sexo".into(),
            values: sexes.map(|sex| sex.as_str().into()),
        })
    }

    /// Each side is a date and a place.
    pub fn of_event(event: &str, one: [&str; 2], other: [&str; 2]) -> Vec<Conflict> {
        let conflict = |what: &str, part: usize| Conflict {
            fact: format!("{what} de {event}"),
            values: [one[part].into(), other[part].into()],
        };
        let dates = dates_differ(one[0], other[0]).then(|| conflict("fecha", 0));
        let places = places_differ(one[1], other[1]).then(|| conflict("lugar", 1));
        dates.into_iter().chain(places).collect()
    }
}

fn dates_differ(one: &str, other: &str) -> bool {
    if one.is_empty() || other.is_empty() || one == other {
        return false;
    }
    let periods = [one, other].map(Period::of);
    if periods.contains(&Period::UNKNOWN) {
        return name_key(one) != name_key(other);
    }
    periods[0].gap(periods[1]) > 0
}

/// They agree if the smallest part of one is somewhere in the other, as `Teruel` is in `Alcañiz, Teruel`.
fn places_differ(a: &str, b: &str) -> bool {
    let sounds = |text: &str| Vec::from_iter(words(text).into_iter().map(sound));
    let is_within = |place: &str, other: &str| {
        let known = sounds(other);
        let is_known = |word: &String| known.iter().any(|it| it == word || is_a_typo(it, word));
        let smallest = place.split(',').map(sounds).find(|part| !part.is_empty());
        smallest.unwrap_or_default().iter().all(is_known)
    };
    !a.is_empty() && !b.is_empty() && a != b && !is_within(a, b) && !is_within(b, a)
}
