//! Sheets from a lesson's own words.

use foldhash::HashSet;
use xxhash_rust::xxh3::xxh3_64;

use super::lists::{note_caveats, read_words};
use super::query::{LessonQuery, OwnPhrase};
use super::remarks::{GridNotice, LessonError, PhraseFault};
use super::vocabulary::Vocabulary;
use crate::algo::merge_sort_by;
use crate::answers::{Error, Result};
use crate::database::Snapshot;
use crate::grid::lesson::{Lexicon, RowRange, Series, lacking_patterns};
use crate::grid::{Columns, Handout, LessonShare, Phrase, Puzzle, letters};
use crate::import::{ListedWord, read_phrase_list};

/// Making a sheet means making all those before it, and a single phrase would give sheets without end.
const MOST_SHEETS_OF_A_PHRASE: u64 = 1000;

/// A query with its lists read.
pub(super) struct Lesson {
    name: String,
    /// The listed words, without the excluded ones.
    words: Vec<ListedWord>,
    /// Their letters.
    excluded: HashSet<String>,
    phrases: Phrases,
    rows: Option<RowRange>,
    columns: Option<Columns>,
}

enum Phrases {
    Stored,
    Listed { name: String, phrases: Vec<Phrase> },
    One(Phrase),
}

impl Lesson {
    pub fn read(
        snapshot: &mut Snapshot,
        query: &LessonQuery,
        own_phrase: Option<&OwnPhrase>,
    ) -> Result<Lesson> {
        let mut words = read_words(snapshot, Some(&query.vocabulary))?;
        let excluded = read_words(snapshot, query.excluded.as_ref())?;
        let excluded: HashSet<String> = excluded.iter().map(|it| letters(it.word())).collect();
        words.retain(|listed| !excluded.contains(&letters(listed.word())));
        let phrases = match (own_phrase, &query.phrases) {
            (Some(own), _) => Phrases::One(own.phrase()),
            (None, Some(list)) => {
                let (phrases, caveats) = read_phrase_list(list)?;
                note_caveats(snapshot, list, caveats);
                let name = list.name();
                Phrases::Listed { name, phrases }
            }
            (None, None) => Phrases::Stored,
        };
        Ok(Lesson {
            name: query.vocabulary.name(),
            words,
            excluded,
            phrases,
            rows: query.rows,
            columns: own_phrase.and_then(|own| own.columns).or(query.columns),
        })
    }

    /// The words as they were typed.
    pub fn listed_words(&self) -> Vec<String> {
        self.words.iter().map(|it| it.word().to_owned()).collect()
    }

    /// A hash of all that decides the sheets besides the dictionary, in whatever order it was listed.
    pub fn fingerprint(&self) -> String {
        let mut facts = Vec::new();
        for listed in &self.words {
            facts.push(match listed {
                ListedWord::Stored(word) => format!("+{word}"),
                ListedWord::New(it) => {
                    format!("+{}\t{}\t{}", it.word, it.syllables.join("-"), it.clue)
                }
            });
        }
        facts.extend(self.excluded.iter().map(|word| format!("-{word}")));
        let phrases = match &self.phrases {
            Phrases::Stored => &[][..],
            Phrases::Listed { phrases, .. } => phrases,
            Phrases::One(phrase) => std::slice::from_ref(phrase),
        };
        facts.extend(
            phrases
                .iter()
                .map(|it| format!("«{}\t{}", it.text, it.label)),
        );
        facts.extend(self.rows.map(|rows| format!("filas {rows}")));
        facts.extend(self.columns.map(|columns| format!("columnas {columns}")));
        let mut facts = merge_sort_by(facts, Ord::cmp);
        facts.dedup();
        format!("{:08x}", xxh3_64(facts.join("\n").as_bytes()) >> 32)
    }

    /// `count` sheets, from number `first` or else from the start.
    pub fn puzzles(
        &self,
        snapshot: &mut Snapshot,
        first: Option<u64>,
        count: u64,
    ) -> Result<Vec<Puzzle>> {
        let dictionary = snapshot.store.open_stock()?;
        let lexicon = self.lexicon(snapshot)?;
        let stored;
        let series = match &self.phrases {
            Phrases::One(phrase) => self.series_of_one(&lexicon, phrase)?,
            Phrases::Listed { phrases, .. } => self.series(snapshot, &lexicon, phrases)?,
            Phrases::Stored => {
                stored = Vec::from_iter(snapshot.store.phrases()?.into_iter().map(|(_, it)| it));
                self.series(snapshot, &lexicon, &stored)?
            }
        };

        let first = first.unwrap_or(1);
        let end = first.saturating_add(count.saturating_sub(1));
        let last = match self.phrases {
            Phrases::One(_) => MOST_SHEETS_OF_A_PHRASE,
            _ => series.phrases().len() as u64,
        };
        if let Some(asked) = [first, end].into_iter().find(|it| !(1..=last).contains(it)) {
            return Err(LessonError::NoSuchSheet { asked, last }.into());
        }
        let fingerprint = self.fingerprint();
        let puzzles = series.sheets(first, end).into_iter().map(|sheet| Puzzle {
            number: sheet.number,
            phrase: sheet.phrase.text.clone(),
            author: sheet.phrase.author.clone(),
            label: sheet.phrase.label.clone(),
            columns: sheet.columns,
            rows: sheet.rows,
            fingerprint: dictionary.clone(),
            lesson: Some(LessonShare {
                fingerprint: fingerprint.clone(),
                rows: sheet.listed_rows,
            }),
            handout: Handout::default(),
        });
        Ok(puzzles.collect())
    }

    fn lexicon(&self, snapshot: &mut Snapshot) -> Result<Lexicon> {
        let vocabulary = Vocabulary::new(snapshot, &self.words, &self.excluded)?;
        if vocabulary.listed.is_empty() {
            let list = self.name.clone();
            let example = vocabulary.unusable.into_iter().next();
            return Err(LessonError::NoUsableWord { list, example }.into());
        }
        Ok(Lexicon::new(
            vocabulary.listed,
            vocabulary.fillers,
            self.columns,
        ))
    }

    fn series_of_one<'a>(&self, lexicon: &'a Lexicon, phrase: &'a Phrase) -> Result<Series<'a>> {
        self.check_size(&[phrase])?;
        let series = Series::repeating(lexicon, phrase);
        if series.phrases().len() == 0 {
            return Err(Error::from(LessonError::UnfillablePhrase {
                patterns: lacking_patterns(lexicon, phrase),
                has_columns: self.columns.is_some(),
            }));
        }
        Ok(series)
    }

    fn series<'a>(
        &self,
        snapshot: &mut Snapshot,
        lexicon: &'a Lexicon,
        phrases: &'a [Phrase],
    ) -> Result<Series<'a>> {
        let whole: Vec<&Phrase> = phrases.iter().filter(|it| !it.is_part()).collect();
        let Some(any_size) = RowRange::spanning(whole.iter().copied()) else {
            return Err(match &self.phrases {
                Phrases::Listed { name, .. } => {
                    LessonError::NoUsablePhrase { list: name.clone() }.into()
                }
                _ => Error::NoPhrases,
            });
        };
        self.check_size(&whole)?;
        let of_size = |size: RowRange| {
            Series::new(lexicon, whole.iter().copied().filter(|it| size.takes(it)))
        };
        let mut size = self.rows.unwrap_or(RowRange::USUAL);
        let mut series = of_size(size);
        if series.phrases().len() == 0 && self.rows.is_none() {
            size = any_size;
            series = of_size(size);
            GridNotice::UnusualSize(size).note_in(snapshot);
        }
        if series.phrases().len() == 0 {
            let has_columns = self.columns.is_some();
            return Err(LessonError::NoFillablePhrase { has_columns }.into());
        }
        if matches!(self.phrases, Phrases::Listed { .. }) {
            note_unused(snapshot, phrases, &series, size);
        }
        Ok(series)
    }

    /// Fails if a size was asked for that none of the phrases has.
    fn check_size(&self, phrases: &[&Phrase]) -> Result<(), LessonError> {
        match (self.rows, RowRange::spanning(phrases.iter().copied())) {
            (Some(asked), Some(found)) if !phrases.iter().any(|it| asked.takes(it)) => {
                Err(LessonError::NoPhraseOfSize { asked, found })
            }
            _ => Ok(()),
        }
    }
}

fn note_unused(snapshot: &mut Snapshot, phrases: &[Phrase], series: &Series, size: RowRange) {
    let used: HashSet<String> = series.phrases().map(|it| letters(&it.text)).collect();
    let fault_of = |phrase: &Phrase| match phrase {
        _ if used.contains(&letters(&phrase.text)) => None,
        _ if phrase.is_part() => Some(PhraseFault::IsPart),
        _ if !size.takes(phrase) => Some(PhraseFault::NotOfSize(size)),
        _ => Some(PhraseFault::Unfillable),
    };
    let faults = [
        PhraseFault::IsPart,
        PhraseFault::NotOfSize(size),
        PhraseFault::Unfillable,
    ];
    for fault in faults {
        let with_fault = phrases.iter().filter(|it| fault_of(it) == Some(fault));
        let phrases: Vec<String> = with_fault.map(|it| it.text.clone()).collect();
        if !phrases.is_empty() {
            GridNotice::UnusedPhrases { phrases, fault }.note_in(snapshot);
        }
    }
}
