//! Searching a million names in one pass, without a string for each.

mod dated;
mod near;
mod shortlist;

use compact_str::CompactString;
use memchr::memmem::Finder;
use memchr::{memchr, memchr_iter, memrchr};

pub use self::dated::DatedName;
pub use self::near::NearNames;
use self::shortlist::Shortlist;
use super::graph::PersonId;
use crate::algo::merge_sort_by;
use crate::names::pair_words;
use crate::text::{name_words, push_spaced_key};

/// Parts one person's several names. No name holds it.
const BETWEEN_NAMES: char = '\t';

/// The names of people with consecutive ids, a line to a person, without case or accents.
#[derive(Clone, Copy)]
pub struct NameBlock<'a> {
    pub first: PersonId,
    pub names: &'a str,
}

impl<'a> NameBlock<'a> {
    fn has_other_names(self) -> bool {
        memchr(BETWEEN_NAMES as u8, self.names.as_bytes()).is_some()
    }

    fn lines(self) -> impl Iterator<Item = (PersonId, &'a str)> {
        (self.first..).zip(self.names.split_terminator('\n'))
    }

    /// Its text with some people's first names replaced, or `None` if none of them is in it. They come in
    /// the order of their ids, from the block's first on.
    pub fn renamed<'n>(self, names: impl Iterator<Item = (PersonId, &'n str)>) -> Option<String> {
        let mut names = names.peekable();
        let people = memchr_iter(b'\n', self.names.as_bytes());
        let first_renamed = names.peek()?.0;
        if (first_renamed - self.first) as usize >= people.count() {
            return None;
        }
        let mut text = String::with_capacity(self.names.len());
        for (id, mut line) in self.lines() {
            if let Some((_, name)) = names.next_if(|it| it.0 == id) {
                push_spaced_key(&mut text, name);
                line = line.find(BETWEEN_NAMES).map_or("", |at| &line[at..]);
            }
            text.extend([line, "\n"]);
        }
        Some(text)
    }

    fn lines_with(self, part: &Finder) -> impl Iterator<Item = (PersonId, &'a str)> {
        let mut id = self.first;
        let mut rest = self.names;
        std::iter::from_fn(move || {
            let (before, after) = rest.as_bytes().split_at(part.find(rest.as_bytes())?);
            let start = memrchr(b'\n', before).map_or(0, |at| at + 1);
            let end = before.len() + memchr(b'\n', after)?;
            let found = id + memchr_iter(b'\n', &before[..start]).count() as PersonId;
            let line = &rest[start..end];
            (id, rest) = (found + 1, &rest[end + 1..]);
            Some((found, line))
        })
    }
}

/// Packs names that come in the order of their ids.
#[derive(Default)]
pub struct NamePacker {
    /// Each block's first id, last id and names.
    pub blocks: Vec<(PersonId, PersonId, String)>,
}

impl NamePacker {
    /// A block is small enough to stay in the processor's cache.
    const BLOCK_BYTES: usize = 1 << 17;

    pub fn push(&mut self, id: PersonId, name: &str, other_names: &[CompactString]) {
        let goes_on = |(_, last, names): &(_, PersonId, String)| {
            last + 1 == id && names.len() < Self::BLOCK_BYTES
        };
        if !self.blocks.last().is_some_and(goes_on) {
            self.blocks.push((id, id, String::new()));
        }
        if let Some((_, last, names)) = self.blocks.last_mut() {
            *last = id;
            push_spaced_key(names, name);
            for other in other_names {
                names.push(BETWEEN_NAMES);
                push_spaced_key(names, other);
            }
            names.push('\n');
        }
    }
}

/// The one of a person's names that has the lowest score, with that score. `may_be_several` spares
/// looking for a second name in the many blocks that have none.
fn best_name(
    line: &str,
    may_be_several: bool,
    score: impl Fn(&str) -> Option<usize>,
) -> Option<(usize, &str)> {
    if !may_be_several {
        return Some((score(line)?, line));
    }
    let names = line.split(BETWEEN_NAMES);
    names.filter_map(|name| Some((score(name)?, name))).min()
}

fn words_of(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
}

/// The words that were typed, each as a key.
pub struct TypedWords {
    words: Vec<String>,
    /// The longest first, since it is likely the rarest.
    finders: Vec<Finder<'static>>,
}

impl TypedWords {
    pub fn new(typed: &str) -> TypedWords {
        let words = merge_sort_by(name_words(typed), |a, b| b.len().cmp(&a.len()));
        let finders = words.iter().map(|word| Finder::new(word).into_owned());
        TypedWords {
            finders: finders.collect(),
            words,
        }
    }

    pub fn count(&self) -> usize {
        self.words.len()
    }

    fn candidates<'a>(&self, block: NameBlock<'a>) -> impl Iterator<Item = (PersonId, &'a str)> {
        let rarest = self.finders.first().into_iter();
        rarest.flat_map(move |part| block.lines_with(part))
    }

    /// The people with a name that has every word whole.
    pub fn bearers(&self, block: NameBlock) -> Vec<PersonId> {
        let is_borne = |line: &str| line.split(BETWEEN_NAMES).any(|name| self.are_in(name));
        let bearers = self.candidates(block).filter(|(_, line)| is_borne(line));
        bearers.map(|(id, _)| id).collect()
    }

    pub fn are_in_name(&self, name: &str) -> bool {
        self.are_in(&name_words(name).join(" "))
    }

    /// A word that was typed twice must be there twice.
    fn are_in(&self, line: &str) -> bool {
        let typed = self.words.iter().map(String::as_str);
        pair_words(typed, words_of(line), str::eq, |_, _| false).is_some()
    }

    /// The sum of each part's closest fit: 0 as a word, 1 as the start of one, 2 elsewhere.
    fn looseness(&self, line: &str) -> Option<usize> {
        let fit = |start: usize, end: usize| {
            if line[..start].ends_with(char::is_alphanumeric) {
                2
            } else {
                usize::from(line[end..].starts_with(char::is_alphanumeric))
            }
        };
        let closest = |part: &Finder| {
            let starts = part.find_iter(line.as_bytes());
            starts.map(|at| fit(at, at + part.needle().len())).min()
        };
        self.finders.iter().map(closest).sum()
    }
}

/// Keeps the names that hold every typed part. Whole words rank before starts of words, and those before the rest.
pub struct NameSearch {
    typed: TypedWords,
    best: Shortlist,
}

impl NameSearch {
    pub fn new(typed: &str, most: usize) -> NameSearch {
        NameSearch {
            typed: TypedWords::new(typed),
            best: Shortlist::new(most),
        }
    }

    pub fn scan(&mut self, block: NameBlock) {
        let has_other_names = block.has_other_names();
        for (id, line) in self.typed.candidates(block) {
            if let Some((looseness, name)) =
                best_name(line, has_other_names, |name| self.typed.looseness(name))
            {
                self.best.offer(looseness, id, name);
            }
        }
    }

    pub fn found(self) -> Vec<PersonId> {
        self.best.ids()
    }
}
