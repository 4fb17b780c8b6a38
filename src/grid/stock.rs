use foldhash::HashMap;
use xxhash_rust::xxh3::Xxh3;

use super::columns::Columns;
use super::entry::Entry;
use super::letters::letters;
use super::phrase::Phrase;
use super::supply::Supply;
use crate::algo::merge_sort_by;

/// The words and phrases that puzzles may use, in an order that owes nothing to how they were imported.
pub struct Stock<Id> {
    /// Each fair entry, after its letters.
    pub entries: Vec<(String, Id)>,
    /// Each phrase that can be filled, with the columns that it is filled with.
    pub phrases: Vec<(Id, Columns)>,
    pub fingerprint: String,
}

/// An entry that sorts by its letters.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Word {
    letters: String,
    entry: Entry,
}

impl<Id: Copy> Stock<Id> {
    pub fn new(entries: Vec<(Id, Entry)>, phrases: Vec<(Id, Phrase)>) -> Self {
        let words = entries.into_iter().map(|(id, entry)| {
            let letters = letters(&entry.word);
            (id, Word { letters, entry })
        });
        let words = distinct(words.collect());
        let phrases = distinct(phrases);
        let entries = fair(&words);
        Stock {
            fingerprint: fingerprint(&words, &phrases),
            phrases: fillable(&phrases, &entries),
            entries,
        }
    }
}

/// Sorts the items, and keeps each once, with the first id that has it.
fn distinct<Id, T: Ord>(items: Vec<(Id, T)>) -> Vec<(Id, T)> {
    let mut sorted = merge_sort_by(items, |(_, a), (_, b)| a.cmp(b));
    sorted.dedup_by(|(_, a), (_, b)| a == b);
    sorted
}

fn fingerprint<Id>(words: &[(Id, Word)], phrases: &[(Id, Phrase)]) -> String {
    let mut hasher = Xxh3::new();
    for (_, Word { entry, .. }) in words {
        let syllables = entry.syllables.join("-");
        hasher.update(format!("{}\t{syllables}\t{}\n", entry.word, entry.clue).as_bytes());
    }
    for (_, phrase) in phrases {
        let Phrase {
            text,
            label,
            author,
            columns,
        } = phrase;
        let columns = columns.map(|own| own.to_string()).unwrap_or_default();
        hasher.update(format!("{text}\t{label}\t{author}\t{columns}\n").as_bytes());
    }
    // Half the hash is short enough to read out.
    format!("{:08x}", hasher.digest() >> 32)
}

/// Drops clues that hold their answer, and clues that several words share: nothing says whose
/// those are, and even between synonyms a right answer would be marked wrong.
fn fair<Id: Copy>(words: &[(Id, Word)]) -> Vec<(String, Id)> {
    let clues: Vec<String> = words
        .iter()
        .map(|(_, word)| word.entry.clue_key())
        .collect();
    // For each clue, the letters of its word, or `None` once it has had two.
    let mut sole_owner: HashMap<&str, Option<&str>> = HashMap::default();
    for (clue, (_, word)) in clues.iter().zip(words) {
        let owner = sole_owner.entry(clue).or_insert(Some(&word.letters));
        if *owner != Some(&word.letters) {
            *owner = None;
        }
    }
    let mut fair = Vec::new();
    for (clue, (id, word)) in clues.iter().zip(words) {
        if sole_owner[clue.as_str()].is_some() && !word.entry.gives_itself_away() {
            fair.push((word.letters.clone(), *id));
        }
    }
    fair
}

fn fillable<Id: Copy>(phrases: &[(Id, Phrase)], entries: &[(String, Id)]) -> Vec<(Id, Columns)> {
    let mut words: Vec<&str> = entries
        .iter()
        .map(|(letters, _)| letters.as_str())
        .collect();
    words.dedup();
    let mut supply = Supply::new(words);
    let mut fillable = Vec::new();
    for (id, phrase) in phrases {
        if let Some(columns) = supply.choose_columns(&phrase.text, phrase.columns, &[]) {
            fillable.push((*id, columns));
        }
    }
    fillable
}
