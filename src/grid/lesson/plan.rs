//! The third generator: sheets that are planned together, as a series or as versions of one test.
//! It also makes the indented sheets that have no lesson.

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};

use super::lexicon::{Choice, Lexicon};
use super::matching::Matching;
use super::sheet::{Draft, Sheet};
use crate::algo::merge_sort_by_key;
use crate::grid::columns::{Bucket, row_buckets};
use crate::grid::rng::PuzzleRng;
use crate::grid::{Phrase, Version};

/// Another spacing is tried only for a grid that is wider than this.
const COMFORTABLE_WIDTH: usize = 11;

/// What the sheets of a booklet owe to one another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plan {
    /// No filler comes twice.
    pub is_series: bool,
    /// How many of each sheet there are.
    pub versions: usize,
}

impl Plan {
    pub const INDEPENDENT: Plan = Plan {
        is_series: false,
        versions: 1,
    };
}

/// It is offered phrases in turn, and makes a sheet when it has one of a size for each version.
pub struct Planner<'a> {
    lexicon: &'a Lexicon,
    plan: Plan,
    /// The phrases that wait for others of their size, by their rows.
    waiting: HashMap<usize, Vec<&'a Phrase>>,
    /// On how many sheets each word has been. Only a series or versions count them.
    uses: Vec<usize>,
}

/// What one version must be like.
#[derive(Clone, Copy)]
struct Terms<'t, 'a> {
    number: u64,
    /// The versions of its sheet that are made already.
    earlier: &'t [Draft<'a>],
    /// The rows that listed words must take, if not as many as they can.
    listed: Option<usize>,
}

impl<'a> Planner<'a> {
    pub fn new(lexicon: &'a Lexicon, plan: Plan) -> Self {
        Planner {
            lexicon,
            plan,
            waiting: HashMap::default(),
            uses: vec![0; lexicon.words.len()],
        }
    }

    /// The versions of a sheet with that number, if this phrase completes them.
    pub fn offer(&mut self, phrase: &'a Phrase, number: u64) -> Option<Vec<Sheet<'a>>> {
        let size = phrase.row_count();
        let mut phrases = self.waiting.remove(&size).unwrap_or_default();
        phrases.push(phrase);
        if phrases.len() == self.plan.versions {
            match self.versions(&phrases, number) {
                Ok(drafts) => return Some(self.finish(drafts, number)),
                Err(unfillable) => phrases.remove(unfillable),
            };
        }
        self.waiting.insert(size, phrases);
        None
    }

    fn finish(&mut self, drafts: Vec<Draft<'a>>, number: u64) -> Vec<Sheet<'a>> {
        if self.plan != Plan::INDEPENDENT {
            for word in drafts.iter().flat_map(|draft| draft.matching.words()) {
                self.uses[word] += 1;
            }
        }
        let mut rng = PuzzleRng::new(number, PuzzleRng::PLANNED_CLUES);
        let versions = Version::all().map(|it| (self.plan.versions > 1).then_some(it));
        let sheet = |(draft, version): (Draft<'a>, _)| Sheet {
            version,
            ..draft.into_sheet(number, &mut rng)
        };
        drafts.into_iter().zip(versions).map(sheet).collect()
    }

    /// A draft of each phrase, all with the most listed words that all can have. It fails with the
    /// place of a phrase that can't be filled.
    fn versions(&self, phrases: &[&'a Phrase], number: u64) -> Result<Vec<Draft<'a>>, usize> {
        let fullest = self.drafts(phrases, number, None)?;
        let counts = || fullest.iter().map(Draft::listed_rows);
        let fewest = counts().min().unwrap_or(0);
        if counts().all(|count| count == fewest) {
            return Ok(fullest);
        }
        let mut tries = (0..=fewest).rev();
        let level = tries.find_map(|listed| self.drafts(phrases, number, Some(listed)).ok());
        level.ok_or(phrases.len() - 1)
    }

    fn drafts(
        &self,
        phrases: &[&'a Phrase],
        number: u64,
        listed: Option<usize>,
    ) -> Result<Vec<Draft<'a>>, usize> {
        let mut drafts = Vec::new();
        for (place, phrase) in phrases.iter().enumerate() {
            let terms = Terms {
                number,
                earlier: &drafts,
                listed,
            };
            let draft = self.draft(phrase, terms).ok_or(place)?;
            drafts.push(draft);
        }
        Ok(drafts)
    }

    /// Of the spacings that do best by the lesson, the first that is narrow, or else the narrowest.
    fn draft(&self, phrase: &'a Phrase, terms: Terms<'_, 'a>) -> Option<Draft<'a>> {
        let rows = row_buckets(&phrase.text);
        let choices = self.lexicon.choices(&rows).into_iter();
        let begun = choices.map(|choice| {
            let draft = self.with_listed(phrase, &rows, choice, terms);
            (self.rank(&draft, terms), draft)
        });
        let mut best: Option<(_, Draft)> = None;
        for (rank, draft) in merge_sort_by_key(begun.collect(), |(rank, _)| *rank) {
            let narrowest = match &best {
                Some((best_rank, _)) if *best_rank < rank => break,
                Some((_, best)) => best.frame().width(),
                None => usize::MAX,
            };
            if narrowest <= COMFORTABLE_WIDTH {
                break;
            }
            let filled = self.with_fillers(draft, terms);
            if let Some(draft) = filled.filter(|it| it.frame().width() < narrowest) {
                best = Some((rank, draft));
            }
        }
        best.map(|(_, draft)| draft)
    }

    /// The least is the best: more listed words, then more that the first version has, then less used ones.
    fn rank(&self, draft: &Draft, terms: Terms) -> (Reverse<usize>, usize, usize) {
        let turns = draft.matching.words().map(|word| self.turn(word, terms));
        let mut turns = merge_sort_by_key(turns.collect(), |&turn| turn);
        turns.truncate(terms.listed.unwrap_or(usize::MAX));
        let unshared = turns.iter().filter(|(is_unshared, _)| *is_unshared).count();
        let uses = turns.iter().map(|(_, uses)| uses).sum();
        (Reverse(turns.len()), unshared, uses)
    }

    /// When a listed word is let in. Versions should ask for the same words, as far as they can.
    fn turn(&self, word: usize, terms: Terms) -> (bool, usize) {
        let first = terms.earlier.first();
        let is_unshared = first.is_some_and(|it| !it.matching.0.contains(&Some(word)));
        (is_unshared, self.uses[word])
    }

    fn with_listed(
        &self,
        phrase: &'a Phrase,
        rows: &[Bucket],
        choice: Choice<'a>,
        terms: Terms,
    ) -> Draft<'a> {
        let mut options = Vec::new();
        for (row, words) in choice.index.listed_options(rows).into_iter().enumerate() {
            let is_open = |word: &usize| choice.allows(*word) && terms.is_new_in(row, *word);
            options.push(Vec::from_iter(words.iter().copied().filter(is_open)));
        }
        let turns = options.iter().flatten().map(|&word| self.turn(word, terms));
        let mut turns = merge_sort_by_key(turns.collect(), |&turn| turn);
        turns.dedup();
        let options: Vec<&[usize]> = options.iter().map(Vec::as_slice).collect();
        let mut matching = Matching::empty(rows.len());
        for last in turns {
            matching.extend(&options, |word| self.turn(word, terms) <= last);
        }
        Draft {
            lexicon: self.lexicon,
            choice,
            phrase,
            rows: rows.to_vec(),
            matching,
        }
    }

    /// Fills the other rows, and then swaps listed words for fillers if the terms want fewer.
    fn with_fillers(&self, mut draft: Draft<'a>, terms: Terms) -> Option<Draft<'a>> {
        let is_filler = |word: usize| word >= self.lexicon.listed_count;
        let mut held = merge_sort_by_key(draft.matching.words().collect(), |&word| {
            Reverse(self.turn(word, terms))
        });
        let wanted = terms.listed.unwrap_or(held.len());
        let earlier = terms.earlier.iter().flat_map(|it| it.matching.words());
        let spent: HashSet<usize> = earlier.collect();
        let is_spent = |word| self.plan.is_series && (self.uses[word] > 0 || spent.contains(&word));
        let is_open = |row, word| {
            let is_at_hand = held.contains(&word) || (is_filler(word) && !is_spent(word));
            is_at_hand && terms.is_new_in(row, word)
        };
        let stream = PuzzleRng::PLANNED_WORDS + terms.earlier.len() as u64;
        let mut rng = PuzzleRng::new(terms.number, stream);
        let roomy = draft.choice.index.spacing.roomy(draft.frame());
        let options = draft.ranked_options(&mut rng, roomy, is_open);
        let options: Vec<&[usize]> = options.iter().map(Vec::as_slice).collect();
        draft.matching.extend(&options, |_| true);

        for word in held.clone() {
            if held.len() <= wanted {
                break;
            }
            let mut without = draft.matching.without(word);
            without.extend(&options, |it| {
                it != word && (is_filler(it) || held.contains(&it))
            });
            if without.is_full() {
                draft.matching = without;
                held.retain(|&it| it != word);
            }
        }
        (draft.matching.is_full() && held.len() == wanted).then_some(draft)
    }
}

impl Terms<'_, '_> {
    /// Whether no earlier version has that word in that row, where a neighbour could copy it.
    fn is_new_in(self, row: usize, word: usize) -> bool {
        let has_it = |draft: &Draft| draft.matching.0[row] == Some(word);
        !self.earlier.iter().any(has_it)
    }
}
