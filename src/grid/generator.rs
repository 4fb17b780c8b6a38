//! From a number to a puzzle. Every step here is promised for good: a change in what is drawn,
//! or in which order, is a new generator and must be asked for by name.

use compact_str::CompactString;
use rand::Rng;
use rand_pcg::Pcg32;

use super::columns::{Bucket, Columns, row_buckets};
use super::entry::Entry;
use super::letters::letters;
use crate::algo::{binary_search_by, merge_sort_by, merge_sort_by_key};

/// The words that a puzzle can draw on, as letters: sorted, distinct, and in one list only.
#[derive(Default)]
pub struct Dictionary {
    /// Placed first, wherever they fit.
    pub preferred: Vec<CompactString>,
    pub others: Vec<CompactString>,
}

impl Dictionary {
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.preferred
            .iter()
            .chain(&self.others)
            .map(CompactString::as_str)
    }

    pub fn prefer(&mut self, word: &str) {
        let key = CompactString::from(letters(word));
        if let Ok(at) = binary_search_by(&self.others, |other| other.cmp(&key)) {
            self.others.remove(at);
        }
        if let Err(at) = binary_search_by(&self.preferred, |other| other.cmp(&key)) {
            self.preferred.insert(at, key);
        }
    }
}

/// Raw PCG32 words and our own arithmetic, because rand's ranges and shuffles change between versions.
struct Dice(Pcg32);

impl Dice {
    const PHRASES: u64 = 1;
    const WORDS: u64 = 2;

    fn new(seed: u64, stream: u64) -> Dice {
        Dice(Pcg32::new(seed, stream))
    }

    fn below(&mut self, bound: usize) -> usize {
        ((u64::from(self.0.next_u32()) * bound as u64) >> 32) as usize
    }
}

/// Which of `count` phrases a number gets. Numbers 1 to `count` deal each phrase once, and so on.
pub fn phrase_index(number: u64, count: usize) -> Option<usize> {
    let dealt = number.wrapping_sub(1);
    let place = dealt.checked_rem(count as u64)? as usize;
    let mut dice = Dice::new(dealt / count as u64, Dice::PHRASES);
    let mut deck: Vec<usize> = (0..count).collect();
    for next in 0..=place {
        deck.swap(next, next + dice.below(count - next));
    }
    Some(deck[place])
}

/// A word for each row, or `None` if the dictionary can't fill the phrase.
/// `entries_of` gives the fair entries that have some letters.
pub fn fill<E>(
    number: u64,
    phrase: &str,
    columns: Columns,
    dictionary: &Dictionary,
    mut entries_of: impl FnMut(&str) -> Result<Vec<Entry>, E>,
) -> Result<Option<Vec<Entry>>, E> {
    let buckets = row_buckets(phrase);
    let mut dice = Dice::new(number, Dice::WORDS);
    let mut preferred = Pile::new(&dictionary.preferred, columns, &buckets);
    let mut others = Pile::new(&dictionary.others, columns, &buckets);
    let mut rows = Vec::new();
    for bucket in buckets {
        let Some(word) = preferred
            .draw(bucket, &mut dice)
            .or_else(|| others.draw(bucket, &mut dice))
        else {
            return Ok(None);
        };
        let entries = merge_sort_by(entries_of(word)?, Entry::cmp);
        let Some(entry) = entries.get(dice.below(entries.len())) else {
            return Ok(None);
        };
        rows.push(entry.clone());
    }
    Ok(Some(rows))
}

/// The unused words that fit some row, sorted by bucket.
struct Pile<'a>(Vec<(Bucket, &'a str)>);

impl<'a> Pile<'a> {
    fn new(words: &'a [CompactString], columns: Columns, wanted: &[Bucket]) -> Self {
        let placed = words
            .iter()
            .filter_map(|word| Some((columns.bucket(word)?, word.as_str())));
        let useful = placed.filter(|(bucket, _)| wanted.contains(bucket));
        Pile(merge_sort_by_key(useful.collect(), |&(bucket, _)| bucket))
    }

    fn draw(&mut self, bucket: Bucket, dice: &mut Dice) -> Option<&'a str> {
        let first = binary_search_by(&self.0, |word| word.0.cmp(&bucket)).ok()?;
        let count = self.0[first..]
            .iter()
            .take_while(|word| word.0 == bucket)
            .count();
        Some(self.0.remove(first + dice.below(count)).1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_round_of_numbers_deals_every_phrase() {
        let dealt = (51..=100)
            .filter_map(|number| phrase_index(number, 50))
            .collect();
        assert_eq!(merge_sort_by(dealt, usize::cmp), Vec::from_iter(0..50));
        assert_eq!(phrase_index(7, 0), None);
    }
}
