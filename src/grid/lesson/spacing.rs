//! Where a word can lie across the two columns, when rows may be indented.

use crate::grid::Columns;
use crate::grid::columns::Bucket;

/// The distances between the columns that are tried, best first.
const GAPS: [usize; 9] = [3, 2, 4, 5, 6, 7, 8, 9, 1];
/// With the widest gap, the right column is still one that `--columnas` could name.
const MOST_CELLS_BEFORE: usize = 20;
/// The cells that a roomy frame has at least, before the left column and after the right one.
const ROOM_BEFORE: usize = 2;
const ROOM_AFTER: usize = 3;

#[derive(Clone, Copy)]
pub(super) struct Spacing {
    /// The distance from the left column to the right one.
    gap: usize,
    /// The cells before the left column, if the columns were given.
    fixed_before: Option<usize>,
}

/// How far a grid reaches on each side.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    /// The cells before the left column.
    pub before: usize,
    /// The left column and the cells after it.
    after: usize,
}

/// A word's letters, and the bucket of the row that it is to fill.
pub(super) type Placing<'a> = (&'a [char], Bucket);

impl Spacing {
    pub fn candidates(given: Option<Columns>) -> Vec<Spacing> {
        let spacing = |gap, fixed_before| Spacing { gap, fixed_before };
        match given {
            Some(Columns(left, right)) => vec![spacing(right - left, Some(left - 1))],
            None => GAPS.map(|gap| spacing(gap, None)).to_vec(),
        }
    }

    fn most_before(self) -> usize {
        self.fixed_before.unwrap_or(MOST_CELLS_BEFORE)
    }

    /// The bucket that a word falls in with none of its letters before the left column, with one…
    pub fn buckets(self, word: &[char]) -> impl Iterator<Item = Bucket> {
        let leads = 0..word.len().min(self.most_before() + 1);
        leads.map(move |lead| (word[lead], word.get(lead + self.gap).copied()))
    }

    /// Each count of letters before the left column with which a word fills its row, rising.
    fn leads(self, (word, bucket): Placing) -> impl Iterator<Item = usize> {
        let buckets = self.buckets(word).enumerate();
        buckets.filter_map(move |(lead, own)| (own == bucket).then_some(lead))
    }

    /// The empty cells before a word that is as far left as it can be.
    pub fn indent(self, placing: Placing, before: usize) -> Option<usize> {
        let leads = self.leads(placing);
        leads.filter_map(|lead| before.checked_sub(lead)).min()
    }

    /// The narrowest frame that holds some words, each of which fits its row.
    pub fn frame(self, placings: &[Placing]) -> Frame {
        let with_before = |before: usize| {
            let mut after = self.gap + 1;
            for &placing in placings {
                let end = self.indent(placing, before)? + placing.0.len();
                after = after.max(end - before);
            }
            Some(Frame { before, after })
        };
        let befores = self.fixed_before.unwrap_or(0)..=self.most_before();
        let frames = befores.filter_map(with_before);
        let narrowest = frames.min_by_key(|frame| frame.width());
        narrowest.expect("a word that fits its row does so with the most cells before it")
    }

    /// A frame that ordinary words fit in. The narrowest would always choose the same short ones.
    pub fn roomy(self, frame: Frame) -> Frame {
        Frame {
            before: frame.before.max(ROOM_BEFORE),
            after: frame.after.max(self.gap + 1 + ROOM_AFTER),
        }
    }

    /// By how many cells a word would widen a frame.
    pub fn overhang(self, placing: Placing, frame: Frame) -> usize {
        let overhang = |lead: usize| {
            let after = placing.0.len() - lead;
            lead.saturating_sub(frame.before) + after.saturating_sub(frame.after)
        };
        self.leads(placing).map(overhang).min().unwrap_or(0)
    }

    pub fn columns(self, frame: Frame) -> Columns {
        Columns(frame.before + 1, frame.before + 1 + self.gap)
    }

    /// What a word must hold to fall in a bucket: `k__w`.
    pub fn pattern(self, bucket: Bucket) -> String {
        match bucket {
            (first, Some(second)) => format!("{first}{}{second}", "_".repeat(self.gap - 1)),
            (first, None) if self.gap == 1 => format!("{first} al final"),
            (first, None) => format!("{first} entre sus {} últimas letras", self.gap),
        }
    }
}

impl Frame {
    pub fn width(self) -> usize {
        self.before + self.after
    }
}
