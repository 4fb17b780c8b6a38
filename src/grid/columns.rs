//! The two columns that spell the phrase. With those fixed, each word falls in one bucket.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::letters::letters;
use crate::algo::merge_sort_by_key;
use crate::text::quoted;

/// The left one and the right one, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Columns(pub usize, pub usize);

/// A word's letters in the two columns. A word that ends before the second has only one.
pub(super) type Bucket = (char, Option<char>);

impl Columns {
    pub(super) const BEST: Columns = Columns(2, 5);
    const LAST: usize = 30;
    const LAST_TRIED: usize = 10;

    pub fn new(left: usize, right: usize) -> Option<Columns> {
        (0 < left && left < right && right <= Self::LAST).then_some(Columns(left, right))
    }

    /// The columns that are tried for a phrase without its own, best first.
    pub(super) fn candidates() -> Vec<Columns> {
        let mut all = Vec::new();
        for right in 1..=Self::LAST_TRIED {
            all.extend((1..right).map(|left| Columns(left, right)));
        }
        merge_sort_by_key(all, |columns| columns.awkwardness())
    }

    /// Adjacent columns are the worst. The others are the worse the less they are like the best.
    fn awkwardness(self) -> (bool, usize) {
        let Columns(left, right) = self;
        let Columns(best_left, best_right) = Columns::BEST;
        let gap = right - left;
        let distance = right.abs_diff(best_right) + gap.abs_diff(best_right - best_left);
        (gap == 1, distance)
    }

    pub(super) fn bucket(self, word_letters: &str) -> Option<Bucket> {
        let Columns(left, right) = self;
        let mut letters = word_letters.chars();
        Some((letters.nth(left - 1)?, letters.nth(right - left - 1)))
    }
}

impl fmt::Display for Columns {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Columns(left, right) = self;
        write!(f, "{left},{right}")
    }
}

impl FromStr for Columns {
    type Err = String;

    /// A spreadsheet takes `2,5` for a number, and may save it as `2.5`.
    fn from_str(text: &str) -> Result<Columns, String> {
        let parse = || {
            let (left, right) = text.split_once([',', '.', ';', '-'])?;
            Columns::new(left.trim().parse().ok()?, right.trim().parse().ok()?)
        };
        parse().ok_or_else(|| {
            format!(
                "las columnas {} deben ser dos números crecientes de 1 a {}, como 2,5",
                quoted(text),
                Self::LAST
            )
        })
    }
}

/// The bucket that each row's word must come from. The first half takes the odd letter.
pub(super) fn row_buckets(phrase: &str) -> Vec<Bucket> {
    let letters: Vec<char> = letters(phrase).chars().collect();
    let (left, right) = letters.split_at(letters.len().div_ceil(2));
    (0..left.len())
        .map(|row| (left[row], right.get(row).copied()))
        .collect()
}
