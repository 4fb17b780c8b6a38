//! A puzzle as the player may see it.

use serde::Serialize;

use crate::grid::{Columns, Entry, Handout, LessonShare, Puzzle, Row};
use crate::store::SavedPuzzle;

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
    /// All the syllables with the solution, and otherwise those that the level offers.
    #[serde(rename = "silabas")]
    syllables: Vec<String>,
    /// Only if some words were listed.
    #[serde(rename = "sin_colocar", skip_serializing_if = "Option::is_none")]
    unplaced: Option<Vec<String>>,
    #[serde(rename = "vocabulario", skip_serializing_if = "Option::is_none")]
    lesson: Option<LessonShare>,
    #[serde(flatten)]
    handout: Handout,
    /// The whole puzzle, and how far it has been played.
    #[serde(skip)]
    pub game: SavedPuzzle,
}

#[derive(Serialize)]
struct SheetRow {
    #[serde(flatten)]
    word: SheetWord,
    /// Only on a lesson's sheet.
    #[serde(rename = "sangria", skip_serializing_if = "Option::is_none")]
    indent: Option<usize>,
    /// Only if there are several.
    #[serde(rename = "palabras", skip_serializing_if = "Option::is_none")]
    word_count: Option<usize>,
    #[serde(rename = "inicio", skip_serializing_if = "String::is_empty")]
    given: String,
}

#[derive(Serialize)]
#[serde(untagged)]
enum SheetWord {
    Solved(Entry),
    Blank {
        #[serde(rename = "letras")]
        letters: usize,
        #[serde(rename = "definicion")]
        clue: String,
    },
}

impl PuzzleSheet {
    pub(super) fn new(
        game: SavedPuzzle,
        with_solution: bool,
        unplaced: Option<Vec<String>>,
    ) -> PuzzleSheet {
        let puzzle = &game.puzzle;
        let row = |row| SheetRow::new(puzzle, row, with_solution);
        let syllables = if with_solution {
            puzzle.all_syllables()
        } else {
            puzzle.pool(|_| true)
        };
        PuzzleSheet {
            number: puzzle.number,
            phrase: with_solution.then(|| puzzle.phrase.clone()),
            author: puzzle.author.clone(),
            label: puzzle.label.clone(),
            columns: puzzle.columns,
            rows: puzzle.rows.iter().map(row).collect(),
            fingerprint: puzzle.fingerprint.clone(),
            syllables: syllables.into_iter().map(String::from).collect(),
            unplaced,
            lesson: puzzle.lesson.clone(),
            handout: puzzle.handout.clone(),
            game,
        }
    }
}

impl SheetRow {
    fn new(puzzle: &Puzzle, row: &Row, with_solution: bool) -> SheetRow {
        let word = if with_solution {
            SheetWord::Solved(row.entry.clone())
        } else {
            SheetWord::Blank {
                letters: row.length(),
                clue: row.entry.clue.clone(),
            }
        };
        SheetRow {
            word,
            indent: puzzle.lesson.as_ref().map(|_| row.indent),
            word_count: Some(row.word_count()).filter(|&count| count > 1),
            given: row.given(puzzle.level()),
        }
    }
}
