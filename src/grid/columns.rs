//! With the columns fixed, each word falls in one bucket by its two letters there.
//! Counting buckets says whether a phrase can be filled, with no search.

use std::fmt;
use std::str::FromStr;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::letters::letters;
use crate::algo::merge_sort_by_key;
use crate::text::quoted;

/// The two columns that spell the phrase, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Columns(pub usize, pub usize);

/// A word's letters in the two columns. A word that ends before the second has only one.
pub(super) type Bucket = (char, Option<char>);

impl Columns {
    const LAST: usize = 30;
    const LAST_TRIED: usize = 10;

    pub fn new(left: usize, right: usize) -> Option<Columns> {
        (0 < left && left < right && right <= Self::LAST).then_some(Columns(left, right))
    }

    /// The columns that are tried for a phrase without its own, best first: three apart, near the start.
    pub fn candidates() -> Vec<Columns> {
        let all = (1..=Self::LAST_TRIED)
            .flat_map(|right| (1..right).map(move |left| Columns(left, right)));
        merge_sort_by_key(all.collect(), |&Columns(left, right)| {
            (
                right - left == 1,
                right.abs_diff(5) + (right - left).abs_diff(3),
            )
        })
    }

    pub(super) fn bucket(self, word_letters: &str) -> Option<Bucket> {
        let mut letters = word_letters.chars();
        Some((letters.nth(self.0 - 1)?, letters.nth(self.1 - self.0 - 1)))
    }
}

impl fmt::Display for Columns {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{},{}", self.0, self.1)
    }
}

impl FromStr for Columns {
    type Err = String;

    /// A spreadsheet takes `2,5` for a number, and may save it as `2.5`.
    fn from_str(text: &str) -> Result<Columns, String> {
        let parse = |(left, right): (&str, &str)| {
            Columns::new(left.trim().parse().ok()?, right.trim().parse().ok()?)
        };
        text.split_once([',', '.', ';', '-'])
            .and_then(parse)
            .ok_or_else(|| {
                let last = Self::LAST;
                format!(
                    "las columnas {} deben ser dos números crecientes de 1 a {last}, como 2,5",
                    quoted(text)
                )
            })
    }
}

/// The bucket that each row's word must come from. The first half takes the odd letter.
pub(super) fn row_buckets(phrase: &str) -> Vec<Bucket> {
    let letters: Vec<char> = letters(phrase).chars().collect();
    let (first, second) = letters.split_at(letters.len().div_ceil(2));
    first
        .iter()
        .enumerate()
        .map(|(row, &letter)| (letter, second.get(row).copied()))
        .collect()
}

/// A pair of letters for which a phrase needs more words than there are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shortage {
    bucket: Bucket,
    pub missing: usize,
}

impl Shortage {
    /// `k-w`, or `k-` for a last word that must end before the second column.
    pub fn pair(&self) -> String {
        format!(
            "{}-{}",
            self.bucket.0,
            self.bucket.1.map(String::from).unwrap_or_default()
        )
    }

    /// What a word must look like: `_k__w…`.
    pub fn pattern(&self, Columns(left, right): Columns) -> String {
        let start = format!("{}{}", "_".repeat(left - 1), self.bucket.0);
        match self.bucket.1 {
            Some(second) => format!("{start}{}{second}…", "_".repeat(right - left - 1)),
            None => format!("{start}… de menos de {right} letras"),
        }
    }
}

/// How many words each bucket has, counted the first time that some columns are asked about.
pub struct Supply<'a> {
    words: Vec<&'a str>,
    counts: HashMap<Columns, HashMap<Bucket, usize>>,
}

impl<'a> Supply<'a> {
    /// `words` are the letters of distinct words.
    pub fn new(words: impl IntoIterator<Item = &'a str>) -> Self {
        Supply {
            words: words.into_iter().collect(),
            counts: HashMap::default(),
        }
    }

    /// Empty if the phrase can be filled.
    pub fn shortages(&mut self, phrase: &str, columns: Columns) -> Vec<Shortage> {
        self.lacking(&row_buckets(phrase), columns)
    }

    /// The columns that can fill a phrase, best first.
    pub fn workable(&mut self, phrase: &str) -> impl Iterator<Item = Columns> {
        let rows = row_buckets(phrase);
        Columns::candidates()
            .into_iter()
            .filter(move |&columns| self.lacking(&rows, columns).is_empty())
    }

    /// How many of a phrase's rows would stay empty.
    pub fn empty_rows(&mut self, phrase: &str, columns: Columns) -> usize {
        self.shortages(phrase, columns)
            .iter()
            .map(|shortage| shortage.missing)
            .sum()
    }

    /// The columns that leave the fewest rows empty.
    pub fn closest(&mut self, phrase: &str) -> Columns {
        let candidates = Columns::candidates().into_iter();
        candidates
            .min_by_key(|&columns| self.empty_rows(phrase, columns))
            .unwrap_or(Columns(2, 5))
    }

    fn lacking(&mut self, rows: &[Bucket], columns: Columns) -> Vec<Shortage> {
        let counts = self.counts.entry(columns).or_insert_with(|| {
            let mut counts = HashMap::default();
            for bucket in self.words.iter().filter_map(|word| columns.bucket(word)) {
                *counts.entry(bucket).or_default() += 1;
            }
            counts
        });
        let mut shortages = Vec::new();
        for (row, bucket) in rows.iter().enumerate() {
            let needed = rows.iter().filter(|other| *other == bucket).count();
            let missing = needed.saturating_sub(counts.get(bucket).copied().unwrap_or(0));
            if missing > 0 && !rows[..row].contains(bucket) {
                shortages.push(Shortage {
                    bucket: *bucket,
                    missing,
                });
            }
        }
        shortages
    }
}
