//! ipuz, version 2, as a barred crossword. Its text fields are HTML.

use serde::Serialize;

use crate::grid::{Cell, Level, Puzzle, letters};
use crate::text::inert;

const UNNUMBERED: usize = 0;

/// Rows of equal length, with `null` before and after each word.
type Grid<T> = Vec<Vec<Option<T>>>;

#[derive(Serialize)]
struct Document {
    version: &'static str,
    kind: [&'static str; 1],
    title: String,
    #[serde(rename = "uniqueid")]
    unique_id: String,
    intro: String,
    notes: String,
    explanation: String,
    dimensions: Dimensions,
    puzzle: Grid<Square>,
    solution: Grid<String>,
    clues: Clues,
}

#[derive(Serialize)]
struct Dimensions {
    width: usize,
    height: usize,
}

#[derive(Serialize)]
struct Square {
    #[serde(rename = "cell")]
    number: usize,
    style: SquareStyle,
    /// A letter that comes written in.
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<String>,
}

#[derive(Serialize)]
struct SquareStyle {
    barred: &'static str,
    #[serde(rename = "shapebg", skip_serializing_if = "Option::is_none")]
    background: Option<&'static str>,
}

#[derive(Serialize)]
struct Clues {
    /// Each after its number.
    #[serde(rename = "Across")]
    across: Vec<(usize, String)>,
}

pub fn ipuz(puzzle: &Puzzle) -> String {
    let syllables = match puzzle.level() {
        Level::Hard => String::new(),
        _ => format!("Sílabas: {}", puzzle.pool(|_| true).join(", ")),
    };
    // Exolve hides the notes, so the introduction has the syllables too.
    let [task, reward] = puzzle.level().instructions();
    let intro = format!("{task} {reward} {} {syllables}", puzzle.promise());
    let lesson = puzzle
        .lesson
        .as_ref()
        .map(|it| format!("-{}", it.fingerprint));
    let version = puzzle.version.map(|it| format!("-{it}"));
    let quotation = format!("«{}» {}", puzzle.phrase, puzzle.credit());
    let clues = puzzle.rows.iter().map(|row| html(&row.prompt()));
    let document = Document {
        version: "http://ipuz.org/v2",
        kind: ["http://ipuz.org/crossword#1"],
        title: html(&puzzle.title()),
        unique_id: format!("{}-{}", puzzle.fingerprint, puzzle.number)
            + &lesson.unwrap_or_default()
            + &version.unwrap_or_default(),
        intro: html(intro.trim_end()),
        notes: html(&syllables),
        explanation: html(quotation.trim_end()),
        dimensions: Dimensions {
            width: puzzle.width(),
            height: puzzle.rows.len(),
        },
        puzzle: grid(puzzle, square),
        solution: grid(puzzle, |cell, _| answer(cell)),
        clues: Clues {
            across: (1..).zip(clues).collect(),
        },
    };
    // Serializing strings, numbers and lists can't fail.
    let json = serde_json::to_string_pretty(&document).unwrap_or_default();
    json + "\n"
}

/// `describe` gets each cell with the number that is printed in it.
fn grid<T>(puzzle: &Puzzle, describe: impl Fn(Cell, usize) -> T) -> Grid<T> {
    let width = puzzle.width();
    let mut grid = Vec::new();
    for (entry, row_number) in puzzle.rows.iter().zip(1..) {
        let mut row = Vec::with_capacity(width);
        row.resize_with(entry.indent, || None);
        for (column, cell) in puzzle.cells(entry).into_iter().enumerate() {
            let number = if column == 0 { row_number } else { UNNUMBERED };
            row.push(Some(describe(cell, number)));
        }
        row.resize_with(width, || None);
        grid.push(row);
    }
    grid
}

fn square(cell: Cell, number: usize) -> Square {
    let style = SquareStyle {
        // Without a bar under each row, players' programs invent Down clues.
        barred: "B",
        background: cell.in_phrase.then_some("circle"),
    };
    let value = cell.is_given.then(|| answer(cell));
    Square {
        number,
        style,
        value,
    }
}

/// Solvers type without accents.
fn answer(cell: Cell) -> String {
    letters(&cell.letter.to_string()).to_uppercase()
}

fn html(text: &str) -> String {
    html_escape::encode_text(&inert(text)).into_owned()
}
