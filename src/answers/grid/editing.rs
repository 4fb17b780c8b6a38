//! Sheets that were saved as text: opening them, and changing a row. None of it needs a database.

use std::str::FromStr;

use super::booklet::Booklet;
use super::choices::Choices;
use super::lists::unplaced;
use super::query::WordOptions;
use super::remarks::{GridNotice, SheetError};
use super::sheet::PuzzleSheet;
use crate::answers::{Answer, Database, Notice, Result};
use crate::formats::sheet::{SheetFile, row_parts};
use crate::formats::words::typed_word;
use crate::grid::{Entry, Handout, Puzzle, Version, letters, shown_letters};
use crate::import::{List, ListedWord, read_sheets};
use crate::store::SavedPuzzle;
use crate::text::quoted;

pub struct SheetQuery {
    pub file: List,
    /// These two pick a sheet from a file that has several.
    pub number: Option<u64>,
    pub version: Option<Version>,
    pub changes: Vec<RowChange>,
    /// More places to take words and clues from.
    pub words: WordOptions,
    /// What it leaves unsaid is as the file says.
    pub handout: Handout,
}

/// `1=crema|Relleno de pastelería`. Either the word or the clue may be left out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RowChange {
    /// From 1.
    pub row: usize,
    pub text: String,
}

impl FromStr for RowChange {
    type Err = String;

    fn from_str(text: &str) -> Result<RowChange, String> {
        let parse = || {
            let (row, rest) = text.split_once('=')?;
            let change = RowChange {
                row: row.trim().parse().ok()?,
                text: rest.to_owned(),
            };
            rest.contains(char::is_alphanumeric).then_some(change)
        };
        parse().ok_or_else(|| {
            format!(
                "{} debe ser como «1=crema|Relleno de pastelería»: la fila, la palabra y su definición",
                quoted(text)
            )
        })
    }
}

/// A file with its changes made, and the sheet of it that was asked for.
pub struct OpenSheet {
    pub file: SheetFile,
    pub place: usize,
}

impl OpenSheet {
    pub fn puzzle(&self) -> &Puzzle {
        &self.file.puzzles[self.place]
    }

    /// The place of a row, from its number.
    pub(super) fn row(&self, number: usize) -> Result<usize, SheetError> {
        let rows = self.puzzle().rows.len();
        let place = number.checked_sub(1).filter(|&place| place < rows);
        place.ok_or(SheetError::NoSuchRow { number, rows })
    }

    /// Changes one row. A word that comes without a clue keeps its own, or takes the best at hand.
    pub fn change(
        &mut self,
        database: &Database,
        words: &WordOptions,
        change: &RowChange,
    ) -> Result<()> {
        let place = self.row(change.row)?;
        let old = &self.puzzle().rows[place].entry;
        let mut typed = row_parts(&change.text);
        if typed.text.is_empty() {
            typed.text = old.word.clone();
        }
        let is_same_word = shown_letters(&typed.text).eq(shown_letters(&old.word));
        if is_same_word && typed.division.is_empty() {
            typed.division = old.syllables.join("-");
        }
        if is_same_word && typed.gloss.is_empty() {
            typed.gloss = old.clue.clone();
        }
        let entry = match typed_word(&typed).map_err(SheetError::BadChange)? {
            ListedWord::New(entry) => entry,
            ListedWord::Stored(word) => self.with_clue(database, words, place, word)?,
        };
        let replaced = self.file.replace(self.place, place, entry);
        Ok(replaced.map_err(SheetError::BadChange)?)
    }

    fn with_clue(
        &self,
        database: &Database,
        words: &WordOptions,
        place: usize,
        word: String,
    ) -> Result<Entry> {
        if self.puzzle().slots()[place].indent_of(&word).is_none() {
            // It is refused for its letters, which matters more than its clue.
            let (syllables, clue) = Default::default();
            return Ok(Entry {
                word,
                syllables,
                clue,
            });
        }
        let choices = Choices::new(database, &self.file, words)?.value;
        let entry = choices.entry(&word)?;
        Ok(entry.ok_or(SheetError::NoClue { word })?)
    }

    /// The sheet to play or print, as far as it has been played if that is asked for.
    pub fn sheet(
        &self,
        database: &Database,
        resumes: bool,
        with_solution: bool,
    ) -> Result<Answer<PuzzleSheet>> {
        let puzzle = self.puzzle().clone();
        let words = Vec::from_iter(puzzle.rows.iter().map(|row| letters(&row.entry.word)));
        let mut game = SavedPuzzle {
            solved: vec![false; words.len()],
            variant: format!("hoja:{}", words.join(",")),
            puzzle,
        };
        let mut notices = Vec::new();
        if resumes {
            let store = super::saved::store_if_any(database)?;
            let saved =
                store.map(|it| it.saved_puzzle(Some(game.puzzle.number), Some(&game.variant)));
            match saved.transpose()?.flatten() {
                Some(saved) => game.solved = saved.solved,
                None => notices.push(Notice::Grid(GridNotice::NoSavedPuzzle)),
            }
        }
        let value = PuzzleSheet::new(game, with_solution, &self.file);
        Ok(Answer { value, notices })
    }
}

pub fn open_file(file: &List) -> Result<SheetFile> {
    Ok(read_sheets(file)?)
}

pub fn open_sheet(database: &Database, query: &SheetQuery) -> Result<OpenSheet> {
    let file = open_file(&query.file)?;
    let place = chosen_place(&file, query)?;
    let mut open = OpenSheet { file, place };
    for change in &query.changes {
        open.change(database, &query.words, change)?;
    }
    let mut puzzles = open.file.puzzles.clone();
    puzzles[place].handout = query.handout.clone().or(puzzles[place].handout.clone());
    open.file = open.file.with_puzzles(puzzles);
    Ok(open)
}

/// All the sheets of a file. What `handout` leaves unsaid is as the file says.
pub fn open_booklet(file: &List, handout: &Handout) -> Result<Booklet> {
    let file = open_file(file)?;
    let mut puzzles = file.puzzles.clone();
    for puzzle in &mut puzzles {
        puzzle.handout = handout.clone().or(std::mem::take(&mut puzzle.handout));
    }
    Ok(Booklet {
        unplaced: unplaced(&file.lesson, &puzzles),
        file: file.with_puzzles(puzzles),
    })
}

fn chosen_place(file: &SheetFile, query: &SheetQuery) -> Result<usize, SheetError> {
    let is_asked = |&place: &usize| {
        let puzzle = &file.puzzles[place];
        query.number.is_none_or(|number| number == puzzle.number)
            && query.version.is_none_or(|it| Some(it) == puzzle.version)
    };
    match Vec::from_iter((0..file.puzzles.len()).filter(is_asked))[..] {
        [only] => Ok(only),
        ref found => Err(SheetError::WhichSheet {
            file: query.file.name(),
            is_missing: found.is_empty(),
            sheets: file
                .puzzles
                .iter()
                .map(|it| (it.number, it.version))
                .collect(),
        }),
    }
}
