//! From a lesson's list and the dictionary to the words and clues that its sheets may use.
//! The sheets' numbers depend on these rules.

use foldhash::{HashMap, HashSet};

use super::lists::{missing_word_fault, note_rivals};
use super::remarks::{GridNotice, WordFault};
use crate::answers::Result;
use crate::database::Snapshot;
use crate::grid::lesson::{may_reveal_answer, revealing_word};
use crate::grid::{Entry, letters, shown_letters};
use crate::import::ListedWord;

pub(super) struct Vocabulary {
    pub listed: Vec<Entry>,
    pub fillers: Vec<Entry>,
    /// The listed words that have no clue to go in with.
    pub unusable: Vec<String>,
}

impl Vocabulary {
    /// `excluded` has the letters of words, none of which is in `lines`.
    pub fn new(
        snapshot: &mut Snapshot,
        lines: &[ListedWord],
        excluded: &HashSet<String>,
    ) -> Result<Vocabulary> {
        let mut stored: HashMap<String, Vec<Entry>> = HashMap::default();
        for entry in snapshot.store.all_fair_entries()? {
            let key = letters(&entry.word);
            if !excluded.contains(&key) && !may_reveal_answer(&entry) {
                stored.entry(key).or_default().push(entry);
            }
        }
        let mut listed = Vec::from_iter(lines.iter().filter_map(good_entry).cloned());
        let with_own_clue: HashSet<String> = listed.iter().map(|it| letters(&it.word)).collect();
        for entry in &listed {
            if let Some(kin) = revealing_word(entry) {
                let (word, kin) = (entry.word.clone(), kin.to_owned());
                GridNotice::SharedStem { word, kin }.note_in(snapshot);
            }
        }

        let mut unusable = Vec::new();
        for line in lines {
            let word = line.word().to_owned();
            let key = letters(&word);
            if with_own_clue.contains(&key) {
                continue;
            }
            let fault = match line {
                ListedWord::New(entry) => clue_fault(entry),
                ListedWord::Stored(_) => None,
            };
            if let Some(entries) = stored.get(&key) {
                listed.extend(spelled_as(&word, entries));
                if let Some(fault) = fault {
                    GridNotice::ClueReplaced { word, fault }.note_in(snapshot);
                }
            } else {
                let fault = fault.map_or_else(|| missing_word_fault(&snapshot.store, &key), Ok)?;
                unusable.push(word.clone());
                GridNotice::UnusableWord { word, fault }.note_in(snapshot);
            }
        }
        note_rivals(snapshot, &listed);
        Ok(Vocabulary {
            listed,
            // The fillers need no order, because the lexicon sorts them.
            fillers: stored.into_values().flatten().collect(),
            unusable,
        })
    }
}

fn good_entry(line: &ListedWord) -> Option<&Entry> {
    match line {
        ListedWord::New(entry) if clue_fault(entry).is_none() => Some(entry),
        _ => None,
    }
}

fn clue_fault(entry: &Entry) -> Option<WordFault> {
    entry.gives_itself_away().then_some(WordFault::InItsOwnClue)
}

/// The entries with the word's own accents, if there are any: `papá` is not `papa`.
fn spelled_as(word: &str, entries: &[Entry]) -> Vec<Entry> {
    let is_exact = |entry: &Entry| shown_letters(&entry.word).eq(shown_letters(word));
    let mut chosen = entries.to_vec();
    if entries.iter().any(is_exact) {
        chosen.retain(is_exact);
    }
    chosen
}
