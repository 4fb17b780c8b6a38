//! Searching a million names in one pass, without a string for each.

use std::cmp::Ordering;

use memchr::memmem::Finder;
use memchr::{memchr, memchr_iter, memrchr};

use super::graph::PersonId;
use crate::algo::merge_sort_by;
use crate::text::{edits_within, may_stand_for, name_key, name_words, push_spaced_key};

/// The names of people with consecutive ids, a line each, without case or accents.
#[derive(Clone, Copy)]
pub struct NameBlock<'a> {
    pub first: PersonId,
    pub names: &'a str,
}

impl<'a> NameBlock<'a> {
    fn lines(self) -> impl Iterator<Item = (PersonId, &'a str)> {
        (self.first..).zip(self.names.split_terminator('\n'))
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
    /// The first id, the last, and the names.
    pub blocks: Vec<(PersonId, PersonId, String)>,
}

impl NamePacker {
    /// Small enough to stay in the processor's cache.
    const BLOCK_BYTES: usize = 1 << 17;

    pub fn push(&mut self, id: PersonId, name: &str) {
        let goes_on = |(_, last, names): &(_, PersonId, String)| {
            last + 1 == id && names.len() < Self::BLOCK_BYTES
        };
        if !self.blocks.last().is_some_and(goes_on) {
            self.blocks.push((id, id, String::new()));
        }
        if let Some((_, last, names)) = self.blocks.last_mut() {
            *last = id;
            push_spaced_key(names, name);
            names.push('\n');
        }
    }
}

fn words_of(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
}

/// The first few of many names, by a score and then alphabetically.
struct Shortlist {
    most: usize,
    names: Vec<Listed>,
    /// The last of a full list, which a newcomer must beat.
    cutoff: Option<Listed>,
    /// Namesakes take one place between them.
    is_distinct: bool,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Listed {
    score: usize,
    key: String,
    id: PersonId,
}

impl Shortlist {
    fn new(most: usize, is_distinct: bool) -> Shortlist {
        Shortlist {
            most,
            names: Vec::new(),
            cutoff: None,
            is_distinct,
        }
    }

    fn would_take(&self, score: usize, line: &str) -> bool {
        self.cutoff.as_ref().is_none_or(|last| {
            let key = line.bytes().filter(|&byte| byte != b' ');
            let by_name = || key.cmp(last.key.bytes());
            score.cmp(&last.score).then_with(by_name) == Ordering::Less
        })
    }

    fn offer(&mut self, score: usize, id: PersonId, line: &str) {
        if !self.would_take(score, line) {
            return;
        }
        let key = line.replace(' ', "");
        self.names.push(Listed { score, key, id });
        if self.names.len() / 2 >= self.most {
            self.trim();
        }
    }

    fn trim(&mut self) {
        self.names = merge_sort_by(std::mem::take(&mut self.names), Listed::cmp);
        if self.is_distinct {
            self.names.dedup_by(|a, b| a.key == b.key);
        }
        if self.names.len() >= self.most {
            self.names.truncate(self.most);
            self.cutoff = self.names.last().cloned();
        }
    }

    fn ids(mut self) -> Vec<PersonId> {
        self.trim();
        self.names.into_iter().map(|name| name.id).collect()
    }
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

    /// Those who have every word whole.
    pub fn bearers(&self, block: NameBlock) -> Vec<PersonId> {
        let bearers = self.candidates(block).filter(|(_, line)| self.are_in(line));
        bearers.map(|(id, _)| id).collect()
    }

    pub fn are_in_name(&self, name: &str) -> bool {
        self.are_in(&name_words(name).join(" "))
    }

    /// A word that was typed twice must be there twice.
    fn are_in(&self, line: &str) -> bool {
        self.words.iter().all(|typed| {
            let times = self.words.iter().filter(|&word| word == typed).count();
            words_of(line).filter(|word| word == typed).count() >= times
        })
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
            best: Shortlist::new(most, false),
        }
    }

    pub fn scan(&mut self, block: NameBlock) {
        for (id, line) in self.typed.candidates(block) {
            if let Some(looseness) = self.typed.looseness(line) {
                self.best.offer(looseness, id, line);
            }
        }
    }

    pub fn found(self) -> Vec<PersonId> {
        self.best.ids()
    }
}

/// Keeps the few names nearest to one that fits nobody.
pub struct NearNames {
    typed: TypedWords,
    key: String,
    /// How often each character was typed. Several characters share each count.
    letters: [u8; Self::KINDS],
    length: usize,
    best: Shortlist,
}

impl NearNames {
    const MOST: usize = 5;
    const KINDS: usize = 64;
    /// A longer name has room for more slips, up to a limit.
    const LETTERS_PER_EDIT: usize = 3;
    const MOST_EDITS: usize = 4;

    // The scores. Two slips or more come after these.
    const ALL_WORDS: usize = 0;
    const ONE_SLIP: usize = 1;
    const ALL_WORDS_ROUGHLY: usize = 2;

    pub fn new(typed: &str) -> NearNames {
        let key = name_key(typed);
        let mut letters = [0u8; Self::KINDS];
        for kind in key.chars().map(Self::kind) {
            letters[kind] = letters[kind].saturating_add(1);
        }
        NearNames {
            typed: TypedWords::new(typed),
            length: key.chars().count(),
            key,
            letters,
            best: Shortlist::new(Self::MOST, true),
        }
    }

    fn kind(letter: char) -> usize {
        letter as usize % Self::KINDS
    }

    pub fn scan(&mut self, block: NameBlock) {
        for (id, line) in block.lines() {
            if let Some(score) = self.score(line) {
                self.best.offer(score, id, line);
            }
        }
    }

    pub fn found(self) -> Vec<PersonId> {
        self.best.ids()
    }

    /// Counting the letters in common rules out nearly every name before the costly comparisons.
    fn score(&self, line: &str) -> Option<usize> {
        let mut unused = self.letters;
        let mut length = 0;
        let mut shared = 0;
        for letter in line.chars().filter(|&letter| letter != ' ') {
            let left = &mut unused[Self::kind(letter)];
            length += 1;
            shared += usize::from(*left > 0);
            *left = left.saturating_sub(1);
        }
        let fewest_edits = self.length.max(length) - shared;
        let edits = |most: usize| {
            let is_possible = fewest_edits <= most && self.best.would_take(fewest_edits, line);
            is_possible.then(|| edits_within(&self.key, &line.replace(' ', ""), most))?
        };
        let words = &self.typed.words;
        let word_letters: usize = words.iter().map(|word| word.chars().count()).sum();
        let lacking = word_letters.saturating_sub(shared);
        let is_roughly_in = |typed: &String| words_of(line).any(|word| may_stand_for(typed, word));

        if !words.is_empty() && lacking == 0 && self.typed.are_in(line) {
            Some(Self::ALL_WORDS)
        } else if edits(1).is_some() {
            Some(Self::ONE_SLIP)
        } else if !words.is_empty()
            && lacking <= words.len()
            && self.best.would_take(Self::ALL_WORDS_ROUGHLY, line)
            && words.iter().all(is_roughly_in)
        {
            Some(Self::ALL_WORDS_ROUGHLY)
        } else {
            let allowed = (self.length + 1) / Self::LETTERS_PER_EDIT;
            edits(allowed.min(Self::MOST_EDITS)).map(|edits| edits + 1)
        }
    }
}
