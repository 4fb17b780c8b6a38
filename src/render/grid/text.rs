//! The layout of the specification, to the letter, with long lines broken at a `width`.

use unicode_width::UnicodeWidthStr;

use crate::grid::{Columns, Level, Puzzle};
use crate::render::{Style, Text};

/// For a file or a pipe, where lines are never broken.
pub const ANY_WIDTH: usize = usize::MAX;

pub fn heading(puzzle: &Puzzle, width: usize) -> Text {
    let mut text = Text::default();
    for line in wrap(&puzzle.title(), width)
        .into_iter()
        .chain(puzzle.subtitle())
    {
        text.heading(line);
    }
    text
}

/// The title, the puzzle and the promise of a phrase.
pub fn opening(puzzle: &Puzzle, solved: &[bool], width: usize) -> Text {
    let mut text = heading(puzzle, width);
    text.end().append(progress(puzzle, solved, width)).end();
    text.append(hanging("", &puzzle.promise(), width));
    text
}

/// The grid, with the clues and syllables of the rows that are left.
pub fn progress(puzzle: &Puzzle, solved: &[bool], width: usize) -> Text {
    let mut text = grid(puzzle, solved);
    text.end().heading("DEFINICIONES");
    for (index, row) in puzzle.rows.iter().enumerate() {
        if !solved[index] {
            text.append(hanging(&row_number(puzzle, index), &row.prompt(), width));
        }
    }
    if puzzle.level() != Level::Hard {
        let syllables = puzzle.pool(|index| !solved[index]).join(", ");
        text.end().heading("SÍLABAS");
        text.append(hanging("", &syllables, width));
    }
    text
}

/// The full grid and the phrase.
pub fn solution(puzzle: &Puzzle, width: usize) -> Text {
    let mut text = grid(puzzle, &vec![true; puzzle.rows.len()]);
    text.end();
    for line in wrap(&puzzle.phrase, width) {
        text.push(Style::Highlight, line).end();
    }
    if !puzzle.credit().is_empty() {
        text.append(hanging("— ", &puzzle.credit(), width));
    }
    text
}

/// The puzzle, and then its solution and what it was made from.
pub fn with_solution(puzzle: &Puzzle, width: usize) -> Text {
    let mut text = opening(puzzle, &vec![false; puzzle.rows.len()], width);
    text.end().heading("SOLUCIÓN");
    text.append(solution(puzzle, width)).end();
    if let Some(lesson) = &puzzle.lesson {
        let rows = puzzle.rows.len();
        text.line(format!("Filas del vocabulario: {} de {rows}", lesson.rows));
    }
    if !puzzle.fingerprint.is_empty() {
        text.line(format!("Diccionario: {}", puzzle.fingerprint));
    }
    text
}

/// Lines that break only at spaces, so never inside a word or a syllable.
pub(super) fn wrap(text: &str, width: usize) -> Vec<String> {
    let mut lines = Vec::new();
    let mut line = String::new();
    let mut used = 0;
    for word in text.split(' ') {
        if used > 0 && used + word.width() > width {
            lines.push(std::mem::take(&mut line));
            used = 0;
        }
        if used > 0 {
            line.push(' ');
        }
        line.push_str(word);
        used += word.width() + 1;
    }
    lines.push(line);
    lines
}

/// A text after a label, with its later lines under its first.
pub(super) fn hanging(label: &str, body: &str, width: usize) -> Text {
    let mut text = Text::default();
    let mut margin = label.to_owned();
    for line in wrap(body, width.saturating_sub(label.width())) {
        text.line(margin + &line);
        margin = " ".repeat(label.width());
    }
    text
}

/// Right-aligned, and with a space after it.
pub(super) fn row_number(puzzle: &Puzzle, index: usize) -> String {
    let width = puzzle.rows.len().to_string().len();
    format!("{:>width$} ", index + 1)
}

/// A star over each of the phrase's columns.
pub(super) fn column_marks(puzzle: &Puzzle) -> String {
    let Columns(left, right) = puzzle.columns;
    let before = " ".repeat(row_number(puzzle, 0).len() + left.saturating_sub(1));
    let between = " ".repeat(right.saturating_sub(left + 1));
    format!("{before}*{between}*")
}

/// Its line is left open.
pub(super) fn grid_row(puzzle: &Puzzle, index: usize, is_solved: bool) -> Text {
    let row = &puzzle.rows[index];
    let mut text = Text::default();
    text.push(
        Style::Plain,
        row_number(puzzle, index) + &" ".repeat(row.indent),
    );
    for cell in puzzle.cells(row) {
        let (style, letter) = if cell.in_phrase {
            (Style::Highlight, cell.capital())
        } else {
            (Style::Plain, cell.letter)
        };
        let is_shown = is_solved || cell.is_given;
        text.push(style, if is_shown { letter } else { '.' });
    }
    text
}

fn grid(puzzle: &Puzzle, solved: &[bool]) -> Text {
    let mut text = Text::default();
    text.push(Style::Highlight, column_marks(puzzle)).end();
    for (index, &is_solved) in solved.iter().enumerate() {
        text.append(grid_row(puzzle, index, is_solved)).end();
    }
    text
}
