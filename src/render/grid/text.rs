//! The layout of the specification, to the letter.

use crate::grid::{Columns, Puzzle};
use crate::render::{Style, Text};

/// The title, the puzzle and the promise of a phrase.
pub fn opening(puzzle: &Puzzle, solved: &[bool]) -> Text {
    let mut text = Text::default();
    text.heading(puzzle.title()).end();
    text.append(progress(puzzle, solved)).end();
    text.line(puzzle.promise());
    text
}

/// The grid, with the clues and syllables of the rows that are left.
pub fn progress(puzzle: &Puzzle, solved: &[bool]) -> Text {
    let mut text = grid(puzzle, solved);
    text.end().heading("DEFINICIONES");
    for (index, row) in puzzle.rows.iter().enumerate() {
        if !solved[index] {
            text.line(format!("{} {}", row_number(puzzle, index), row.clue));
        }
    }
    let syllables = puzzle.syllables(|index| !solved[index]);
    text.end().heading("SÍLABAS");
    text.line(syllables.join(", "));
    text
}

/// The full grid and the phrase.
pub fn solution(puzzle: &Puzzle) -> Text {
    let mut text = grid(puzzle, &vec![true; puzzle.rows.len()]);
    text.end().push(Style::Highlight, &puzzle.phrase).end();
    if !puzzle.credit().is_empty() {
        text.line(format!("— {}", puzzle.credit()));
    }
    text
}

fn row_number(puzzle: &Puzzle, index: usize) -> String {
    let width = puzzle.rows.len().to_string().len();
    format!("{:>width$}", index + 1)
}

/// A star over each of the phrase's columns.
fn column_marks(puzzle: &Puzzle) -> String {
    let Columns(left, right) = puzzle.columns;
    let before = " ".repeat(row_number(puzzle, 0).len() + left);
    let between = " ".repeat(right.saturating_sub(left + 1));
    format!("{before}*{between}*")
}

fn grid(puzzle: &Puzzle, solved: &[bool]) -> Text {
    let mut text = Text::default();
    text.push(Style::Highlight, column_marks(puzzle)).end();
    for (index, row) in puzzle.rows.iter().enumerate() {
        text.push(Style::Plain, row_number(puzzle, index) + " ");
        for cell in puzzle.cells(row) {
            let (style, letter) = if cell.in_phrase {
                (Style::Highlight, cell.capital())
            } else {
                (Style::Plain, cell.letter)
            };
            text.push(style, if solved[index] { letter } else { '.' });
        }
        text.end();
    }
    text
}
