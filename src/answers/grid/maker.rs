//! Puzzles from the stored words and the user's own.

use std::borrow::Cow;
use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use super::lists::{missing_word_fault, note_rivals, read_words};
use super::query::WordOptions;
use super::remarks::{GridNotice, WordFault, check_size};
use crate::answers::{Error, Result};
use crate::database::Snapshot;
use crate::grid::lesson::RowRange;
use crate::grid::{
    Columns, Dictionary, Entry, Handout, Phrase, Puzzle, Row, Supply, deal, fill, letters,
    phrase_index, rivals,
};
use crate::import::ListedWord;
use crate::store::Store;

pub(super) struct Maker {
    store: Rc<Store>,
    fingerprint: String,
    dictionary: Dictionary,
    rows: Option<RowRange>,
    pub preferred: Vec<ListedWord>,
    /// The words that came with a clue, by their letters. They stand in for any stored entries.
    own_entries: HashMap<String, Vec<Entry>>,
}

/// The phrases that numbers are dealt from.
pub(super) enum Deck<'a> {
    All { store: &'a Store, count: usize },
    OfSize(Vec<Phrase>),
}

impl Deck<'_> {
    fn len(&self) -> usize {
        match self {
            Deck::All { count, .. } => *count,
            Deck::OfSize(phrases) => phrases.len(),
        }
    }

    fn at(&self, index: usize) -> Result<Phrase> {
        match self {
            Deck::All { store, .. } => Ok(store.fillable_phrase(index)?),
            Deck::OfSize(phrases) => Ok(phrases[index].clone()),
        }
    }

    pub fn phrase(&self, number: u64) -> Result<Phrase> {
        self.at(phrase_index(number, self.len()).ok_or(Error::NoFillablePhrase)?)
    }
}

impl Maker {
    pub fn new(snapshot: &mut Snapshot, options: &WordOptions) -> Result<Maker> {
        let store = Rc::clone(&snapshot.store);
        let mut maker = Maker {
            fingerprint: store.open_stock()?,
            dictionary: Dictionary {
                preferred: Vec::new(),
                others: store.usable_words()?,
            },
            rows: options.rows,
            preferred: Vec::new(),
            own_entries: HashMap::default(),
            store,
        };
        for line in read_words(snapshot, options.preferred.as_ref())? {
            let word = line.word().to_owned();
            match maker.fault(&line)? {
                None => maker.prefer(line.clone()),
                Some(fault) => GridNotice::UnusableWord { word, fault }.note_in(snapshot),
            }
            maker.preferred.push(line);
        }
        note_rivals(snapshot, maker.own_entries.values().flatten());
        Ok(maker)
    }

    fn fault(&self, line: &ListedWord) -> Result<Option<WordFault>> {
        let key = letters(line.word());
        Ok(match line {
            ListedWord::New(entry) => entry.gives_itself_away().then_some(WordFault::InItsOwnClue),
            ListedWord::Stored(_) if !self.store.fair_entries(&key)?.is_empty() => None,
            ListedWord::Stored(_) => Some(missing_word_fault(&self.store, &key)?),
        })
    }

    fn prefer(&mut self, line: ListedWord) {
        self.dictionary.prefer(line.word());
        if let ListedWord::New(entry) = line {
            let entries = self.own_entries.entry(letters(&entry.word)).or_default();
            entries.push(entry);
        }
    }

    pub fn deck(&self) -> Result<Deck<'_>> {
        let (store, count) = (&*self.store, self.store.fillable_count()?);
        match (count, self.rows) {
            (0, _) if store.phrase_count()? == 0 => Err(Error::NoPhrases),
            (0, _) => Err(Error::NoFillablePhrase),
            (_, None) => Ok(Deck::All { store, count }),
            (_, Some(size)) => {
                let mut phrases = store.fillable_phrases()?;
                check_size(self.rows, &Vec::from_iter(&phrases))?;
                phrases.retain(|phrase| size.takes(phrase));
                Ok(Deck::OfSize(phrases))
            }
        }
    }

    /// The given columns, or else those that place the most preferred words.
    pub fn columns_for(&self, text: &str, given: Option<Columns>) -> Result<Columns> {
        let mut supply = Supply::new(self.dictionary.words());
        let chosen = supply.choose_columns(text, given, &self.dictionary.preferred);
        chosen.ok_or_else(|| Error::UnfillablePhrase(supply.why_unfillable(text, given)))
    }

    pub fn puzzle(&self, number: u64, phrase: Phrase) -> Result<Puzzle> {
        let columns = phrase.columns.ok_or(Error::LostWords)?;
        let rows = self.rows(number, &phrase.text, columns)?.into_iter();
        Ok(Puzzle {
            number,
            version: None,
            is_indented: false,
            phrase: phrase.text,
            author: phrase.author,
            label: phrase.label,
            columns,
            rows: rows.map(|entry| Row { entry, indent: 0 }).collect(),
            fingerprint: self.fingerprint.clone(),
            lesson: None,
            handout: Handout::default(),
        })
    }

    /// Where two listed words with one clue and one length come up, one is set aside and all is drawn again.
    fn rows(&self, number: u64, phrase: &str, columns: Columns) -> Result<Vec<Entry>> {
        let mut dictionary = Cow::Borrowed(&self.dictionary);
        let mut set_aside = HashSet::<String>::default();
        loop {
            let entries_of = |word: &str| match self.own_entries.get(word) {
                Some(own) if !set_aside.contains(word) => Ok(own.clone()),
                _ => self.store.fair_entries(word),
            };
            let Some(rows) = fill(number, phrase, columns, &dictionary, entries_of)? else {
                if set_aside.is_empty() {
                    return Err(Error::LostWords);
                }
                let lack = Supply::new(dictionary.words()).why_unfillable(phrase, Some(columns));
                return Err(Error::UnfillablePhrase(lack));
            };
            let is_own =
                |key: &String| self.own_entries.contains_key(key) && !set_aside.contains(key);
            let in_conflict = rivals(&rows)
                .concat()
                .into_iter()
                .map(|it| letters(&it.word));
            let Some(key) = in_conflict.rev().find(is_own) else {
                return Ok(rows);
            };
            let is_stored = !self.store.fair_entries(&key)?.is_empty();
            dictionary.to_mut().set_aside(&key, is_stored);
            set_aside.insert(key);
        }
    }

    /// The puzzles from a number on, passing over any whose phrase has already come up.
    pub fn series(&self, first: u64, count: u64) -> Result<Vec<Puzzle>> {
        let mut chosen = Vec::new();
        let mut seen = HashSet::default();
        let deck = self.deck()?;
        for (number, index) in deal(first, deck.len()) {
            let phrase = deck.at(index)?;
            if seen.insert(letters(&phrase.text)) {
                chosen.push((number, phrase));
            }
            if chosen.len() as u64 == count {
                return chosen
                    .into_iter()
                    .map(|(number, phrase)| self.puzzle(number, phrase))
                    .collect();
            }
        }
        Err(Error::TooFewPhrases {
            asked: count,
            available: chosen.len(),
        })
    }
}
