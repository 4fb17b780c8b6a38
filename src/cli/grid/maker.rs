//! Puzzles from the stored words and the user's own.

use std::path::Path;

use anyhow::{Context, Result, bail};
use foldhash::{HashMap, HashSet};

use super::check::{lacking, would_work};
use crate::cli::output::warn;
use crate::grid::{
    Columns, Dictionary, Entry, Phrase, Puzzle, Supply, fill, letters, phrase_index,
};
use crate::import::{Preferred, read_preferred};
use crate::store::Store;
use crate::text::{listed, quoted};

pub struct Maker<'a> {
    store: &'a Store,
    fingerprint: String,
    dictionary: Dictionary,
    /// The words of `--preferir` as they were typed, if it was given.
    preferred: Option<Vec<String>>,
    /// Those that came with a clue, by their letters. They stand in for any stored entries.
    own_entries: HashMap<String, Vec<Entry>>,
}

impl<'a> Maker<'a> {
    pub fn new(store: &'a Store, prefer: Option<&Path>) -> Result<Self> {
        let fingerprint = store.open_stock()?;
        let dictionary = Dictionary {
            preferred: Vec::new(),
            others: store.usable_words()?,
        };
        let mut maker = Maker {
            store,
            fingerprint,
            dictionary,
            preferred: None,
            own_entries: HashMap::default(),
        };
        if let Some(path) = prefer {
            maker.preferred = Some(
                read_preferred(path)?
                    .into_iter()
                    .map(|line| maker.prefer(line))
                    .collect::<Result<_>>()?,
            );
        }
        Ok(maker)
    }

    /// Returns the word.
    fn prefer(&mut self, line: Preferred) -> Result<String> {
        let (word, fault) = match line {
            Preferred::New(entry) if entry.gives_itself_away() => (
                entry.word,
                Some("aparece en su propia definición; cámbiela"),
            ),
            Preferred::New(entry) => {
                self.own_entries
                    .entry(letters(&entry.word))
                    .or_default()
                    .push(entry.clone());
                (entry.word, None)
            }
            Preferred::Stored(word) if !self.store.fair_entries(&letters(&word))?.is_empty() => {
                (word, None)
            }
            Preferred::Stored(word) if self.store.has_word(&letters(&word))? => (
                word,
                Some("no tiene ninguna definición que sirva; escríbala como palabra|definición"),
            ),
            Preferred::Stored(word) => (
                word,
                Some("no está en el diccionario; escríbala como palabra|definición"),
            ),
        };
        match fault {
            Some(fault) => warn(&format!("{} {fault}", quoted(&word))),
            None => self.dictionary.prefer(&word),
        }
        Ok(word)
    }

    pub fn numbered_phrase(&self, number: u64) -> Result<Phrase> {
        match phrase_index(number, self.store.fillable_count()?) {
            Some(index) => self.store.fillable_phrase(index),
            None if self.store.phrase_count()? == 0 => {
                bail!(
                    "no hay frases; importe un fichero de frases (o «tool import --ejemplos»), o dé la suya con --frase"
                )
            }
            None => bail!(
                "ninguna frase se puede llenar con las palabras importadas; «tool grilla comprobar» dice qué falta"
            ),
        }
    }

    /// Without columns, it takes those that place the most preferred words.
    pub fn own_phrase(
        &self,
        text: String,
        author: String,
        columns: Option<Columns>,
    ) -> Result<Phrase> {
        let mut supply = Supply::new(self.dictionary.words());
        let chosen = match columns {
            Some(given) => Some(given),
            None if self.dictionary.preferred.is_empty() => supply.workable(&text).next(),
            None => {
                let mut preferred =
                    Supply::new(self.dictionary.preferred.iter().map(|word| word.as_str()));
                supply
                    .workable(&text)
                    .min_by_key(|&columns| preferred.empty_rows(&text, columns))
            }
        };
        let columns = chosen.unwrap_or_else(|| supply.closest(&text));
        let shortages = supply.shortages(&text, columns);
        if !shortages.is_empty() {
            let others: Vec<Columns> = supply.workable(&text).collect();
            let advice = would_work(&others);
            bail!(
                "la frase no se puede llenar en las columnas {columns}: {}. {advice}",
                lacking(&shortages, columns)
            );
        }
        Ok(Phrase {
            text,
            label: String::new(),
            author,
            columns: Some(columns),
        })
    }

    pub fn puzzle(&self, number: u64, phrase: Phrase) -> Result<Puzzle> {
        let Phrase {
            text,
            label,
            author,
            columns,
        } = phrase;
        let unfilled = "la frase no se puede llenar; «tool grilla comprobar» dice qué falta";
        let columns = columns.context(unfilled)?;
        let entries_of = |word: &str| {
            self.own_entries
                .get(word)
                .cloned()
                .map_or_else(|| self.store.fair_entries(word), Ok)
        };
        let rows = fill(number, &text, columns, &self.dictionary, entries_of)?.context(unfilled)?;
        Ok(Puzzle {
            number,
            phrase: text,
            author,
            label,
            columns,
            rows,
            fingerprint: self.fingerprint.clone(),
        })
    }

    /// The puzzles from a number on, passing over any whose phrase has already come up.
    pub fn series(&self, first: u64, count: u64) -> Result<Vec<Puzzle>> {
        let (mut puzzles, mut seen) = (Vec::new(), HashSet::default());
        // Any two rounds' worth of numbers include a whole round, which has every phrase.
        for number in
            (0..=2 * self.store.fillable_count()? as u64).map(|step| first.wrapping_add(step))
        {
            let phrase = self.numbered_phrase(number)?;
            if seen.insert(letters(&phrase.text)) {
                puzzles.push((number, phrase));
            }
            if puzzles.len() as u64 == count {
                return puzzles
                    .into_iter()
                    .map(|(number, phrase)| self.puzzle(number, phrase))
                    .collect();
            }
        }
        bail!(
            "se piden {count} grillas, pero las frases distintas que se pueden llenar son {}; pida menos o importe más",
            puzzles.len()
        )
    }

    /// Says which preferred words found no place, if any were asked for.
    pub fn report_unplaced(&self, puzzles: &[Puzzle]) -> Option<Vec<String>> {
        let mut settled: HashSet<String> = puzzles
            .iter()
            .flat_map(|puzzle| &puzzle.rows)
            .map(|row| letters(&row.word))
            .collect();
        let unplaced: Vec<String> = self
            .preferred
            .as_ref()?
            .iter()
            .filter(|word| settled.insert(letters(word)))
            .cloned()
            .collect();
        if !unplaced.is_empty() {
            warn(&format!("palabras sin colocar: {}", listed(&unplaced, "y")));
        }
        Some(unplaced)
    }
}
