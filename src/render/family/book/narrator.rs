//! What every sentence of a book needs: names with their numbers, words that agree, notes and citations.

use foldhash::HashMap;

use super::dates::Calendar;
use super::flow::{ACCENT, FAINT, INK, Paragraph};
use crate::answers::family::{Annotations, Book, Character};
use crate::family::{PersonId, Sex};
use crate::render::family::capitalized;
use crate::render::pdf::{Color, Type};
use crate::text::{listed, shortened};

pub(super) const BODY: Type = Type::serif(10.5).colored(INK);
pub(super) const ASIDE: Type = Type::serif(10.5).colored(FAINT);
const CITATION: Type = Type::serif(7.0).colored(ACCENT);
const NOTE: Type = Type::serif_italic(9.5).colored(Color::gray(60));
const NOTE_LABEL: Type = Type::serif(9.5).colored(FAINT);
const LONGEST_NAME: usize = 200;
/// What the reader of GEDCOM calls someone who has no name.
const NAMELESS: &str = "(sin nombre)";

pub(super) struct Narrator<'a> {
    pub book: &'a Book,
    pub calendar: Calendar,
    /// In the order in which they were first cited, and the number of each.
    pub sources: Vec<&'a str>,
    source_numbers: HashMap<&'a str, usize>,
    /// Those of the paragraph that is being written, which will follow it.
    notes: Vec<Paragraph>,
    noted: Vec<&'a str>,
}

impl Character {
    /// Some files join the words of a name with underscores.
    pub(super) fn printed_name(&self) -> String {
        shortened(&self.person.name.replace('_', " "), LONGEST_NAME)
    }

    pub(super) fn has_name(&self) -> bool {
        !self.is_hidden && self.person.name != NAMELESS
    }

    /// The name, or the words that stand for it in a sentence.
    pub(super) fn mention(&self) -> String {
        match (self.has_name(), self.is_hidden) {
            (true, _) => self.printed_name(),
            (_, true) => format!("una {}", self.person.name.trim_matches(['(', ')'])),
            _ => {
                self.agreeing(["un hombre", "una mujer", "una persona"])
                    .to_owned()
                    + " de nombre desconocido"
            }
        }
    }

    /// Out of the words for a man, for a woman, and for someone whose sex is unknown.
    pub(super) fn agreeing<'w>(&self, [male, female, unknown]: [&'w str; 3]) -> &'w str {
        match self.person.sex {
            Some(Sex::Male) => male,
            Some(Sex::Female) => female,
            None => unknown,
        }
    }
}

impl<'a> Narrator<'a> {
    pub fn new(book: &'a Book) -> Narrator<'a> {
        let people = book.cast.values().map(|it| &it.person);
        let dates = people.flat_map(|it| [it.born.as_str(), &it.died]);
        Narrator {
            book,
            calendar: Calendar::of(dates),
            sources: Vec::new(),
            source_numbers: HashMap::default(),
            notes: Vec::new(),
            noted: Vec::new(),
        }
    }

    pub fn character(&self, person: PersonId) -> &'a Character {
        &self.book.cast[&person]
    }

    /// With the number of their entry or, if they have none and `with_years`, with their years.
    pub fn name(&self, text: &mut Paragraph, person: PersonId, with_years: bool) {
        let character = self.character(person);
        let starts_sentence = text.spans.last().is_none_or(|it| it.text.ends_with(". "));
        let mention = match starts_sentence && !character.has_name() {
            true => capitalized(&character.mention()),
            false => character.mention(),
        };
        text.add(BODY, mention).names = Some(person);
        let aside = match &character.number {
            Some(number) => format!("n.º\u{a0}{number}"),
            None if with_years => character.person.years(),
            None => String::new(),
        };
        if !aside.is_empty() {
            text.add(ASIDE, format!(" ({aside})"));
        }
    }

    /// `A, B y C`, with `before` ahead of each, as in `de A y de B`.
    pub fn names(&self, text: &mut Paragraph, before: &str, people: &[PersonId]) {
        for (place, &person) in people.iter().enumerate() {
            let next = format!("{before}{}", self.character(person).mention());
            let joined = listed(&["", &next], "y");
            let joint = match place {
                0 => "",
                _ if place + 1 == people.len() => &joined[..joined.len() - next.len()],
                _ => ", ",
            };
            text.add(BODY, format!("{joint}{before}"));
            self.name(text, person, false);
        }
    }

    /// Ends a sentence, and cites the sources of what it has told. Each has the words that say what that was.
    pub fn full_stop(&mut self, text: &mut Paragraph, told: &[(&str, &'a Annotations)]) {
        if text.spans.last().is_some_and(|it| !it.text.ends_with('.')) {
            text.add(BODY, ".");
        }
        text.add(BODY, " ");
        self.cite(text, told);
    }

    /// The marks go right after the last sentence, before its space.
    pub fn cite(&mut self, text: &mut Paragraph, told: &[(&str, &'a Annotations)]) {
        let mut numbers = std::collections::BTreeSet::new();
        for &(subject, annotations) in told {
            numbers.extend(
                annotations
                    .sources
                    .iter()
                    .map(|it| self.source_number(&it.text)),
            );
            for note in &annotations.notes {
                self.add_note(subject, &note.text);
            }
        }
        if !numbers.is_empty() {
            text.spans.pop_if(|last| last.text == " ");
            let numbers = Vec::from_iter(numbers.iter().map(usize::to_string));
            let mark = format!("[{}]", numbers.join(", "));
            // A person's own sources follow those of the last event, and are often the same.
            text.spans.pop_if(|last| last.text == mark);
            text.add(CITATION, mark).rise = 3.2;
            text.add(BODY, " ");
        }
    }

    fn source_number(&mut self, source: &'a str) -> usize {
        *self.source_numbers.entry(source).or_insert_with(|| {
            self.sources.push(source);
            self.sources.len()
        })
    }

    fn add_note(&mut self, subject: &str, note: &'a str) {
        if self.noted.contains(&note) {
            return;
        }
        self.noted.push(note);
        for (place, line) in note.lines().enumerate() {
            let mut paragraph = Paragraph::spaced(if place == 0 { 4.0 } else { 0.0 });
            paragraph.indent = 18.0;
            if place == 0 && !subject.is_empty() {
                paragraph.add(NOTE_LABEL, format!("{}: ", capitalized(subject)));
            }
            self.notes.push(paragraph.with(NOTE, line));
        }
    }

    /// The paragraph, unless it is empty, and then the notes of all that it has told.
    pub fn with_notes(&mut self, text: Paragraph) -> Vec<Paragraph> {
        self.noted.clear();
        let text = Some(text).filter(|it| !it.spans.is_empty());
        text.into_iter().chain(self.notes.drain(..)).collect()
    }
}
