//! What a mistyped name may have meant.

use super::shortlist::Shortlist;
use super::{NameBlock, TypedWords, words_of};
use crate::family::graph::PersonId;
use crate::text::{edits_within, may_stand_for, name_key};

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
