//! The other words that a row of a saved sheet could take.

use std::rc::Rc;

use foldhash::{HashMap, HashSet};
use serde::Serialize;

use super::editing::OpenSheet;
use super::query::{Fillers, WordOptions};
use super::remarks::GridNotice;
use super::saved::store_if_any;
use super::vocabulary::spelled_as;
use crate::algo::{merge_sort_by, merge_sort_by_key};
use crate::answers::{Answer, Database, Notice, Result};
use crate::formats::sheet::SheetFile;
use crate::grid::lesson::may_reveal_answer;
use crate::grid::{Entry, Grade, letters};
use crate::import::{List, ListedWord, read_word_list};
use crate::store::Store;

pub struct Alternatives {
    /// From 1.
    pub row: usize,
    /// What a word must be like to fit.
    pub need: String,
    pub words: Vec<Alternative>,
}

#[derive(Default, Serialize)]
pub struct Alternative {
    #[serde(rename = "palabra")]
    pub word: String,
    #[serde(rename = "definicion")]
    pub clue: String,
    #[serde(skip)]
    pub is_in_lesson: bool,
    #[serde(skip)]
    pub grade: Option<Grade>,
}

/// Where words and clues come from, each by its letters.
pub(super) struct Choices {
    lesson: HashMap<String, Vec<ListedWord>>,
    /// The words of a grade, or of a list of fillers.
    fillers: HashMap<String, Vec<ListedWord>>,
    excluded: HashMap<String, Vec<ListedWord>>,
    store: Option<Rc<Store>>,
}

impl Choices {
    pub fn new(
        database: &Database,
        file: &SheetFile,
        options: &WordOptions,
    ) -> Result<Answer<Choices>> {
        let mut notices = Vec::new();
        let mut read = |list: Option<&List>| -> Result<Vec<ListedWord>> {
            let Some(list) = list else {
                return Ok(Vec::new());
            };
            let (words, caveats) = read_word_list(list)?;
            let about = |caveat| GridNotice::AboutList {
                list: list.name(),
                caveat,
            };
            notices.extend(caveats.into_iter().map(about).map(Notice::Grid));
            Ok(words)
        };
        let graded =
            |grade: Grade| Vec::from_iter(grade.words().map(|it| ListedWord::New(it.1.clone())));
        let fillers = match &options.fillers {
            Some(Fillers::Listed(list)) => read(Some(list))?,
            Some(Fillers::Graded(grade)) => graded(*grade),
            None => file.grade.map(graded).unwrap_or_default(),
        };
        let lesson = [read(options.list())?, file.lesson.clone()].concat();
        let excluded = read(options.excluded.as_ref())?;
        let store = store_if_any(database)?;
        if let Some(store) = &store {
            store.open_stock()?;
        }
        if store.is_none() {
            notices.push(Notice::Grid(GridNotice::NoDictionary));
        }
        let value = Choices {
            lesson: by_letters(lesson),
            fillers: by_letters(fillers),
            excluded: by_letters(excluded),
            store,
        };
        Ok(Answer { value, notices })
    }

    /// A word with the lesson's clue, or else the fillers', or else the dictionary's plainest.
    pub fn entry(&self, word: &str) -> Result<Option<Entry>> {
        let key = letters(word);
        let listed = [&self.lesson, &self.fillers].map(|words| words.get(&key));
        let own = listed
            .into_iter()
            .flatten()
            .flatten()
            .filter_map(ListedWord::fair_entry);
        let mut entries: Vec<Entry> = own.cloned().collect();
        if let Some(store) = &self.store {
            let stored = merge_sort_by(store.fair_entries(&key)?, Entry::cmp);
            entries.extend(merge_sort_by_key(stored, |it| {
                (may_reveal_answer(it), it.clue.len())
            }));
        }
        Ok(spelled_as(word, &entries).into_iter().next())
    }
}

fn by_letters(words: Vec<ListedWord>) -> HashMap<String, Vec<ListedWord>> {
    let mut found: HashMap<String, Vec<ListedWord>> = HashMap::default();
    for word in words {
        found.entry(letters(word.word())).or_default().push(word);
    }
    found
}

/// The lesson's words come first, then those of each grade, and among equals the shorter ones.
pub fn alternatives(
    database: &Database,
    open: &OpenSheet,
    options: &WordOptions,
    row: usize,
) -> Result<Answer<Alternatives>> {
    let slot = open.puzzle().slots()[open.row(row)?];
    let Answer {
        value: choices,
        notices,
    } = Choices::new(database, &open.file, options)?;
    let listed = choices.lesson.values().chain(choices.fillers.values());
    let mut words: Vec<&str> = listed.map(|same| same[0].word()).collect();
    let stored = match &choices.store {
        Some(store) if options.fillers.is_none() => store.usable_words()?,
        _ => Vec::new(),
    };
    words.extend(stored.iter().map(|word| word.as_str()));
    words.retain(|word| slot.indent_of(word).is_some());

    let mut passed_over = taken_words(open, &choices);
    let mut ranked = Vec::new();
    for word in words {
        let key = letters(word);
        if passed_over.insert(key.clone())
            && let Some(Entry { word, clue, .. }) = choices.entry(word)?
        {
            let (is_in_lesson, grade) = (choices.lesson.contains_key(&key), Grade::of(&key));
            let rank = (
                !is_in_lesson,
                grade.is_none(),
                grade,
                key.chars().count(),
                key,
            );
            ranked.push((
                rank,
                Alternative {
                    word,
                    clue,
                    is_in_lesson,
                    grade,
                },
            ));
        }
    }
    let ranked = merge_sort_by(ranked, |a, b| a.0.cmp(&b.0));
    let value = Alternatives {
        row,
        need: slot.need(),
        words: ranked.into_iter().map(|(_, word)| word).collect(),
    };
    Ok(Answer { value, notices })
}

/// The letters of the excluded words, the sheet's, and the other sheets' fillers, which a series must not repeat.
fn taken_words(open: &OpenSheet, choices: &Choices) -> HashSet<String> {
    let mut taken: HashSet<String> = choices.excluded.keys().cloned().collect();
    for (place, puzzle) in open.file.puzzles.iter().enumerate() {
        let words = puzzle.rows.iter().map(|row| letters(&row.entry.word));
        taken.extend(words.filter(|it| place == open.place || !choices.lesson.contains_key(it)));
    }
    taken
}
