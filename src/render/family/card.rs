//! One person's card.

use anyhow::Result;
use compact_str::CompactString;

use super::facts::facts_as_text;
use super::text::{capitalized, described};
use super::{Drawn, book_facts, written};
use crate::answers::family::{Card, Figure, Partner};
use crate::family::Sex;
use crate::render::{Output, Render, Style, Text};

impl Render for Card {
    fn render(self, out: &mut Output) -> Result<()> {
        out.object(&self, in_full(&self))
    }
}

impl Render for Drawn<'_, Card> {
    fn render(self, out: &mut Output) -> Result<()> {
        let mut text = in_full(&self.answer);
        text.end().line(written(self.path));
        out.object(&self.answer, text)
    }
}

pub fn surroundings_title(figure: &Figure) -> String {
    format!("Familia de {}", figure.people[0].person.name)
}

fn in_full(card: &Card) -> Text {
    let person = &card.found.who.person;
    let mut text = Text::default();
    text.heading(person.name.as_str());
    let references: Vec<&str> = card
        .records
        .iter()
        .map(|it| it.reference.as_str())
        .collect();
    text.push(Style::Faint, references.join(" = ")).end();
    for name in &card.other_names {
        text.line(format!("Otro nombre: {name}"));
    }
    match person.sex {
        Some(Sex::Male) => text.line("Sexo: masculino"),
        Some(Sex::Female) => text.line("Sexo: femenino"),
        None => &mut text,
    };
    for (event, when_and_where) in events(card) {
        text.line(format!("{event}: {when_and_where}"));
    }
    for (name, value) in book_facts(card) {
        text.line(format!("{name}: {value}"));
    }
    let [parents, siblings, children, others] =
        [&card.parents, &card.siblings, &card.children, &card.others].map(|relatives| {
            let lines = relatives.iter().map(|it| {
                let relation = capitalized(&it.relation.in_words(it.who.person.sex));
                format!("{relation}: {}", described(&it.who.person))
            });
            Vec::from_iter(lines)
        });
    let partners = card.partners.iter().map(partner).collect();
    for lines in [parents, siblings, partners, children, others] {
        if !lines.is_empty() {
            text.end();
        }
        for line in lines {
            text.line(line);
        }
    }
    text.append(facts_as_text(card));
    text
}

/// Those that have a date or a place, and a death that has neither.
pub fn events(card: &Card) -> Vec<(&'static str, String)> {
    let person = &card.found.who.person;
    let born = Some(person.born.clone()).filter(|_| !person.is_born_by_baptism());
    let is_undated = card.is_dead && person.died.is_empty() && card.death_place.is_none();
    let died = Some(if is_undated {
        "sin fecha".into()
    } else {
        person.died.clone()
    });
    let all = [
        ("Nacimiento", &born, &card.birth_place),
        ("Bautismo", &card.baptized, &card.baptism_place),
        ("Defunción", &died, &card.death_place),
        ("Entierro", &card.buried, &card.burial_place),
    ];
    let known = |(event, date, place)| Some((event, when_and_where(date, place)?));
    all.into_iter().filter_map(known).collect()
}

fn partner(partner: &Partner) -> String {
    let relation = capitalized(&partner.relation.for_sex(None));
    let wedding = when_and_where(&partner.wedding, &partner.wedding_place);
    let wedding = wedding
        .map(|it| format!("; boda: {it}"))
        .unwrap_or_default();
    format!("{relation}: {}{wedding}", described(&partner.who.person))
}

pub fn when_and_where(
    date: &Option<CompactString>,
    place: &Option<CompactString>,
) -> Option<String> {
    match (date.as_ref().filter(|date| !date.is_empty()), place) {
        (Some(date), Some(place)) => Some(format!("{date}, en {place}")),
        (Some(date), None) => Some(date.to_string()),
        (None, Some(place)) => Some(format!("en {place}")),
        (None, None) => None,
    }
}
