//! From a lesson's list and the fillers to the words and clues that its sheets may use.
//! The sheets' numbers depend on these rules.

use foldhash::{HashMap, HashSet};

use super::lists::{missing_word_fault, note_rivals, read_words};
use super::query::Fillers;
use super::remarks::{GridNotice, LessonError, WordFault};
use crate::answers::Result;
use crate::database::Snapshot;
use crate::grid::lesson::{may_reveal_answer, revealing_word};
use crate::grid::{Entry, Grade, letters, rivals, shown_letters};
use crate::import::ListedWord;
use crate::store::Store;

/// Entries by their letters.
type Glossary = HashMap<String, Vec<Entry>>;

/// Where the fillers come from, with any list read.
pub(super) enum FillerSource {
    Stored,
    Graded(Grade),
    Listed {
        name: String,
        words: Vec<ListedWord>,
    },
}

pub(super) struct Vocabulary {
    pub listed: Vec<Entry>,
    pub fillers: Vec<Entry>,
    /// The listed words that have no clue to go in with.
    pub unusable: Vec<String>,
}

impl FillerSource {
    pub fn read(snapshot: &mut Snapshot, fillers: Option<&Fillers>) -> Result<FillerSource> {
        Ok(match fillers {
            None => FillerSource::Stored,
            Some(Fillers::Graded(grade)) => FillerSource::Graded(*grade),
            Some(Fillers::Listed(list)) => FillerSource::Listed {
                name: list.name(),
                words: read_words(snapshot, Some(list))?,
            },
        })
    }

    pub fn grade(&self) -> Option<Grade> {
        match self {
            FillerSource::Graded(grade) => Some(*grade),
            _ => None,
        }
    }

    /// A grade brings its own clues: another dictionary's may be for adults, or for another sense.
    fn glossary(&self, snapshot: &mut Snapshot) -> Result<Glossary> {
        let entries = match self {
            FillerSource::Stored => discreet(snapshot.store.all_fair_entries()?),
            FillerSource::Graded(grade) => grade.words().map(|it| it.1.clone()).collect(),
            FillerSource::Listed { name, words } => listed_fillers(snapshot, name, words)?,
        };
        let mut glossary = Glossary::default();
        for entry in entries {
            glossary
                .entry(letters(&entry.word))
                .or_default()
                .push(entry);
        }
        Ok(glossary)
    }
}

impl Vocabulary {
    /// `excluded` has the letters of words, none of which is in `lines`.
    pub fn new(
        snapshot: &mut Snapshot,
        lines: &[ListedWord],
        excluded: &HashSet<String>,
        source: &FillerSource,
    ) -> Result<Vocabulary> {
        let mut fillers = source.glossary(snapshot)?;
        fillers.retain(|key, _| !excluded.contains(key));
        let mut listed = Vec::from_iter(lines.iter().filter_map(ListedWord::fair_entry).cloned());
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
            let fault = matches!(line, ListedWord::New(_)).then_some(WordFault::InItsOwnClue);
            let entries = borrowed_entries(&snapshot.store, &fillers, &word)?;
            if entries.is_empty() {
                let fault = fault.map_or_else(|| missing_word_fault(&snapshot.store, &key), Ok)?;
                unusable.push(word.clone());
                GridNotice::UnusableWord { word, fault }.note_in(snapshot);
            } else if let Some(fault) = fault {
                GridNotice::ClueReplaced { word, fault }.note_in(snapshot);
            }
            listed.extend(entries);
        }
        note_rivals(snapshot, &listed);
        Ok(Vocabulary {
            listed,
            // The fillers need no order, because the lexicon sorts them.
            fillers: fillers.into_values().flatten().collect(),
            unusable,
        })
    }
}

/// The entries whose clues have no word that looks like the answer.
fn discreet(mut entries: Vec<Entry>) -> Vec<Entry> {
    entries.retain(|entry| !may_reveal_answer(entry));
    entries
}

/// For a word that has no clue of its own: the fillers' entries, or else the dictionary's.
fn borrowed_entries(store: &Store, fillers: &Glossary, word: &str) -> Result<Vec<Entry>> {
    let key = letters(word);
    let mut entries = fillers.get(&key).cloned().unwrap_or_default();
    if !entries.iter().any(|entry| is_spelled(entry, word)) {
        entries.extend(discreet(store.fair_entries(&key)?));
    }
    Ok(spelled_as(word, &entries))
}

/// One of those entries, without reading all the fillers.
pub(super) fn borrowed_entry(
    store: &Store,
    grade: Option<Grade>,
    word: &str,
) -> Result<Option<Entry>> {
    let key = letters(word);
    let graded = Vec::from_iter(grade.and_then(|grade| grade.entry(&key)).cloned());
    let entries = borrowed_entries(store, &Glossary::from_iter([(key, graded)]), word)?;
    Ok(entries.into_iter().min())
}

fn listed_fillers(snapshot: &mut Snapshot, name: &str, words: &[ListedWord]) -> Result<Vec<Entry>> {
    let mut entries = Vec::from_iter(words.iter().filter_map(ListedWord::fair_entry).cloned());
    let mut seen: HashSet<String> = entries.iter().map(|it| letters(&it.word)).collect();
    let mut without_clue = Vec::new();
    for word in words.iter().map(ListedWord::word) {
        if seen.insert(letters(word)) {
            let stored = borrowed_entries(&snapshot.store, &Glossary::default(), word)?;
            without_clue.extend(stored.is_empty().then(|| word.to_owned()));
            entries.extend(stored);
        }
    }
    let list = name.to_owned();
    if entries.is_empty() {
        let example = without_clue.into_iter().next();
        return Err(LessonError::NoUsableWord { list, example }.into());
    }
    if !without_clue.is_empty() {
        let words = without_clue;
        GridNotice::FillersWithoutClue { list, words }.note_in(snapshot);
    }
    // Of the words that share a length and a clue, only the first is ever used.
    note_rivals(snapshot, &entries);
    let groups = rivals(&entries);
    let later: HashSet<String> = groups
        .iter()
        .flat_map(|it| &it[1..])
        .map(|it| letters(&it.word))
        .collect();
    entries.retain(|entry| !later.contains(&letters(&entry.word)));
    Ok(entries)
}

fn is_spelled(entry: &Entry, word: &str) -> bool {
    shown_letters(&entry.word).eq(shown_letters(word))
}

/// The entries with the word's own accents, if there are any: `papá` is not `papa`.
pub(super) fn spelled_as(word: &str, entries: &[Entry]) -> Vec<Entry> {
    let mut chosen = entries.to_vec();
    if entries.iter().any(|entry| is_spelled(entry, word)) {
        chosen.retain(|entry| is_spelled(entry, word));
    }
    chosen
}
