//! A card's events, notes and sources, for the terminal and for the page.

use super::card::when_and_where;
use super::people::file_name;
use crate::answers::family::{Annotations, Card, Event, Facts, Remark};
use crate::family::{Conflict, Vital};
use crate::render::Text;
use crate::text::{listed, quoted};

const RESTRICTED: &str = " [reservado]";

/// Rows under a title.
pub struct FactList {
    pub title: &'static str,
    /// Each text may have several lines.
    pub rows: Vec<String>,
}

/// Those that have some row. What the card has already said is not repeated.
pub fn fact_lists(card: &Card) -> Vec<FactList> {
    let mut events = Vec::new();
    let mut annotated = Vec::new();
    for (facts, whose, said) in owners(card) {
        if facts.is_restricted {
            let owner = if whose.is_empty() {
                "Toda la ficha".into()
            } else {
                format!("Familia{whose}")
            };
            events.push(format!("{owner}{RESTRICTED}"));
        }
        let about = if whose.is_empty() {
            String::new()
        } else {
            format!("familia{whose}")
        };
        annotated.push((about, &facts.annotations));
        for event in &facts.events {
            if !is_said(event, &said) {
                events.push(event_row(event, &whose, card.records.len() > 1));
            }
            let about = format!("{}{whose}", event.name.to_lowercase());
            annotated.push((about, &event.annotations));
        }
    }
    let remarks = |list| remark_rows(&annotated, list);
    let lists = [
        (
            "Los registros no coinciden",
            card.conflicts.iter().map(conflict).collect(),
        ),
        ("Sucesos y datos", events),
        ("Notas", remarks(|it| &it.notes)),
        ("Fuentes", remarks(|it| &it.sources)),
        ("Fotos y documentos", remarks(|it| &it.media)),
    ];
    let filled = lists.into_iter().filter(|(_, rows)| !rows.is_empty());
    filled
        .map(|(title, rows)| FactList { title, rows })
        .collect()
}

pub(super) fn facts_as_text(card: &Card) -> Text {
    let mut text = Text::default();
    for FactList { title, rows } in fact_lists(card) {
        text.end().heading(title);
        for row in rows {
            for (place, line) in row.lines().enumerate() {
                let margin = if place == 0 { "- " } else { "  " };
                text.line(format!("{margin}{line}"));
            }
        }
    }
    text
}

/// `fecha de defunción: «1950» y «4 JUL 1975»`.
pub(super) fn conflict(conflict: &Conflict) -> String {
    let values = conflict.values.each_ref().map(|value| quoted(value));
    format!("{}: {}", conflict.fact, listed(&values, "y"))
}

/// The tags of some events, and the date and the place that the card gives for them.
type Said<'a> = (&'static [&'static str], [&'a str; 2]);

/// The person's facts and then each family's, with the words that say whose they are.
fn owners(card: &Card) -> Vec<(&Facts, String, Vec<Said<'_>>)> {
    let person = &card.found.who.person;
    let vitals = Vital::ALL.map(|vital| (vital.tags(), vital.date_and_place(person)));
    let mut owners = vec![(&card.facts, String::new(), vitals.into())];
    for family in &card.families {
        let is_theirs = |id| family.partner.as_ref().is_some_and(|it| it.id == id);
        let Some(partner) = card.partners.iter().find(|it| is_theirs(it.who.id)) else {
            owners.push((&family.facts, " sin pareja conocida".into(), Vec::new()));
            continue;
        };
        let wedding =
            [&partner.wedding, &partner.wedding_place].map(|it| it.as_deref().unwrap_or_default());
        let said: Vec<Said> = vec![(&["MARR"], wedding), (&["DIV"], ["", ""])];
        owners.push((
            &family.facts,
            format!(" con {}", partner.who.person.name),
            said,
        ));
    }
    owners
}

fn is_said(event: &Event, said: &[Said]) -> bool {
    let own = event.date_and_place();
    let agrees = |shown: &[&str; 2]| {
        own.iter()
            .zip(shown)
            .all(|(own, shown)| own.is_empty() || own == shown)
    };
    let adds_nothing = event.value.is_none() && event.details.is_empty() && !event.is_restricted;
    adds_nothing
        && said
            .iter()
            .any(|(tags, shown)| tags.contains(&event.tag.as_str()) && agrees(shown))
}

/// `Ocupación: Herrero, 1920, en Teruel`.
fn event_row(event: &Event, whose: &str, with_file: bool) -> String {
    let [date, place] = [&event.date, &event.place].map(|it| it.as_deref().map(Into::into));
    let parts: Vec<String> = event
        .value
        .clone()
        .into_iter()
        .chain(when_and_where(&date, &place))
        .collect();
    let mut row = format!("{}{whose}", event.name);
    if !parts.is_empty() {
        row += &format!(": {}", parts.join(", "));
    }
    let mut asides = event.details.clone();
    if with_file && !event.file.is_empty() {
        asides.push(format!("según {}", file_name(&event.file)));
    }
    if !asides.is_empty() {
        row += &format!(" ({})", asides.join("; "));
    }
    if event.is_restricted {
        row += RESTRICTED;
    }
    row
}

/// Each text once, with all that it is about.
fn remark_rows(
    annotated: &[(String, &Annotations)],
    list: fn(&Annotations) -> &Vec<Remark>,
) -> Vec<String> {
    let mut subjects: Vec<(&Remark, Vec<&str>)> = Vec::new();
    let mut places = foldhash::HashMap::default();
    for (about, annotations) in annotated {
        for remark in list(annotations) {
            let place = *places
                .entry((&remark.text, remark.is_restricted))
                .or_insert(subjects.len());
            if place == subjects.len() {
                subjects.push((remark, Vec::new()));
            }
            if !about.is_empty() && !subjects[place].1.contains(&about.as_str()) {
                subjects[place].1.push(about);
            }
        }
    }
    let row = |(remark, about): (&Remark, Vec<&str>)| {
        let about = if about.is_empty() {
            String::new()
        } else {
            format!(" ({})", about.join(", "))
        };
        let mark = if remark.is_restricted { RESTRICTED } else { "" };
        format!("{}{about}{mark}", remark.text)
    };
    subjects.into_iter().map(row).collect()
}
