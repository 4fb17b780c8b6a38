//! What a mistyped name may have meant.

use super::shortlist::Shortlist;
use super::{NameBlock, TypedWords, best_name, words_of};
use crate::family::graph::PersonId;
use crate::names::{
    MOST_SUGGESTIONS, PARTIAL_NAME_DISTANCE, allowed_typos, distance, is_partial_name, typos_within,
};
use crate::text::name_key;

/// Keeps the few names nearest to one that fits nobody.
pub struct NearNames {
    typed: TypedWords,
    key: String,
    /// How often each character was typed. Several characters share each count.
    letters: [u8; Self::KINDS],
    length: usize,
    /// The length less the marks between the words.
    word_letters: usize,
    best: Shortlist,
}

impl NearNames {
    const KINDS: usize = 64;

    pub fn new(typed: &str) -> NearNames {
        let key = name_key(typed);
        let mut letters = [0u8; Self::KINDS];
        for kind in key.chars().map(Self::kind) {
            letters[kind] = letters[kind].saturating_add(1);
        }
        let typed = TypedWords::new(typed);
        NearNames {
            word_letters: typed.words.iter().map(|word| word.chars().count()).sum(),
            typed,
            length: key.chars().count(),
            key,
            letters,
            best: Shortlist::without_namesakes(MOST_SUGGESTIONS),
        }
    }

    fn kind(letter: char) -> usize {
        letter as usize % Self::KINDS
    }

    pub fn scan(&mut self, block: NameBlock) {
        let has_other_names = block.has_other_names();
        for (id, line) in block.lines() {
            if let Some((score, name)) = best_name(line, has_other_names, |name| self.score(name)) {
                self.best.offer(score, id, name);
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
        let fewest_typos = self.length.max(length) - shared;
        let words = &self.typed.words;
        let lacking = self.word_letters.saturating_sub(shared);
        if !words.is_empty() && lacking == 0 && self.typed.are_in(line) {
            return Some(0);
        }

        let within = |most| {
            let is_possible = fewest_typos <= most && self.best.would_take(fewest_typos, line);
            is_possible.then(|| typos_within(&self.key, &line.replace(' ', ""), most))?
        };
        let is_partial = || {
            lacking <= words.len()
                && self.best.would_take(PARTIAL_NAME_DISTANCE, line)
                && is_partial_name(words, words_of(line))
        };
        // A name that is only spaced differently still comes after those with every word.
        Some(distance(allowed_typos(self.length), within, is_partial)?.max(1))
    }
}
