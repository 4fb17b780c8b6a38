//! Lists of words and of phrases that are no tables: typed by hand, pasted from a document, or in JSON.

mod glossary;
mod json;
mod markers;
mod sayings;
mod terms;

pub use self::glossary::Glossary;
pub use self::json::sniff as sniff_json;
pub use self::markers::{is_lead_in, unmarked};
pub use self::sayings::{Sayings, split_at_dash};
pub use self::terms::starts_like_title;
use super::Result;
use super::bytes::encoding::decode;
use super::bytes::lines::{Lines, split_lines};
use super::notes::Notes;
use crate::source::{Kind, Numbered};
use crate::text::{clean, quoted};

/// So many lines are enough to judge a list by.
const SAMPLE_LINES: usize = 500;

#[derive(Clone, Copy)]
pub enum Style {
    Glossary(Glossary),
    Sayings(Sayings),
    Json(Kind),
}

/// Why a content is no list that can be used.
#[derive(Debug)]
pub enum ListFault {
    /// An import needs clues, and these words have none.
    NoClues,
    /// Its lines could be phrases, but so could those of any note that lies in a folder.
    BareLines,
    Prose,
    OtherJson,
    NotWords,
    NotPhrases,
    NotSheet,
    /// Its headings would pass for words with their clues.
    IsSheet,
}

/// A word with its syllables and its clue, or a phrase with its columns and its author, as written.
#[derive(Default)]
pub struct Item {
    pub text: String,
    pub division: String,
    pub gloss: String,
}

impl Item {
    fn new(text: &str, gloss: &str) -> Item {
        Item {
            text: clean(text).into_owned(),
            division: String::new(),
            gloss: clean(gloss).into_owned(),
        }
    }
}

impl Style {
    pub fn kind(self) -> Kind {
        match self {
            Style::Glossary(_) => Kind::Words,
            Style::Sayings(_) => Kind::Phrases,
            Style::Json(kind) => kind,
        }
    }

    pub fn items(self, lines: &mut Lines, notes: &mut Notes) -> Result<Vec<Numbered<Item>>> {
        match self {
            Style::Glossary(glossary) => glossary.items(&all_lines(lines, notes)?, notes),
            Style::Sayings(sayings) => Ok(sayings.items(&all_lines(lines, notes)?, notes)),
            Style::Json(kind) => json::items(lines, kind, notes),
        }
    }
}

/// A line that is not empty.
pub struct Line {
    number: u64,
    /// Without its bullet, its number or its initial.
    text: String,
    is_marked: bool,
    /// An empty line or a rule follows it.
    stands_apart: bool,
}

impl Line {
    fn new(number: u64, written: &str) -> Line {
        let plain = written.replace("**", "");
        let cells: Vec<_> = plain.split('\t').map(clean).collect();
        let whole = cells.join("\t");
        // A spreadsheet pads its rows with separators.
        let whole = whole.trim_matches(['\t', ' ', '|', ';']);
        let text = unmarked(whole);
        Line {
            number,
            text: text.to_owned(),
            is_marked: text.len() < whole.len(),
            stands_apart: false,
        }
    }

    /// Whether it has a table's separators. Punctuation has a space or a closing quote after it.
    fn has_cells(&self) -> bool {
        let text = self.text.as_str();
        let parts_cells = |(at, _): (usize, &str)| match text[at + 1..].chars().next() {
            Some('"') => {
                text[..at].ends_with('"') || text[at + 2..].starts_with(char::is_alphabetic)
            }
            Some(' ' | '”' | '»') | None => false,
            Some(_) => true,
        };
        text.contains(['|', '\t']) || text.match_indices([',', ';']).any(parts_cells)
    }

    fn skip_as_title(&self, notes: &mut Notes) {
        let title = quoted(&clean(&self.text));
        let line = self.number;
        notes.warn(format!(
            "línea {line}: {title} se toma por un título, y se omite"
        ));
        notes.skipped += 1;
    }
}

/// The first lines of a file, to tell its style from.
pub fn sample(head: &[u8]) -> Vec<Line> {
    let mut lines = Vec::new();
    let numbered = (1..).zip(split_lines(head));
    let filled = numbered.filter(|(_, bytes)| !bytes.is_empty());
    for (number, bytes) in filled.take(SAMPLE_LINES) {
        add_line(&mut lines, number, bytes, &mut Notes::default());
    }
    lines
}

/// Whether a third of the lines have words that only running text has.
pub fn is_prose(lines: &[Line]) -> bool {
    let running = lines.iter().filter(|it| terms::is_running_text(&it.text));
    3 * running.count() >= lines.len()
}

fn all_lines(source: &mut Lines, notes: &mut Notes) -> Result<Vec<Line>> {
    let mut lines = Vec::new();
    while let Some(block) = source.next_block()? {
        for (number, bytes) in block.lines().filter(|(_, bytes)| !bytes.is_empty()) {
            add_line(&mut lines, number, bytes, notes);
        }
    }
    Ok(lines)
}

/// Rules and `#` headings are only counted.
fn add_line(lines: &mut Vec<Line>, number: u64, bytes: &[u8], notes: &mut Notes) {
    let written = decode(bytes);
    if written.starts_with('#') || !written.contains(char::is_alphanumeric) {
        notes.skipped += u64::from(!written.trim().is_empty());
        return;
    }
    if let Some(last) = lines.last_mut() {
        last.stands_apart = last.number + 1 < number;
    }
    lines.push(Line::new(number, &written));
}

/// Whether something holds of more than half of some things.
fn most<T>(things: &[T], holds: impl Fn(&T) -> bool) -> bool {
    2 * things.iter().filter(|it| holds(it)).count() > things.len()
}

/// How many of the first lines are set off from a list by their form: they lack the marks that its
/// lines have, or the first has a gap below it that the others lack.
fn set_off_lines(lines: &[Line]) -> usize {
    if most(lines, |line| line.is_marked) {
        return lines.iter().take_while(|line| !line.is_marked).count();
    }
    match lines {
        [first, rest @ ..] if rest.len() > 2 => {
            usize::from(first.stands_apart && !most(rest, |line| line.stands_apart))
        }
        _ => 0,
    }
}
