//! From a choice of listed words to a whole sheet: fillers, clues and indents.

use super::lexicon::{Choice, Lexicon};
use super::matching::Matching;
use super::spacing::{Frame, Placing};
use crate::algo::merge_sort_by;
use crate::grid::columns::Bucket;
use crate::grid::rng::PuzzleRng;
use crate::grid::{Columns, Phrase, Row};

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

    pub fn finish(mut self, number: u64) -> Sheet<'a> {
        let listed_rows = self.matching.size();
        let mut rng = PuzzleRng::new(number, PuzzleRng::LESSON);
        self.add_fillers(&mut rng);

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
            phrase: self.phrase,
            columns: spacing.columns(frame),
            rows,
            listed_rows,
        }
    }

    /// Fillers are drawn at random among those that widen the grid the least.
    fn add_fillers(&mut self, rng: &mut PuzzleRng) {
        let frame = self.frame();
        let mut options = Vec::new();
        for (row, words) in self
            .choice
            .index
            .options(&self.rows)
            .into_iter()
            .enumerate()
        {
            let ranked = words.iter().map(|&word| {
                let overhang = self
                    .choice
                    .index
                    .spacing
                    .overhang(self.placing(word, row), frame);
                (overhang, rng.roll(), word)
            });
            let ranked = merge_sort_by(ranked.collect(), Ord::cmp);
            options.push(Vec::from_iter(ranked.into_iter().map(|(.., word)| word)));
        }
        let options: Vec<&[usize]> = options.iter().map(Vec::as_slice).collect();
        self.matching
            .extend(&options, |word| self.choice.allows(word));
    }
}
