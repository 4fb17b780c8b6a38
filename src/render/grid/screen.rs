//! A puzzle in a terminal that is too low for the specification's layout. Each clue is beside its
//! row, and as many rows are shown as leave the syllables in view.

use std::ops::Range;

use super::text::{column_marks, grid_row, hanging, heading, row_number, wrap};
use crate::grid::{Level, Puzzle};
use crate::render::{Style, Text};

const GUTTER: usize = 2;
/// With less room than this beside the grid, clues go under their rows.
const NARROWEST_CLUE: usize = 24;
/// The columns' marks, the line that says which rows are shown, a remark and the question.
const OTHER_LINES: usize = 4;

pub struct Screen<'a> {
    pub puzzle: &'a Puzzle,
    pub solved: &'a [bool],
    pub width: usize,
    pub height: usize,
}

impl Screen<'_> {
    /// The rows that are shown together with one of them. There is always at least that one.
    pub fn rows_around(&self, wanted: usize) -> Range<usize> {
        let taken = self.heading().line_count() + self.syllables().line_count() + OTHER_LINES;
        let room = self.height.saturating_sub(taken);
        let heights: Vec<usize> = (0..self.solved.len())
            .map(|index| self.row(index).line_count())
            .collect();
        // With every row in view, no line has to say which are.
        if heights.iter().sum::<usize>() <= room + 1 {
            return 0..heights.len();
        }
        let mut shown = 0..0;
        let mut used = 0;
        for (index, height) in heights.into_iter().enumerate() {
            if !shown.is_empty() && used + height > room {
                if shown.contains(&wanted) {
                    break;
                }
                shown.start = index;
                used = 0;
            }
            shown.end = index + 1;
            used += height;
        }
        shown
    }

    /// It leaves one line of the terminal for the question.
    pub fn text(&self, around: usize, remark: &str) -> Text {
        let shown = self.rows_around(around);
        let mut text = self.heading();
        text.push(Style::Highlight, column_marks(self.puzzle)).end();
        for index in shown.clone() {
            text.append(self.row(index));
        }
        let count = self.solved.len();
        if shown.len() < count {
            let (first, last) = (shown.start + 1, shown.end);
            let line =
                format!("Filas {first} a {last} de {count}. Pulse Intro para ver las demás.");
            text.push(Style::Faint, line).end();
        }
        text.append(self.syllables())
            .append(hanging("", remark, self.width));
        text
    }

    /// The title and the promise, on one line if they fit.
    fn heading(&self) -> Text {
        let (title, promise) = (self.puzzle.title(), self.puzzle.promise());
        let together = wrap(&format!("{title}. {promise}"), self.width);
        let mut text = Text::default();
        if together.len() == 1 && self.puzzle.subtitle().is_none() {
            text.push(Style::Strong, title).line(format!(". {promise}"));
        } else {
            text.append(heading(self.puzzle, self.width));
            text.append(hanging("", &promise, self.width));
        }
        text
    }

    fn row(&self, index: usize) -> Text {
        let row = &self.puzzle.rows[index];
        let mut text = grid_row(self.puzzle, index, self.solved[index]);
        if self.solved[index] {
            text.end();
            return text;
        }
        let number_width = row_number(self.puzzle, index).len();
        let mut clue_column = number_width + self.puzzle.width() + GUTTER;
        let mut column = number_width + row.indent + row.length();
        if clue_column + NARROWEST_CLUE > self.width {
            text.end();
            (column, clue_column) = (0, number_width);
        }
        for line in wrap(&row.prompt(), self.width.saturating_sub(clue_column)) {
            text.line(" ".repeat(clue_column - column) + &line);
            column = 0;
        }
        text
    }

    fn syllables(&self) -> Text {
        const LABEL: &str = "SÍLABAS ";
        let mut text = Text::default();
        if self.puzzle.level() == Level::Hard {
            return text;
        }
        let pool = self.puzzle.pool(|index| !self.solved[index]).join(", ");
        for line in wrap(&format!("{LABEL}{pool}"), self.width) {
            match line.strip_prefix(LABEL) {
                Some(rest) => text.push(Style::Strong, LABEL).line(rest),
                None => text.line(line),
            };
        }
        text
    }
}

/// The clue of a row that was asked for while it was out of view.
pub fn chosen_row(puzzle: &Puzzle, index: usize, width: usize) -> Text {
    let mut text = grid_row(puzzle, index, false);
    let margin = " ".repeat(row_number(puzzle, index).len());
    text.end()
        .append(hanging(&margin, &puzzle.rows[index].prompt(), width));
    text
}
