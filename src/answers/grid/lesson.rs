//! Sheets whose rows are indented: around a lesson's words, with chosen fillers, or planned together.

use foldhash::HashSet;
use xxhash_rust::xxh3::xxh3_64;

use super::lists::{note_caveats, read_words};
use super::query::{OwnPhrase, WordOptions, random_number};
use super::remarks::{GridNotice, LessonError, PhraseFault, check_size};
use super::vocabulary::{FillerSource, Vocabulary};
use crate::algo::merge_sort_by;
use crate::answers::{Error, Result};
use crate::database::Snapshot;
use crate::formats::sheet::SheetFile;
use crate::grid::lesson::{Lexicon, Plan, Planner, RowRange, Series, Sheet, lacking_patterns};
use crate::grid::{Columns, Handout, LessonShare, Phrase, Puzzle, deal, letters};
use crate::import::{ListedWord, read_phrase_list};

/// Making a sheet means making all those before it, and a single phrase would give sheets without end.
const MOST_SHEETS_OF_A_PHRASE: u64 = 1000;

/// A query with its lists read.
pub(super) struct Lesson {
    /// `None` if there is no list, and so every word is a filler.
    name: Option<String>,
    /// The listed words, without the excluded ones.
    words: Vec<ListedWord>,
    /// Their letters.
    excluded: HashSet<String>,
    fillers: FillerSource,
    plan: Plan,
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
        query: &WordOptions,
        own_phrase: Option<&OwnPhrase>,
        plan: Plan,
    ) -> Result<Lesson> {
        let mut words = read_words(snapshot, query.list())?;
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
            name: query.list().map(|list| list.name()),
            fillers: FillerSource::read(snapshot, query.fillers.as_ref())?,
            plan,
            words,
            excluded,
            phrases,
            rows: query.rows,
            columns: query.columns,
        })
    }

    /// A hash of all that decides the sheets besides the dictionary, in whatever order it was listed.
    pub fn fingerprint(&self) -> String {
        let mut facts = Vec::from_iter(self.words.iter().map(|it| word_fact('+', it)));
        match &self.fillers {
            FillerSource::Stored => {}
            FillerSource::Graded(grade) => facts.push(format!("relleno {grade}")),
            FillerSource::Listed { words, .. } => {
                facts.extend(words.iter().map(|it| word_fact('=', it)))
            }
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

    /// `count` sheets from number `first`, each in all its versions.
    pub fn sheets(
        self,
        snapshot: &mut Snapshot,
        first: Option<u64>,
        count: u64,
    ) -> Result<SheetFile> {
        let dictionary = snapshot.store.open_stock()?;
        let lexicon = self.lexicon(snapshot)?;
        let stored;
        let series = match &self.phrases {
            Phrases::One(phrase) => self.series_of_one(&lexicon, phrase)?,
            Phrases::Listed { phrases, .. } => self.series(snapshot, &lexicon, phrases)?,
            Phrases::Stored => {
                stored = self.stored_phrases(snapshot)?;
                self.series(snapshot, &lexicon, &stored)?
            }
        };
        let first = match first {
            Some(first) => first,
            // A series must hold as many sheets as it said that it could, when it is asked again.
            None if self.name.is_some() || self.plan != Plan::INDEPENDENT => 1,
            None => random_number()?,
        };
        let sheets = match self.name {
            Some(_) => self.ranked(&lexicon, series, first, count)?,
            None => self.dealt(&lexicon, &series, first, count)?,
        };

        let fingerprint = self.name.as_ref().map(|_| self.fingerprint());
        let puzzles = sheets.into_iter().map(|sheet| Puzzle {
            number: sheet.number,
            version: sheet.version,
            phrase: sheet.phrase.text.clone(),
            author: sheet.phrase.author.clone(),
            label: sheet.phrase.label.clone(),
            columns: sheet.columns,
            rows: sheet.rows,
            is_indented: true,
            fingerprint: dictionary.clone(),
            lesson: fingerprint.clone().map(|fingerprint| LessonShare {
                fingerprint,
                rows: sheet.listed_rows,
            }),
            handout: Handout::default(),
        });
        let puzzles = puzzles.collect();
        Ok(SheetFile::new(puzzles, self.words, self.fillers.grade()))
    }

    /// A lesson's numbers start at 1, with the phrases that take the most of its words.
    fn ranked<'a>(
        &self,
        lexicon: &'a Lexicon,
        series: Series<'a>,
        first: u64,
        count: u64,
    ) -> Result<Vec<Sheet<'a>>> {
        let is_planned = self.plan != Plan::INDEPENDENT;
        let end = first.saturating_add(if is_planned {
            0
        } else {
            count.saturating_sub(1)
        });
        let last = match self.phrases {
            Phrases::One(_) => MOST_SHEETS_OF_A_PHRASE,
            _ => series.phrases().len() as u64,
        };
        if let Some(asked) = [first, end].into_iter().find(|it| !(1..=last).contains(it)) {
            return Err(LessonError::NoSuchSheet { asked, last }.into());
        }
        if !is_planned {
            return Ok(series.sheets(first, end));
        }
        let passed_over = (first as usize - 1) * self.plan.versions;
        let phrases = series.into_ranking().skip(passed_over);
        self.planned(lexicon, (first..).zip(phrases), first, count)
    }

    /// With no lesson, any number deals a phrase, as it does from the dictionary.
    fn dealt<'a>(
        &self,
        lexicon: &'a Lexicon,
        series: &Series<'a>,
        first: u64,
        count: u64,
    ) -> Result<Vec<Sheet<'a>>> {
        let phrases: Vec<&Phrase> = series.phrases().collect();
        let dealt = deal(first, phrases.len()).map(|(number, index)| (number, phrases[index]));
        self.planned(lexicon, dealt, first, count)
    }

    /// Independent sheets keep the numbers of their phrases. The others count up from `first`.
    fn planned<'a>(
        &self,
        lexicon: &'a Lexicon,
        phrases: impl Iterator<Item = (u64, &'a Phrase)>,
        first: u64,
        count: u64,
    ) -> Result<Vec<Sheet<'a>>> {
        let plan = self.plan;
        let mut planner = Planner::new(lexicon, plan);
        let mut sheets = Vec::new();
        let mut possible = 0;
        for (own_number, phrase) in phrases {
            let number = match plan {
                Plan::INDEPENDENT => own_number,
                _ => first.wrapping_add(possible),
            };
            if let Some(versions) = planner.offer(phrase, number) {
                sheets.extend(versions);
                possible += 1;
            }
            if possible == count {
                return Ok(sheets);
            }
        }
        let asked = count;
        Err(LessonError::RanOut {
            asked,
            possible,
            plan,
        }
        .into())
    }

    fn stored_phrases(&self, snapshot: &Snapshot) -> Result<Vec<Phrase>> {
        let stored = snapshot.store.phrases()?.into_iter().map(|(_, it)| it);
        Ok(match self.fillers.grade() {
            Some(grade) => grade.phrases(stored.collect()),
            None => stored.collect(),
        })
    }

    fn lexicon(&self, snapshot: &mut Snapshot) -> Result<Lexicon> {
        let vocabulary = Vocabulary::new(snapshot, &self.words, &self.excluded, &self.fillers)?;
        if let Some(list) = self.name.clone()
            && vocabulary.listed.is_empty()
        {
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
        check_size(self.rows, &[phrase])?;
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
        check_size(self.rows, &whole)?;
        let of_size = |size: RowRange| {
            Series::new(lexicon, whole.iter().copied().filter(|it| size.takes(it)))
        };
        let is_for_a_class = self.name.is_some() || self.fillers.grade().is_some();
        let usual = if is_for_a_class {
            RowRange::USUAL
        } else {
            any_size
        };
        let mut size = self.rows.unwrap_or(usual);
        let mut series = of_size(size);
        if series.phrases().len() == 0 && self.rows.is_none() && is_for_a_class {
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
}

fn word_fact(sign: char, listed: &ListedWord) -> String {
    match listed {
        ListedWord::Stored(word) => format!("{sign}{word}"),
        ListedWord::New(it) => {
            format!("{sign}{}\t{}\t{}", it.word, it.syllables.join("-"), it.clue)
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
