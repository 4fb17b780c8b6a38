//! The values kept from one record. They stay bytes until it ends, because `CONC` may split a letter.

use compact_str::CompactString;
use foldhash::HashSet;

use crate::family::{Details, Person};
use crate::formats::bytes::encoding::Fallback;
use crate::text::{clean, name_words};

#[derive(Clone, Copy)]
pub enum Event {
    Birth,
    Baptism,
    Death,
    Burial,
}

const EVENTS: usize = Event::Burial as usize + 1;

#[derive(Clone, Copy)]
pub enum Field {
    Name,
    Given,
    SurnamePrefix,
    Surname,
    Date(Event),
    Place(Event),
}

/// Each field is empty until a line gives it.
#[derive(Default)]
pub struct Fields {
    name: Vec<u8>,
    given: Vec<u8>,
    surname_prefix: Vec<u8>,
    surname: Vec<u8>,
    /// Those whose lines have all been read.
    names: Vec<CompactString>,
    pub is_dead: bool,
    dates: [Vec<u8>; EVENTS],
    places: [Vec<u8>; EVENTS],
}

impl Fields {
    pub fn get_mut(&mut self, field: Field) -> &mut Vec<u8> {
        match field {
            Field::Name => &mut self.name,
            Field::Given => &mut self.given,
            Field::SurnamePrefix => &mut self.surname_prefix,
            Field::Surname => &mut self.surname,
            Field::Date(event) => &mut self.dates[event as usize],
            Field::Place(event) => &mut self.places[event as usize],
        }
    }

    /// Keeps their memory for the next record.
    pub fn clear(&mut self) {
        self.is_dead = false;
        self.dates
            .iter_mut()
            .chain(&mut self.places)
            .for_each(Vec::clear);
    }

    pub fn has_event(&self, event: Event) -> bool {
        let given = [&self.dates, &self.places].map(|texts| texts[event as usize].trim_ascii());
        given.iter().any(|text| !text.is_empty())
    }

    /// Takes the name that is being read as whole, and makes room for another.
    pub fn close_name(&mut self, fallback: Fallback) {
        if self.name.is_empty() && self.given.is_empty() && self.surname.is_empty() {
            return self.surname_prefix.clear();
        }
        let name = self.full_name(fallback);
        let is_new = self.names.first() != Some(&name) && self.names.last() != Some(&name);
        if is_new && !name.is_empty() {
            self.names.push(name);
        }
        self.name.clear();
        self.given.clear();
        self.surname_prefix.clear();
        self.surname.clear();
    }

    pub fn fill_in(&mut self, person: &mut Person, fallback: Fallback) {
        self.close_name(fallback);
        let mut names = self.names.drain(..);
        person.name = names.next().unwrap_or_else(|| Person::NAMELESS.into());
        let other_names: Vec<_> = names.collect();
        person.born = self.date(Event::Birth, fallback);
        person.died = self.date(Event::Death, fallback);
        let is_dead = self.is_dead && person.died.is_empty();
        let other_dates = [Event::Baptism, Event::Burial].map(|event| &self.dates[event as usize]);
        let has_only_dates = self.places.iter().chain(other_dates).all(Vec::is_empty);
        if has_only_dates && !is_dead && other_names.is_empty() {
            return;
        }
        let baptized = self.date(Event::Baptism, fallback);
        let is_born_by_baptism = person.born.is_empty() && !baptized.is_empty();
        if is_born_by_baptism {
            person.born = baptized.clone();
        }
        let details = Details {
            birth_place: self.place(Event::Birth, fallback),
            baptized,
            baptism_place: self.place(Event::Baptism, fallback),
            death_place: self.place(Event::Death, fallback),
            buried: self.date(Event::Burial, fallback),
            burial_place: self.place(Event::Burial, fallback),
            is_born_by_baptism,
            is_dead,
            other_names,
            ..Details::default()
        };
        person.details = details.boxed();
    }

    fn date(&self, event: Event, fallback: Fallback) -> CompactString {
        text(&self.dates[event as usize], fallback)
    }

    fn place(&self, event: Event, fallback: Fallback) -> CompactString {
        place(&self.places[event as usize], fallback)
    }

    /// `NAME`, with the given name or the surname that only `GIVN` or `SURN` has.
    fn full_name(&mut self, fallback: Fallback) -> CompactString {
        let [given, surname] = self.missing_pieces(fallback);
        for byte in &mut self.name {
            if *byte == b'/' {
                *byte = b' ';
            }
        }
        let mut name = text(&self.name, fallback);
        if !given.is_empty() || !surname.is_empty() {
            name = clean(&format!("{given} {name} {surname}")).into();
        }
        name
    }

    fn missing_pieces(&self, fallback: Fallback) -> [String; 2] {
        // Slashes mark the surname.
        let mut parts = self.name.splitn(3, |&byte| byte == b'/');
        let [before, between, after] = [(); 3].map(|()| parts.next().unwrap_or_default());
        let is_blank = |part: &[u8]| part.trim_ascii().is_empty();
        let mut given = String::new();
        let mut surname = String::new();
        // Some languages put the given name last, and some programs mark no surname.
        if is_blank(before) && !shares_a_word(after, &self.given, fallback) {
            given = text(&self.given, fallback).into();
        }
        if is_blank(between)
            && !is_blank(&self.surname)
            && !shares_a_word(&self.name, &self.surname, fallback)
        {
            let prefix = text(&self.surname_prefix, fallback);
            surname = format!("{prefix} {}", text(&self.surname, fallback));
        }
        // In GEDCOM 5, commas part a piece's several names.
        [given, surname].map(|piece| piece.replace(',', " "))
    }
}

fn shares_a_word(one: &[u8], other: &[u8], fallback: Fallback) -> bool {
    let [one, other] = [one, other].map(|bytes| text(bytes, fallback));
    let words: HashSet<String> = name_words(&one).into_iter().collect();
    one == other || name_words(&other).iter().any(|word| words.contains(word))
}

/// A place, without the commas that stand for jurisdictions left blank.
pub fn place(bytes: &[u8], fallback: Fallback) -> CompactString {
    let place = text(bytes, fallback);
    let is_blank = |part: &&str| part.trim().is_empty();
    if place.is_empty() || !place.split(',').any(|part| is_blank(&part)) {
        return place;
    }
    let parts: Vec<&str> = place.split(',').filter(|part| !is_blank(part)).collect();
    parts.join(",").trim().into()
}

pub fn text(bytes: &[u8], fallback: Fallback) -> CompactString {
    if bytes.is_empty() {
        return CompactString::default();
    }
    let mut decoded = fallback.decode(bytes);
    // GEDCOM doubles an `@` that is no pointer.
    if bytes.contains(&b'@') {
        decoded = decoded.replace("@@", "@").into();
    }
    CompactString::new(clean(&decoded))
}
