//! Words and phrases in JSON: lists of objects, of pairs or of texts, alone or under any keys.

use std::fmt;

use memchr::memchr_iter;
use serde::de::{Deserializer, IgnoredAny, MapAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;

use super::sayings::{Sayings, is_saying};
use super::terms::{is_short_term, is_term};
use super::{Item, ListFault, most};
use crate::formats::bytes::lines::Lines;
use crate::formats::json::{fault, whole_text};
use crate::formats::notes::Notes;
use crate::formats::table::{Role, is_text, word_count};
use crate::formats::{Refusal, Result};
use crate::source::{Kind, Numbered};
use crate::text::{clean, name_key, quoted};

/// So much of a JSON is enough to judge it by.
const SAMPLE_BYTES: usize = 32 << 10;
/// A list may be under a unit, a lesson and a name.
const MOST_DEPTH: usize = 6;
/// Only a puzzle, or an answer about puzzles, has one of these beside other keys.
const PUZZLE_KEYS: [&str; 6] = [
    "filas",
    "sin_colocar",
    "pendientes",
    "puzzle",
    "dimensions",
    "fuentes",
];
const CARD_SIDES: [(&str, &str); 4] = [
    ("front", "back"),
    ("anverso", "reverso"),
    ("a", "q"),
    ("r", "p"),
];

type Members<'a> = Vec<(String, &'a RawValue)>;

/// What an element of a list is.
enum Element {
    /// An object whose keys say what it holds.
    Named(Kind, Item),
    /// A key with its text, or a list of two texts.
    Pair(Item),
    /// A text, and the kind that its list's key names.
    Text(String, Option<Kind>),
    Other,
}

/// The kind of a JSON's records. A family is the one that has lists of names.
pub fn sniff(head: &[u8], given: Option<Kind>) -> Result<Kind, ListFault> {
    let start = &head[..head.len().min(SAMPLE_BYTES)];
    let text = valid_start(&String::from_utf8_lossy(start));
    let Ok(root) = serde_json::from_str::<&RawValue>(&text) else {
        // The family's reader names the slip.
        return Ok(given.unwrap_or(Kind::Links));
    };
    let top = members(root).unwrap_or_default();
    let found = Vec::from_iter(elements(root).into_iter().map(|(_, element)| element));
    let is_word = |element: &Element| match element {
        Element::Named(kind, item) => *kind == Kind::Words && is_term(&item.text),
        Element::Pair(item) => {
            is_short_term(&item.text) && (is_text(&item.gloss) || given.is_some())
        }
        Element::Text(text, kind) => {
            let is_entry = text
                .split_once(": ")
                .is_some_and(|(word, _)| is_short_term(word));
            let is_listed = *kind == Some(Kind::Words) || (given.is_some() && top.is_empty());
            is_entry || (is_listed && is_term(text))
        }
        Element::Other => false,
    };
    let is_phrase = |element: &Element| match element {
        Element::Named(kind, _) => *kind == Kind::Phrases,
        Element::Pair(item) => is_saying(&item.text),
        Element::Text(text, kind) if *kind == Some(Kind::Phrases) || given.is_some() => {
            word_count(text) > 1
        }
        Element::Text(text, _) => is_saying(text) && word_count(text) > 3,
        Element::Other => false,
    };
    let is_family_list = |(_, value): &(String, &RawValue)| {
        let list = value.get().strip_prefix('[').map(str::trim_start);
        value.get() == "null" || list.is_some_and(|it| !it.starts_with('{'))
    };
    let lists = top.iter().filter(|it| is_family_list(it)).count();
    if given != Some(Kind::Phrases) && most(&found, is_word) {
        Ok(Kind::Words)
    } else if given != Some(Kind::Words) && most(&found, is_phrase) {
        Ok(Kind::Phrases)
    } else if given.is_none() && text.starts_with('{') && 2 * lists >= top.len() && !is_puzzle(&top)
    {
        Ok(Kind::Links)
    } else {
        Err(ListFault::OtherJson)
    }
}

pub fn items(lines: &mut Lines, kind: Kind, notes: &mut Notes) -> Result<Vec<Numbered<Item>>> {
    let text = whole_text(lines)?;
    let root = serde_json::from_str::<&RawValue>(&text)
        .map_err(|error| Refusal::at(error.line().max(1) as u64, fault(&text, &error)))?;
    let mut items = Vec::new();
    let (mut line, mut counted) = (1, 0);
    for (value, element) in elements(root) {
        let offset = value.get().as_ptr().addr() - text.as_ptr().addr();
        line += memchr_iter(b'\n', &text.as_bytes()[counted..offset]).count() as u64;
        counted = offset;
        match element {
            Element::Named(own, item) if own == kind => items.push((line, item)),
            Element::Pair(item) => items.push((line, item)),
            Element::Text(text, _) if kind == Kind::Phrases => {
                items.push((line, Sayings::PLAIN.item(&text)));
            }
            Element::Text(text, _) => {
                let (word, clue) = text.split_once(": ").unwrap_or((&text, ""));
                items.push((line, Item::new(word, clue)));
            }
            _ => {
                let value = quoted(&clean(value.get()));
                let reason = format!("{value} no tiene la forma de los demás elementos");
                notes.reject(line, reason)?;
            }
        }
    }
    Ok(items)
}

/// The elements of all the lists in a value, in the order of the text.
fn elements(root: &RawValue) -> Vec<(&RawValue, Element)> {
    let mut found = Vec::new();
    collect(root, None, 0, &mut found);
    found
}

/// `kind` is the one that the value's key names.
fn collect<'a>(
    value: &'a RawValue,
    kind: Option<Kind>,
    depth: usize,
    found: &mut Vec<(&'a RawValue, Element)>,
) {
    let text_of = |value: &RawValue| serde_json::from_str::<String>(value.get()).ok();
    let is_nested = |value: &RawValue| value.get().starts_with(['[', '{']);
    if depth > MOST_DEPTH {
        found.push((value, Element::Other));
    } else if let Some(text) = text_of(value) {
        found.push((value, Element::Text(text, kind)));
    } else if let Ok(list) = serde_json::from_str::<Vec<&RawValue>>(value.get()) {
        for element in list {
            match serde_json::from_str::<[String; 2]>(element.get()) {
                Ok([text, gloss]) => found.push((element, Element::Pair(Item::new(&text, &gloss)))),
                Err(_) => collect(element, kind, depth + 1, found),
            }
        }
    } else if let Some(members) = members(value).filter(|it| !is_puzzle(it)) {
        if let Some(record) = record(&members, kind).or_else(|| card(&members)) {
            found.push((value, record));
        } else if members.iter().any(|(_, value)| is_nested(value)) {
            // The texts beside a list are its title and the like.
            for (key, value) in members.iter().filter(|(_, value)| is_nested(value)) {
                collect(value, kind_named(key).or(kind), depth + 1, found);
            }
        } else if depth == 0 || (kind.is_some() && members.len() > 3) || members.len() == 1 {
            for (key, value) in members {
                let pair = text_of(value).map(|gloss| Element::Pair(Item::new(&key, &gloss)));
                found.push((value, pair.unwrap_or(Element::Other)));
            }
        } else {
            found.push((value, Element::Other));
        }
    } else {
        found.push((value, Element::Other));
    }
}

fn kind_named(key: &str) -> Option<Kind> {
    let first_word = key.split(['_', ' ', '-']).next().unwrap_or_default();
    match Role::of_header(first_word) {
        Some(Role::Phrase) => Some(Kind::Phrases),
        Some(Role::Word) => Some(Kind::Words),
        _ => (name_key(key) == "glosario").then_some(Kind::Words),
    }
}

/// `None` unless the object's keys name a word or a phrase.
fn record(members: &Members, list_kind: Option<Kind>) -> Option<Element> {
    let roles: Vec<_> = members
        .iter()
        .map(|(key, _)| Role::of_header(key))
        .collect();
    let member = |role| Some(&members[roles.iter().position(|&it| it == Some(role))?]);
    let text = |role| serde_json::from_str::<String>(member(role)?.1.get()).ok();
    let joined = |role, glue: &str| {
        let value = member(role).and_then(|(_, it)| serde_json::from_str(it.get()).ok());
        let part = |value: &Value| match value {
            Value::String(text) => clean(text).into_owned(),
            Value::Number(number) => number.to_string(),
            _ => String::new(),
        };
        match value.unwrap_or_default() {
            Value::Array(parts) => Vec::from_iter(parts.iter().map(part)).join(glue),
            single => part(&single),
        }
    };
    // Anything may have a name and a description, or a text.
    let has_vague_key = |role| {
        let is_vague = |key: String| key.starts_with("descrip") || key.starts_with("text");
        list_kind.is_none() && member(role).is_none_or(|(key, _)| is_vague(name_key(key)))
    };
    let name = || text(Role::Name).filter(|_| !has_vague_key(Role::Clue));
    let (kind, mut item, division) = if let Some(word) = text(Role::Word).or_else(name) {
        let mut clue = joined(Role::Clue, "; ");
        if clue.is_empty() {
            clue = only_text(members, &word).unwrap_or_default();
        }
        (
            Kind::Words,
            Item::new(&word, &clue),
            joined(Role::Syllables, "-"),
        )
    } else {
        let is_meant = member(Role::Author).is_some() || !has_vague_key(Role::Phrase);
        let phrase = text(Role::Phrase).filter(|_| is_meant)?;
        let item = Item::new(&phrase, &joined(Role::Author, ", "));
        (Kind::Phrases, item, joined(Role::Columns, ","))
    };
    item.division = division;
    Some(Element::Named(kind, item))
}

/// The one text that an object has beside its word, whatever its key.
fn only_text(members: &Members, word: &str) -> Option<String> {
    let strings = members
        .iter()
        .filter_map(|(_, it)| serde_json::from_str::<String>(it.get()).ok());
    let mut texts = strings.filter(|it| it != word && is_text(it));
    texts.next().filter(|_| texts.next().is_none())
}

/// A flash card, which may have its word on either side.
fn card(members: &Members) -> Option<Element> {
    let side = |name: &str| {
        let (_, value) = members.iter().find(|(key, _)| name_key(key) == name)?;
        serde_json::from_str::<String>(value.get()).ok()
    };
    let (mut word, mut clue) = CARD_SIDES
        .iter()
        .find_map(|(one, other)| side(one).zip(side(other)))?;
    if word_count(&word) > word_count(&clue) {
        std::mem::swap(&mut word, &mut clue);
    }
    Some(Element::Named(Kind::Words, Item::new(&word, &clue)))
}

fn is_puzzle(members: &Members) -> bool {
    let has = |wanted: &str| members.iter().any(|(key, _)| key == wanted);
    // A phrase has no syllables of its own, so these are a puzzle's pool.
    let has_pool = has("frase") && has("silabas") && !has("palabra");
    has_pool || (members.len() > 2 && PUZZLE_KEYS.into_iter().any(has))
}

/// An object's members in their order, which a map would lose along with repeated keys.
fn members(value: &RawValue) -> Option<Members<'_>> {
    struct InOrder;

    impl<'de> Visitor<'de> for InOrder {
        type Value = Members<'de>;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("an object")
        }

        fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Members<'de>, M::Error> {
            std::iter::from_fn(|| map.next_entry().transpose()).collect()
        }
    }

    let mut parser = serde_json::Deserializer::from_str(value.get());
    parser.deserialize_map(InOrder).ok()
}

/// A file's head may stop anywhere, or have a slip. This is its text up to the last comma before
/// that, with its brackets closed.
fn valid_start(text: &str) -> String {
    let text = text.find(['{', '[']).map_or(text, |start| &text[start..]);
    let Err(error) = serde_json::from_str::<IgnoredAny>(text) else {
        return text.to_owned();
    };
    let earlier_lines = text
        .split_inclusive('\n')
        .take(error.line().saturating_sub(1));
    let end = earlier_lines.map(str::len).sum::<usize>() + error.column();
    let start = &text[..text.floor_char_boundary(end.saturating_sub(1))];
    let start = outside_strings(start)
        .filter(|&(_, mark)| mark == b',')
        .last()
        .map_or("", |(at, _)| &start[..at]);
    let mut closers = Vec::new();
    for (_, mark) in outside_strings(start) {
        match mark {
            b'[' => closers.push(']'),
            b'{' => closers.push('}'),
            b']' | b'}' => drop(closers.pop()),
            _ => {}
        }
    }
    start.chars().chain(closers.into_iter().rev()).collect()
}

fn outside_strings(text: &str) -> impl Iterator<Item = (usize, u8)> {
    let (mut is_inside, mut is_escaped) = (false, false);
    text.bytes().enumerate().filter(move |&(_, byte)| {
        is_inside ^= byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        !is_inside
    })
}
