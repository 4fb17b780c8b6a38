//! Which phrase each number gets, and which listed words.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::lexicon::{Choice, Lexicon};
use super::matching::Matching;
use super::sheet::{Draft, Sheet};
use crate::algo::{merge_sort_by, merge_sort_by_key};
use crate::grid::columns::{Bucket, row_buckets};
use crate::grid::{Phrase, letters};

/// Fine enough to tell apart any two shares of a sheet's rows.
const WHOLE_SHARE: usize = 1_000_000;

/// A lesson's sheets, in the order of their numbers.
pub struct Series<'a> {
    lexicon: &'a Lexicon,
    candidates: Vec<Candidate<'a>>,
    waiting: BinaryHeap<Standing>,
    /// On how many sheets each listed word has been.
    uses: Vec<usize>,
    is_repeating: bool,
}

/// A phrase that can be filled.
struct Candidate<'a> {
    phrase: &'a Phrase,
    rows: Vec<Bucket>,
    /// The most rows that listed words can take, and the choices with which they do.
    listed: usize,
    choices: Vec<Choice<'a>>,
}

/// The greatest gets the next number.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Standing {
    share: usize,
    /// The most words that it can bring out for the first time, when that was last worked out.
    unseen: usize,
    rows: usize,
    candidate: Reverse<usize>,
}

impl<'a> Series<'a> {
    /// One sheet for each phrase that can be filled. Phrases with the same letters are one.
    pub fn new(lexicon: &'a Lexicon, phrases: impl IntoIterator<Item = &'a Phrase>) -> Self {
        let keyed = phrases.into_iter().map(|it| (letters(&it.text), it));
        let mut sorted = merge_sort_by(keyed.collect(), Ord::cmp);
        sorted.dedup_by(|(a, _), (b, _)| a == b);
        let candidates: Vec<Candidate> = sorted
            .into_iter()
            .filter_map(|(_, phrase)| Candidate::new(lexicon, phrase))
            .collect();
        let standing = |(place, candidate): (usize, &Candidate)| Standing {
            share: candidate.listed * WHOLE_SHARE / candidate.rows.len(),
            unseen: candidate.listed,
            rows: candidate.rows.len(),
            candidate: Reverse(place),
        };
        Series {
            lexicon,
            waiting: candidates.iter().enumerate().map(standing).collect(),
            candidates,
            uses: vec![0; lexicon.listed_count],
            is_repeating: false,
        }
    }

    /// Sheets of one phrase without end, if it can be filled.
    pub fn repeating(lexicon: &'a Lexicon, phrase: &'a Phrase) -> Self {
        Series {
            is_repeating: true,
            ..Series::new(lexicon, [phrase])
        }
    }

    /// The phrases that can be filled.
    pub fn phrases(&self) -> impl ExactSizeIterator<Item = &'a Phrase> {
        self.candidates.iter().map(|candidate| candidate.phrase)
    }

    /// The sheets with those numbers, as far as there are any. Numbers start at 1.
    pub fn sheets(mut self, first: u64, last: u64) -> Vec<Sheet<'a>> {
        let drafts = (1..=last).map_while(|number| Some((number, self.next_draft()?)));
        drafts
            .filter(|&(number, _)| number >= first)
            .map(|(number, draft)| draft.finish(number))
            .collect()
    }

    /// The phrases in the order of their sheets.
    pub fn into_ranking(mut self) -> impl Iterator<Item = &'a Phrase> {
        std::iter::from_fn(move || Some(self.next_draft()?.phrase))
    }

    fn next_draft(&mut self) -> Option<Draft<'a>> {
        let standing = self.next_standing()?;
        if self.is_repeating {
            self.waiting.push(standing);
        }
        let candidate = &self.candidates[standing.candidate.0];
        let drafts = candidate.choices.iter().map(|it| self.draft(candidate, it));
        let draft = drafts.min_by_key(|draft| {
            let uses = || draft.matching.words().map(|word| self.uses[word]);
            let seen = uses().filter(|&uses| uses > 0).count();
            (seen, uses().sum::<usize>(), draft.frame().width())
        })?;
        for word in draft.matching.words() {
            self.uses[word] += 1;
        }
        Some(draft)
    }

    /// A phrase's unseen words can only get fewer, so only the one in front is counted again.
    fn next_standing(&mut self) -> Option<Standing> {
        loop {
            let standing = self.waiting.pop()?;
            let candidate = &self.candidates[standing.candidate.0];
            let unseen_with = |choice: &Choice| {
                let options = choice.index.listed_options(&candidate.rows);
                Matching::largest(&options, |word| self.uses[word] == 0 && choice.allows(word))
                    .size()
            };
            let unseen = candidate.choices.iter().map(unseen_with).max()?;
            if unseen == standing.unseen {
                return Some(standing);
            }
            self.waiting.push(Standing { unseen, ..standing });
        }
    }

    /// Fills the rows with as many listed words as fit, the least used first.
    fn draft(&self, candidate: &Candidate<'a>, choice: &Choice<'a>) -> Draft<'a> {
        let options = choice.index.listed_options(&candidate.rows);
        let uses = options.iter().copied().flatten().map(|&it| self.uses[it]);
        let mut turns = merge_sort_by_key(uses.collect(), |&uses| uses);
        turns.dedup();
        let mut matching = Matching::empty(options.len());
        for most_uses in turns {
            matching.extend(&options, |word| {
                self.uses[word] <= most_uses && choice.allows(word)
            });
        }
        Draft {
            lexicon: self.lexicon,
            choice: choice.clone(),
            phrase: candidate.phrase,
            rows: candidate.rows.clone(),
            matching,
        }
    }
}

impl<'a> Candidate<'a> {
    /// If the rows can be filled at all, they can around any largest choice of listed words.
    fn new(lexicon: &'a Lexicon, phrase: &'a Phrase) -> Option<Self> {
        let rows = row_buckets(&phrase.text);
        let mut listed = 0;
        let mut choices = Vec::new();
        for choice in lexicon.choices(&rows) {
            let options = choice.index.listed_options(&rows);
            let rows_with_options = options.iter().filter(|words| !words.is_empty());
            if rows_with_options.count() < listed {
                continue;
            }
            let size = Matching::largest(&options, |word| choice.allows(word)).size();
            if size < listed || !unfilled_rows(&choice, &rows).is_empty() {
                continue;
            }
            if size > listed {
                listed = size;
                choices.clear();
            }
            choices.push(choice);
            if lexicon.listed_count == 0 {
                break;
            }
        }
        (!rows.is_empty() && !choices.is_empty()).then_some(Candidate {
            phrase,
            rows,
            listed,
            choices,
        })
    }
}

fn unfilled_rows(choice: &Choice, rows: &[Bucket]) -> Vec<Bucket> {
    let Matching(words) =
        Matching::largest(&choice.index.options(rows), |word| choice.allows(word));
    let unfilled = rows.iter().zip(words).filter(|(_, word)| word.is_none());
    unfilled.map(|(&bucket, _)| bucket).collect()
}

/// What the fewest new words that would let a phrase be filled must hold, such as `k__w`.
pub fn lacking_patterns(lexicon: &Lexicon, phrase: &Phrase) -> Vec<String> {
    let rows = row_buckets(&phrase.text);
    let patterns = |choice: &Choice| {
        let unfilled = unfilled_rows(choice, &rows).into_iter();
        Vec::from_iter(unfilled.map(|bucket| choice.index.spacing.pattern(bucket)))
    };
    let fewest = lexicon
        .choices(&rows)
        .iter()
        .map(patterns)
        .min_by_key(Vec::len);
    fewest.unwrap_or_default()
}
