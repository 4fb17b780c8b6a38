//! The index of names, by surname where the files mark one.

use std::collections::{BTreeMap, BTreeSet};

use super::flow::{ACCENT, FAINT, Flow, INK, Paragraph};
use crate::algo::merge_sort_by_key;
use crate::answers::family::{Book, Character};
use crate::family::PersonId;
use crate::render::pdf::Type;
use crate::text::{clean, push_spaced_key};

const LETTER: Type = Type::serif_bold(11.0).colored(ACCENT);
const NAME: Type = Type::serif(8.8).colored(INK);
const YEARS: Type = Type::serif(8.8).colored(FAINT);
const OWN_PAGE: Type = Type::serif_bold(8.8).colored(INK);
/// Sorts after every letter, which puts `ñ` between `n` and `o`.
const AFTER_Z: &str = "n~";

/// `own_pages` has the page on which each entry starts.
pub(super) fn add_names(flow: &mut Flow, book: &Book, own_pages: &BTreeMap<PersonId, usize>) {
    let mentions = std::mem::take(&mut flow.mentions).into_iter();
    let named = mentions.filter(|(person, _)| book.cast[person].has_name());
    let lines = named.map(|(person, pages)| {
        let heading = filed_name(&book.cast[&person]);
        (
            (sort_key(&heading), book.cast[&person].person.years()),
            heading,
            person,
            pages,
        )
    });
    let lines = Vec::from_iter(lines);
    let mut letter = String::new();
    flow.split_into(2);
    for ((key, years), heading, person, pages) in merge_sort_by_key(lines, |it| it.0.clone()) {
        if initial(&key) != letter {
            letter = initial(&key);
            let mut title = Paragraph::spaced(8.0).with(LETTER, &letter);
            title.keeps = 26.0;
            flow.add(&title);
        }
        flow.add(&line(heading, &years, &pages, own_pages.get(&person)));
    }
}

fn line(heading: String, years: &str, pages: &BTreeSet<usize>, own: Option<&usize>) -> Paragraph {
    let mut line = Paragraph::default().with(NAME, heading);
    line.hanging = 12.0;
    if !years.is_empty() {
        line.add(YEARS, format!(" ({years})"));
    }
    for page in pages {
        line.add(NAME, ", ");
        line.add(
            if Some(page) == own { OWN_PAGE } else { NAME },
            page.to_string(),
        );
    }
    line
}

/// `Paz Rey, Luis`.
fn filed_name(character: &Character) -> String {
    let name = character.printed_name();
    let surname = character.surname.as_deref().map(|it| it.replace('_', " "));
    let parts = surname
        .as_ref()
        .and_then(|it| Some((it, name.rsplit_once(it.as_str())?)));
    match parts.map(|(surname, (before, after))| (surname, format!("{before} {after}"))) {
        Some((surname, given)) if !given.trim().is_empty() => {
            format!("{surname}, {}", clean(&given))
        }
        _ => name,
    }
}

/// A surname is filed under its first capital, so that `de la Vega` is under V.
fn sort_key(heading: &str) -> String {
    let surname = heading.split(',').next().unwrap_or_default();
    let start = surname
        .find(char::is_uppercase)
        .or(heading.find(char::is_alphanumeric));
    let mut key = String::new();
    let filed = heading[start.unwrap_or(0)..].replace(['ñ', 'Ñ'], AFTER_Z);
    // A shorter surname goes before those that go on from it.
    push_spaced_key(&mut key, &filed.replace(',', "\u{1}"));
    key
}

fn initial(key: &str) -> String {
    match key.chars().next().filter(|c| c.is_alphabetic()) {
        _ if key.starts_with(AFTER_Z) => "Ñ".to_owned(),
        Some(letter) => letter.to_uppercase().collect(),
        None => "#".to_owned(),
    }
}
