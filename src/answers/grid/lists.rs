//! What both generators do with a list of words.

use foldhash::HashSet;

use super::remarks::{GridNotice, WordFault};
use crate::answers::Result;
use crate::database::Snapshot;
use crate::formats::notes::Caveat;
use crate::grid::{Entry, Puzzle, letters, rivals};
use crate::import::{List, ListedWord, read_word_list};
use crate::store::Store;

/// No list is an empty one.
pub(super) fn read_words(snapshot: &mut Snapshot, list: Option<&List>) -> Result<Vec<ListedWord>> {
    let Some(list) = list else {
        return Ok(Vec::new());
    };
    let (words, caveats) = read_word_list(list)?;
    note_caveats(snapshot, list, caveats);
    Ok(words)
}

pub(super) fn note_caveats(snapshot: &mut Snapshot, list: &List, caveats: Vec<Caveat>) {
    for caveat in caveats {
        let list = list.name();
        GridNotice::AboutList { list, caveat }.note_in(snapshot);
    }
}

pub(super) fn note_rivals<'a>(
    snapshot: &mut Snapshot,
    entries: impl IntoIterator<Item = &'a Entry>,
) {
    for group in rivals(entries) {
        let words = group.iter().map(|entry| entry.word.clone()).collect();
        let clue = group[0].clue.clone();
        GridNotice::SharedClue { words, clue }.note_in(snapshot);
    }
}

/// Why the dictionary has no clue to give for some letters.
pub(super) fn missing_word_fault(store: &Store, letters: &str) -> Result<WordFault> {
    Ok(if store.has_word(letters)? {
        WordFault::NoFairClue
    } else {
        WordFault::NotStored
    })
}

/// The words that are in none of the puzzles.
pub(super) fn unplaced(words: &[ListedWord], puzzles: &[Puzzle]) -> Vec<String> {
    let rows = puzzles.iter().flat_map(|puzzle| &puzzle.rows);
    let mut accounted_for: HashSet<String> = rows.map(|row| letters(&row.entry.word)).collect();
    let mut unplaced = Vec::from_iter(words.iter().map(|it| it.word().to_owned()));
    unplaced.retain(|word| accounted_for.insert(letters(word)));
    unplaced
}

pub(super) fn note_unplaced(snapshot: &mut Snapshot, words: &[String]) {
    if !words.is_empty() {
        GridNotice::UnplacedWords(words.to_vec()).note_in(snapshot);
    }
}
