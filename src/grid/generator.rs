//! From a number to a puzzle. Every step here is promised for good: a change in what is drawn,
//! or in which order, is a new generator and must be asked for by name.

use compact_str::CompactString;

use super::columns::{Bucket, Columns, row_buckets};
use super::entry::Entry;
use super::letters::letters;
use super::rng::PuzzleRng;
use crate::algo::{binary_search_by, merge_sort_by, merge_sort_by_key};

/// The words that a puzzle can draw on, as letters: sorted, distinct, and in one list only.
#[derive(Clone, Default)]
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

    /// Stops preferring some letters. Those of a stored word go back among the others.
    pub fn set_aside(&mut self, key: &str, is_stored: bool) {
        self.preferred.retain(|word| word != key);
        if is_stored && let Err(at) = binary_search_by(&self.others, |it| it.as_str().cmp(key)) {
            self.others.insert(at, key.into());
        }
    }
}

/// Which of `count` phrases a number gets. Numbers 1 to `count` deal each phrase once, and so on.
pub fn phrase_index(number: u64, count: usize) -> Option<usize> {
    let dealt = number.wrapping_sub(1);
    let place = dealt.checked_rem(count as u64)? as usize;
    let round = dealt / count as u64;
    let mut rng = PuzzleRng::new(round, PuzzleRng::PHRASES);
    let mut deck: Vec<usize> = (0..count).collect();
    for next in 0..=place {
        let drawn = next + rng.below(count - next);
        deck.swap(next, drawn);
    }
    Some(deck[place])
}

/// The numbers from `first` on, each with its phrase out of `count`, until every phrase has come up.
pub fn deal(first: u64, count: usize) -> impl Iterator<Item = (u64, usize)> {
    // Any two rounds' worth of numbers include a whole round, which has every phrase.
    let numbers = (0..=2 * count as u64).map(move |step| first.wrapping_add(step));
    let mut is_dealt = vec![false; count];
    numbers
        .filter_map(move |number| Some((number, phrase_index(number, count)?)))
        .filter(move |&(_, index)| !std::mem::replace(&mut is_dealt[index], true))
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
    let mut rng = PuzzleRng::new(number, PuzzleRng::WORDS);
    let mut preferred = Pile::new(&dictionary.preferred, columns, &buckets);
    let mut others = Pile::new(&dictionary.others, columns, &buckets);
    let mut rows = Vec::new();
    for bucket in buckets {
        let drawn = preferred
            .draw(bucket, &mut rng)
            .or_else(|| others.draw(bucket, &mut rng));
        let Some(word) = drawn else {
            return Ok(None);
        };
        let entries = merge_sort_by(entries_of(word)?, Entry::cmp);
        let chosen = rng.below(entries.len());
        let Some(entry) = entries.get(chosen) else {
            return Ok(None);
        };
        rows.push(entry.clone());
    }
    Ok(Some(rows))
}

/// The unused words that fit some row, sorted by bucket.
struct Pile<'a> {
    words: Vec<Word<'a>>,
}

struct Word<'a> {
    bucket: Bucket,
    letters: &'a str,
}

impl<'a> Pile<'a> {
    fn new(words: &'a [CompactString], columns: Columns, wanted: &[Bucket]) -> Self {
        let mut useful = Vec::new();
        for letters in words {
            if let Some(bucket) = columns.bucket(letters)
                && wanted.contains(&bucket)
            {
                useful.push(Word { bucket, letters });
            }
        }
        Pile {
            words: merge_sort_by_key(useful, |word| word.bucket),
        }
    }

    fn draw(&mut self, bucket: Bucket, rng: &mut PuzzleRng) -> Option<&'a str> {
        let first = binary_search_by(&self.words, |word| word.bucket.cmp(&bucket)).ok()?;
        let fitting = self.words[first..]
            .iter()
            .take_while(|word| word.bucket == bucket);
        let drawn = first + rng.below(fitting.count());
        Some(self.words.remove(drawn).letters)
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
