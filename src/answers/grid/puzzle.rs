//! One puzzle, or a booklet of them.

use std::io;
use std::path::PathBuf;

use rand::TryRng;
use rand::rngs::SysRng;
use serde::Serialize;

use super::maker::Maker;
use crate::answers::database::Inquiry;
use crate::answers::{Answer, Database, Error, Notice, Result};
use crate::grid::{Columns, Entry, Phrase, Puzzle};
use crate::store::SavedPuzzle;
use crate::text::clean;

/// Short enough to dictate.
const LARGEST_RANDOM_NUMBER: u64 = 999_999;

pub struct PuzzleQuery {
    /// `None` picks one at random.
    pub number: Option<u64>,
    /// Takes the saved puzzle with that number and phrase, if there is one.
    pub resumes: bool,
    pub own_phrase: Option<OwnPhrase>,
    /// A list of words to place wherever they fit.
    pub preferred: Option<PathBuf>,
    pub with_solution: bool,
}

pub struct OwnPhrase {
    pub text: String,
    pub author: String,
    pub columns: Option<Columns>,
}

pub struct BookletQuery {
    pub count: u64,
    /// `None` picks one at random.
    pub first_number: Option<u64>,
    pub preferred: Option<PathBuf>,
}

/// A puzzle as the player may see it.
#[derive(Serialize)]
pub struct PuzzleSheet {
    #[serde(rename = "numero")]
    number: u64,
    /// `None` without the solution.
    #[serde(rename = "frase")]
    phrase: Option<String>,
    #[serde(rename = "autor")]
    author: String,
    #[serde(rename = "etiqueta")]
    label: String,
    #[serde(rename = "columnas")]
    columns: Columns,
    #[serde(rename = "filas")]
    rows: Vec<SheetRow>,
    #[serde(rename = "diccionario")]
    fingerprint: String,
    #[serde(rename = "silabas")]
    syllables: Vec<String>,
    /// Only if some words were preferred.
    #[serde(rename = "sin_colocar", skip_serializing_if = "Option::is_none")]
    unplaced: Option<Vec<String>>,
    /// The whole puzzle, and how far it has been played.
    #[serde(skip)]
    pub game: SavedPuzzle,
}

#[derive(Serialize)]
#[serde(untagged)]
enum SheetRow {
    Solved(Entry),
    Blank {
        #[serde(rename = "letras")]
        letters: usize,
        #[serde(rename = "definicion")]
        clue: String,
    },
}

pub struct Booklet {
    pub puzzles: Vec<Puzzle>,
    pub unplaced: Vec<String>,
}

impl PuzzleSheet {
    fn new(game: SavedPuzzle, with_solution: bool) -> PuzzleSheet {
        let puzzle = &game.puzzle;
        let row = |entry: &Entry| {
            if with_solution {
                return SheetRow::Solved(entry.clone());
            }
            SheetRow::Blank {
                letters: puzzle.cells(entry).len(),
                clue: entry.clue.clone(),
            }
        };
        PuzzleSheet {
            number: puzzle.number,
            phrase: with_solution.then(|| puzzle.phrase.clone()),
            author: puzzle.author.clone(),
            label: puzzle.label.clone(),
            columns: puzzle.columns,
            rows: puzzle.rows.iter().map(row).collect(),
            fingerprint: puzzle.fingerprint.clone(),
            syllables: puzzle
                .syllables(|_| true)
                .into_iter()
                .map(String::from)
                .collect(),
            unplaced: None,
            game,
        }
    }
}

pub fn puzzle(database: &Database, query: &PuzzleQuery) -> Result<Answer<PuzzleSheet>> {
    let mut inquiry = database.read()?;
    if query.resumes {
        let own_phrase = query.own_phrase.as_ref().map(|own| own.text.as_str());
        match inquiry.store.saved_puzzle(query.number, own_phrase)? {
            Some(saved) => return Ok(inquiry.answer(PuzzleSheet::new(saved, query.with_solution))),
            None => inquiry.note(Notice::NoSavedPuzzle),
        }
    }
    let sheet = new_sheet(&mut inquiry, query)?;
    Ok(inquiry.answer(sheet))
}

fn new_sheet(inquiry: &mut Inquiry, query: &PuzzleQuery) -> Result<PuzzleSheet> {
    let number = query.number.map_or_else(random_number, Ok)?;
    let maker = Maker::new(inquiry, query.preferred.as_deref())?;
    let phrase = match &query.own_phrase {
        None => maker.numbered_phrase(number)?,
        Some(own) => Phrase {
            text: own.text.clone(),
            label: String::new(),
            author: clean(&own.author).into_owned(),
            columns: Some(maker.columns_for(&own.text, own.columns)?),
        },
    };
    let puzzle = maker.puzzle(number, phrase)?;
    let unplaced = maker.unplaced(inquiry, std::slice::from_ref(&puzzle));
    let game = SavedPuzzle {
        solved: vec![false; puzzle.rows.len()],
        own_phrase: query
            .own_phrase
            .as_ref()
            .map(|own| own.text.clone())
            .unwrap_or_default(),
        puzzle,
    };
    Ok(PuzzleSheet {
        unplaced: query.preferred.is_some().then_some(unplaced),
        ..PuzzleSheet::new(game, query.with_solution)
    })
}

/// No phrase comes twice.
pub fn booklet(database: &Database, query: &BookletQuery) -> Result<Answer<Booklet>> {
    let mut inquiry = database.read()?;
    let maker = Maker::new(&mut inquiry, query.preferred.as_deref())?;
    let first = query.first_number.map_or_else(random_number, Ok)?;
    let puzzles = maker.series(first, query.count)?;
    let unplaced = maker.unplaced(&mut inquiry, &puzzles);
    Ok(inquiry.answer(Booklet { puzzles, unplaced }))
}

fn random_number() -> Result<u64> {
    let random = SysRng
        .try_next_u64()
        .map_err(|error| Error::System(io::Error::other(error)))?;
    Ok(1 + random % LARGEST_RANDOM_NUMBER)
}
