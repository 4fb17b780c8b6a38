use foldhash::HashMap;
use xxhash_rust::xxh3::Xxh3;

use super::columns::{Columns, Supply};
use super::entry::Entry;
use super::letters::letters;
use super::phrase::Phrase;
use crate::algo::merge_sort_by;

/// The words and phrases that puzzles may use, in an order that owes nothing to how they were imported.
pub struct Stock<Id> {
    /// Each fair entry, after its letters.
    pub entries: Vec<(String, Id)>,
    /// Each phrase that can be filled, with the columns that it is filled with.
    pub phrases: Vec<(Id, Columns)>,
    pub fingerprint: String,
}

impl<Id: Copy> Stock<Id> {
    pub fn new(entries: Vec<(Id, Entry)>, phrases: Vec<(Id, Phrase)>) -> Self {
        let entries = distinct(
            entries
                .into_iter()
                .map(|(id, entry)| (id, (letters(&entry.word), entry)))
                .collect(),
        );
        let phrases = distinct(phrases);

        let mut hasher = Xxh3::new();
        for (
            _,
            (
                _,
                Entry {
                    word,
                    syllables,
                    clue,
                },
            ),
        ) in &entries
        {
            hasher.update(format!("{word}\t{}\t{clue}\n", syllables.join("-")).as_bytes());
        }
        for (
            _,
            Phrase {
                text,
                label,
                author,
                columns,
            },
        ) in &phrases
        {
            let columns = columns
                .map(|columns| columns.to_string())
                .unwrap_or_default();
            hasher.update(format!("{text}\t{label}\t{author}\t{columns}\n").as_bytes());
        }

        let entries = fair(entries);
        let mut words: Vec<&str> = entries
            .iter()
            .map(|(letters, _)| letters.as_str())
            .collect();
        words.dedup();
        let mut supply = Supply::new(words);
        let fillable = |(id, phrase): (Id, Phrase)| match phrase.columns {
            Some(own) => supply
                .shortages(&phrase.text, own)
                .is_empty()
                .then_some((id, own)),
            None => supply
                .workable(&phrase.text)
                .next()
                .map(|columns| (id, columns)),
        };
        let phrases = phrases.into_iter().filter_map(fillable).collect();
        Stock {
            entries,
            phrases,
            fingerprint: format!("{:08x}", hasher.digest() >> 32),
        }
    }
}

fn distinct<Id, T: Ord>(items: Vec<(Id, T)>) -> Vec<(Id, T)> {
    let mut sorted = merge_sort_by(items, |a, b| a.1.cmp(&b.1));
    sorted.dedup_by(|a, b| a.1 == b.1);
    sorted
}

/// Drops clues that hold their answer, and clues that several words share: nothing says whose
/// those are, and even between synonyms a right answer would be marked wrong.
fn fair<Id: Copy>(entries: Vec<(Id, (String, Entry))>) -> Vec<(String, Id)> {
    let clues: Vec<String> = entries
        .iter()
        .map(|(_, (_, entry))| entry.clue_key())
        .collect();
    let mut sole_owner: HashMap<&str, Option<&str>> = HashMap::default();
    for (clue, (_, (word, _))) in clues.iter().zip(&entries) {
        let owner = sole_owner.entry(clue).or_insert(Some(word));
        *owner = owner.filter(|owner| owner == word);
    }
    (clues.iter().zip(&entries))
        .filter(|(clue, (_, (_, entry)))| {
            sole_owner[clue.as_str()].is_some() && !entry.gives_itself_away()
        })
        .map(|(_, (id, (word, _)))| (word.clone(), *id))
        .collect()
}
