//! From a choice of listed words to a whole sheet: fillers, clues and indents.

use super::lexicon::{Choice, Lexicon};
use super::matching::Matching;
use super::spacing::{Frame, Placing};
use crate::algo::merge_sort_by;
use crate::grid::columns::Bucket;
use crate::grid::rng::PuzzleRng;
use crate::grid::{Columns, Phrase, Row, Version};

/// A phrase that can be filled, with its listed words in place.
pub(super) struct Draft<'a> {
    pub lexicon: &'a Lexicon,
    pub choice: Choice<'a>,
    pub phrase: &'a Phrase,
    pub rows: Vec<Bucket>,
    pub matching: Matching,
}

pub struct Sheet<'a> {
    pub number: u64,
    pub version: Option<Version>,
    pub phrase: &'a Phrase,
    pub columns: Columns,
    pub rows: Vec<Row>,
    /// How many of the rows have a listed word.
    pub listed_rows: usize,
}

impl<'a> Draft<'a> {
    /// The frame around the words that are in place so far.
    pub fn frame(&self) -> Frame {
        let placed = self.matching.0.iter().enumerate();
        let placings = placed.filter_map(|(row, word)| Some(self.placing((*word)?, row)));
        self.choice.index.spacing.frame(&Vec::from_iter(placings))
    }

    fn placing(&self, word: usize, row: usize) -> Placing<'a> {
        (&self.lexicon.words[word].letters, self.rows[row])
    }

    pub fn listed_rows(&self) -> usize {
        let words = self.matching.words();
        words.filter(|&it| it < self.lexicon.listed_count).count()
    }

    /// Adds the fillers too.
    pub fn finish(mut self, number: u64) -> Sheet<'a> {
        let mut rng = PuzzleRng::new(number, PuzzleRng::LESSON);
        let options = self.ranked_options(&mut rng, self.frame(), |_, _| true);
        let options: Vec<&[usize]> = options.iter().map(Vec::as_slice).collect();
        self.matching
            .extend(&options, |word| self.choice.allows(word));
        self.into_sheet(number, &mut rng)
    }

    /// Every row must have its word.
    pub fn into_sheet(self, number: u64, rng: &mut PuzzleRng) -> Sheet<'a> {
        let spacing = self.choice.index.spacing;
        let frame = self.frame();
        let mut rows = Vec::new();
        for (row, word) in self.matching.words().enumerate() {
            let entries = &self.lexicon.words[word].entries;
            let indent = spacing.indent(self.placing(word, row), frame.before);
            rows.push(Row {
                entry: entries[rng.below(entries.len())].clone(),
                indent: indent.unwrap_or_default(),
            });
        }
        Sheet {
            number,
            version: None,
            phrase: self.phrase,
            columns: spacing.columns(frame),
            rows,
            listed_rows: self.listed_rows(),
        }
    }

    /// For each row, the words that fit and that `is_open` lets into it: first those that widen a
    /// frame the least, and among equals at random.
    pub fn ranked_options(
        &self,
        rng: &mut PuzzleRng,
        frame: Frame,
        is_open: impl Fn(usize, usize) -> bool,
    ) -> Vec<Vec<usize>> {
        let index = self.choice.index;
        let mut options = Vec::new();
        for (row, words) in index.options(&self.rows).into_iter().enumerate() {
            let open = words.iter().filter(|&&word| is_open(row, word));
            let ranked = open.map(|&word| {
                let overhang = index.spacing.overhang(self.placing(word, row), frame);
                (overhang, rng.roll(), word)
            });
            let ranked = merge_sort_by(ranked.collect(), Ord::cmp);
            options.push(Vec::from_iter(ranked.into_iter().map(|(.., word)| word)));
        }
        options
    }
}
