//! A puzzle as the player may see it.

use serde::Serialize;

use super::lists::unplaced;
use crate::formats::sheet::SheetFile;
use crate::grid::{Cell, Columns, Entry, Handout, LessonShare, Level, Puzzle, Row, Version};
use crate::store::SavedPuzzle;

#[derive(Serialize)]
pub struct PuzzleSheet {
    #[serde(rename = "numero")]
    number: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    version: Option<Version>,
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
    pub(super) unplaced: Option<Vec<String>>,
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
    /// Only on a sheet whose rows may be indented.
    #[serde(rename = "sangria", skip_serializing_if = "Option::is_none")]
    indent: Option<usize>,
    /// Only if there are several.
    #[serde(rename = "palabras", skip_serializing_if = "Option::is_none")]
    word_count: Option<usize>,
    #[serde(flatten)]
    help: Option<RowHelp>,
}

/// The letters that the easy level writes in.
#[derive(Serialize)]
struct RowHelp {
    /// Those that the word starts with.
    #[serde(rename = "inicio")]
    start: String,
    /// All of them, with a dot for each other cell.
    #[serde(rename = "ayuda")]
    pattern: String,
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
    /// `file` is the one that the puzzle is in.
    pub(super) fn new(game: SavedPuzzle, with_solution: bool, file: &SheetFile) -> PuzzleSheet {
        let puzzle = &game.puzzle;
        let has_list = !file.lesson.is_empty();
        let unplaced = has_list.then(|| unplaced(&file.lesson, std::slice::from_ref(puzzle)));
        let row = |row| SheetRow::new(puzzle, row, with_solution);
        let syllables = if with_solution {
            puzzle.all_syllables()
        } else {
            puzzle.pool(|_| true)
        };
        PuzzleSheet {
            number: puzzle.number,
            version: puzzle.version,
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
            indent: puzzle.may_indent().then_some(row.indent),
            word_count: Some(row.word_count()).filter(|&count| count > 1),
            help: (puzzle.level() == Level::Easy).then(|| RowHelp::of(&puzzle.cells(row))),
        }
    }
}

impl RowHelp {
    fn of(cells: &[Cell]) -> RowHelp {
        let given = |cell: &Cell| cell.is_given.then_some(cell.letter);
        RowHelp {
            start: cells.iter().map_while(given).collect(),
            pattern: cells.iter().map(|it| given(it).unwrap_or('.')).collect(),
        }
    }
}
