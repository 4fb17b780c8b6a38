//! Puzzles from the stored words and the user's own.

use std::path::Path;
use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use crate::answers::database::Inquiry;
use crate::answers::notice::WordFault;
use crate::answers::{Error, Notice, Result};
use crate::grid::{
    Columns, Dictionary, Entry, Phrase, Puzzle, Supply, fill, letters, phrase_index,
};
use crate::import::{Preferred, read_preferred};
use crate::store::Store;

pub(super) struct Maker {
    store: Rc<Store>,
    fingerprint: String,
    dictionary: Dictionary,
    /// As they were typed.
    preferred_words: Vec<String>,
    /// Those that came with a clue, by their letters. They stand in for any stored entries.
    own_entries: HashMap<String, Vec<Entry>>,
}

impl Maker {
    /// `preferred` is a list of words to place wherever they fit.
    pub fn new(inquiry: &mut Inquiry, preferred: Option<&Path>) -> Result<Maker> {
        let store = Rc::clone(&inquiry.store);
        let mut maker = Maker {
            fingerprint: store.open_stock()?,
            dictionary: Dictionary {
                preferred: Vec::new(),
                others: store.usable_words()?,
            },
            preferred_words: Vec::new(),
            own_entries: HashMap::default(),
            store,
        };
        let lines = preferred.map(read_preferred).transpose()?;
        for line in lines.unwrap_or_default() {
            let word = line.word().to_owned();
            match maker.fault(&line)? {
                None => maker.prefer(line),
                Some(fault) => inquiry.note(Notice::UnusableWord {
                    word: word.clone(),
                    fault,
                }),
            }
            maker.preferred_words.push(word);
        }
        Ok(maker)
    }

    fn fault(&self, line: &Preferred) -> Result<Option<WordFault>> {
        let key = letters(line.word());
        Ok(match line {
            Preferred::New(entry) => entry.gives_itself_away().then_some(WordFault::InItsOwnClue),
            Preferred::Stored(_) if !self.store.fair_entries(&key)?.is_empty() => None,
            Preferred::Stored(_) if self.store.has_word(&key)? => Some(WordFault::NoFairClue),
            Preferred::Stored(_) => Some(WordFault::NotStored),
        })
    }

    fn prefer(&mut self, line: Preferred) {
        self.dictionary.prefer(line.word());
        if let Preferred::New(entry) = line {
            let entries = self.own_entries.entry(letters(&entry.word)).or_default();
            entries.push(entry);
        }
    }

    pub fn numbered_phrase(&self, number: u64) -> Result<Phrase> {
        match phrase_index(number, self.store.fillable_count()?) {
            Some(index) => Ok(self.store.fillable_phrase(index)?),
            None if self.store.phrase_count()? == 0 => Err(Error::NoPhrases),
            None => Err(Error::NoFillablePhrase),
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
        let entries_of = |word: &str| match self.own_entries.get(word) {
            Some(own) => Ok(own.clone()),
            None => self.store.fair_entries(word),
        };
        let rows = fill(number, &phrase.text, columns, &self.dictionary, entries_of)?;
        Ok(Puzzle {
            number,
            phrase: phrase.text,
            author: phrase.author,
            label: phrase.label,
            columns,
            rows: rows.ok_or(Error::LostWords)?,
            fingerprint: self.fingerprint.clone(),
        })
    }

    /// The puzzles from a number on, passing over any whose phrase has already come up.
    pub fn series(&self, first: u64, count: u64) -> Result<Vec<Puzzle>> {
        let mut chosen = Vec::new();
        let mut seen = HashSet::default();
        // Any two rounds' worth of numbers include a whole round, which has every phrase.
        for step in 0..=2 * self.store.fillable_count()? as u64 {
            let number = first.wrapping_add(step);
            let phrase = self.numbered_phrase(number)?;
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

    /// The preferred words that found no place, which the inquiry also notes.
    pub fn unplaced(&self, inquiry: &mut Inquiry, puzzles: &[Puzzle]) -> Vec<String> {
        let rows = puzzles.iter().flat_map(|puzzle| &puzzle.rows);
        let mut accounted_for: HashSet<String> = rows.map(|row| letters(&row.word)).collect();
        let mut unplaced = self.preferred_words.clone();
        unplaced.retain(|word| accounted_for.insert(letters(word)));
        if !unplaced.is_empty() {
            inquiry.note(Notice::UnplacedWords(unplaced.clone()));
        }
        unplaced
    }
}
