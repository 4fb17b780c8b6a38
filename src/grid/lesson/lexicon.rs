//! The words that a lesson's sheets draw on, and which of them fit each row.

use foldhash::{HashMap, HashSet};

use super::spacing::Spacing;
use crate::algo::{binary_search_by, merge_sort_by};
use crate::grid::columns::Bucket;
use crate::grid::{Columns, Entry, letters, rivals};

/// So many ways to choose among rivals are tried for each phrase.
const MOST_CHOICES: usize = 8;

pub struct Lexicon {
    /// The listed ones and then the fillers, each in the order of their letters.
    /// Elsewhere a word is its place here.
    pub(super) words: Vec<Word>,
    pub(super) listed_count: usize,
    /// The groups of listed words that share a length and a clue. A sheet takes one of each at most.
    rivals: Vec<Vec<usize>>,
    /// One for each spacing, best first.
    indexes: Vec<Index>,
}

pub(super) struct Word {
    pub letters: Vec<char>,
    /// Sorted, and never empty.
    pub entries: Vec<Entry>,
}

/// The words that can fall in each bucket, rising.
pub(super) struct Index {
    pub spacing: Spacing,
    all: HashMap<Bucket, Vec<usize>>,
    listed: HashMap<Bucket, Vec<usize>>,
}

/// A spacing, and the listed words that stay out for their rivals' sake.
#[derive(Clone)]
pub(super) struct Choice<'a> {
    pub index: &'a Index,
    barred: HashSet<usize>,
}

impl Lexicon {
    /// `fillers` go in the rows that no listed word can take.
    pub fn new(listed: Vec<Entry>, fillers: Vec<Entry>, columns: Option<Columns>) -> Lexicon {
        let mut words = grouped(listed);
        let place_of = |entry: &&Entry| {
            let key = Vec::from_iter(letters(&entry.word).chars());
            binary_search_by(&words, |word| word.letters.cmp(&key)).ok()
        };
        let groups = rivals(words.iter().flat_map(|word| &word.entries));
        let rivals = groups
            .iter()
            .map(|group| group.iter().filter_map(place_of).collect())
            .collect();
        let listed_count = words.len();
        let mut fillers = grouped(fillers);
        let taken: HashSet<&Vec<char>> = words.iter().map(|word| &word.letters).collect();
        fillers.retain(|word| !taken.contains(&word.letters));
        words.extend(fillers);

        let index = |spacing| Index {
            spacing,
            all: by_bucket(&words, spacing),
            listed: by_bucket(&words[..listed_count], spacing),
        };
        Lexicon {
            indexes: Vec::from_iter(Spacing::candidates(columns).into_iter().map(index)),
            words,
            listed_count,
            rivals,
        }
    }

    /// The ways to fill some rows with no two rivals: each spacing, with each choice among those that fit.
    pub(super) fn choices(&self, rows: &[Bucket]) -> Vec<Choice<'_>> {
        let mut choices = Vec::new();
        for index in &self.indexes {
            let groups = self.fitting_rivals(index, rows);
            let turns = groups.iter().map(Vec::len).max().unwrap_or(1);
            for turn in 0..turns.min(MOST_CHOICES) {
                let mut barred = HashSet::default();
                for group in &groups {
                    let kept = group[turn % group.len()];
                    barred.extend(group.iter().filter(|&&word| word != kept));
                }
                choices.push(Choice { index, barred });
            }
        }
        choices
    }

    fn fitting_rivals(&self, index: &Index, rows: &[Bucket]) -> Vec<Vec<usize>> {
        let mut groups = self.rivals.clone();
        if !groups.is_empty() {
            let fitting: HashSet<usize> = index.listed_options(rows).concat().into_iter().collect();
            groups
                .iter_mut()
                .for_each(|it| it.retain(|word| fitting.contains(word)));
            groups.retain(|group| group.len() > 1);
        }
        groups
    }
}

impl Choice<'_> {
    pub fn allows(&self, word: usize) -> bool {
        !self.barred.contains(&word)
    }
}

impl Index {
    /// For each row, the words that fit it.
    pub fn options(&self, rows: &[Bucket]) -> Vec<&[usize]> {
        look_up(&self.all, rows)
    }

    pub fn listed_options(&self, rows: &[Bucket]) -> Vec<&[usize]> {
        look_up(&self.listed, rows)
    }
}

fn look_up<'a>(words: &'a HashMap<Bucket, Vec<usize>>, rows: &[Bucket]) -> Vec<&'a [usize]> {
    let fitting = |bucket| words.get(bucket).map_or(&[][..], Vec::as_slice);
    rows.iter().map(fitting).collect()
}

fn grouped(entries: Vec<Entry>) -> Vec<Word> {
    let keyed = |entry: Entry| (Vec::from_iter(letters(&entry.word).chars()), entry);
    let mut sorted = merge_sort_by(entries.into_iter().map(keyed).collect(), Ord::cmp);
    sorted.dedup();
    let mut words: Vec<Word> = Vec::new();
    for (letters, entry) in sorted {
        match words.last_mut() {
            Some(word) if word.letters == letters => word.entries.push(entry),
            _ => words.push(Word {
                letters,
                entries: vec![entry],
            }),
        }
    }
    words
}

fn by_bucket(words: &[Word], spacing: Spacing) -> HashMap<Bucket, Vec<usize>> {
    let mut buckets: HashMap<Bucket, Vec<usize>> = HashMap::default();
    for (place, word) in words.iter().enumerate() {
        for bucket in spacing.buckets(&word.letters) {
            let fitting = buckets.entry(bucket).or_default();
            if fitting.last() != Some(&place) {
                fitting.push(place);
            }
        }
    }
    buckets
}
