//! The layout of the specification, to the letter.

use crate::grid::{Columns, Puzzle};
use crate::render::{Style, Text};

/// The title, the puzzle and the promise of a phrase.
pub fn opening(puzzle: &Puzzle, solved: &[bool]) -> Text {
    let mut text = Text::default();
    text.heading(puzzle.title())
        .end()
        .append(progress(puzzle, solved))
        .end()
        .line(puzzle.promise());
    text
}

/// The grid, with the clues and syllables of the rows that are left.
pub fn progress(puzzle: &Puzzle, solved: &[bool]) -> Text {
    let mut text = grid(puzzle, solved);
    text.end().heading("DEFINICIONES");
    for (index, row) in puzzle
        .rows
        .iter()
        .enumerate()
        .filter(|&(index, _)| !solved[index])
    {
        text.line(format!("{} {}", row_number(puzzle, index), row.clue));
    }
    text.end()
        .heading("SÍLABAS")
        .line(puzzle.syllables(|index| !solved[index]).join(", "));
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
    format!(
        "{:>width$}",
        index + 1,
        width = puzzle.rows.len().to_string().len()
    )
}

fn grid(puzzle: &Puzzle, solved: &[bool]) -> Text {
    let Columns(left, right) = puzzle.columns;
    let mut text = Text::default();
    let (before, between) = (
        row_number(puzzle, 0).len() + left,
        right.saturating_sub(left + 1),
    );
    text.push(
        Style::Highlight,
        format!("{}*{}*", " ".repeat(before), " ".repeat(between)),
    )
    .end();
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
