//! ipuz, version 2, as a barred crossword. Its text fields are HTML.

use serde_json::{Value, json};

use crate::grid::{Cell, Puzzle};
use crate::text::inert;

pub fn ipuz(puzzle: &Puzzle) -> String {
    let html = |text: &str| html_escape::encode_text(&inert(text)).into_owned();
    let rows: Vec<Vec<Cell>> = puzzle.rows.iter().map(|row| puzzle.cells(row)).collect();
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    let grid = |describe: &dyn Fn(usize, usize, Cell) -> Value| -> Vec<Vec<Value>> {
        let padded = |(row, cells): (usize, &Vec<Cell>)| {
            (0..width)
                .map(|column| {
                    cells
                        .get(column)
                        .map_or(Value::Null, |&cell| describe(row, column, cell))
                })
                .collect()
        };
        rows.iter().enumerate().map(padded).collect()
    };
    let square = |row: usize, column: usize, cell: Cell| {
        // Without a bar under each row, players' programs invent Down clues.
        let style = if cell.in_phrase {
            json!({"barred": "B", "shapebg": "circle"})
        } else {
            json!({"barred": "B"})
        };
        json!({"cell": if column == 0 { row + 1 } else { 0 }, "style": style})
    };
    // Solvers type without accents.
    let letter =
        |_, _, cell: Cell| json!(crate::grid::letters(&cell.letter.to_string()).to_uppercase());
    let clues: Vec<Value> = puzzle
        .rows
        .iter()
        .zip(1..)
        .map(|(row, number)| json!([number, html(&row.clue)]))
        .collect();
    let document = json!({
        "version": "http://ipuz.org/v2",
        "kind": ["http://ipuz.org/crossword#1"],
        "title": puzzle.title(),
        "uniqueid": format!("{}-{}", puzzle.fingerprint, puzzle.number),
        "intro": html(&puzzle.promise()),
        "notes": html(&format!("Sílabas: {}", puzzle.syllables(|_| true).join(", "))),
        "explanation": html(format!("«{}» {}", puzzle.phrase, puzzle.credit()).trim_end()),
        "dimensions": {"width": width, "height": rows.len()},
        "puzzle": grid(&square),
        "solution": grid(&letter),
        "clues": {"Across": clues},
    });
    format!("{document:#}\n")
}
