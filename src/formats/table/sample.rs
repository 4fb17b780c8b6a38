//! Some rows of a table, seen by column.

use std::ops::Range;

use foldhash::HashSet;

use super::codes::{is_unknown, plain_id};
use super::rows::Row;

/// Columns further to the right are never given a role without a header.
const MOST_COLUMNS: usize = 12;
/// How far down a header, or else the first record, is looked for.
pub const MOST_TITLES: usize = 30;
const NEARLY_ALL: f64 = 0.9;

#[derive(Clone, Copy)]
pub struct Sample<'a> {
    pub separator: char,
    pub rows: &'a [Row],
}

impl<'a> Sample<'a> {
    /// The sample without its first rows.
    pub fn after(self, count: usize) -> Sample<'a> {
        let rows = self.rows.get(count..).unwrap_or_default();
        Sample { rows, ..self }
    }

    pub fn starting_at(self, line: u64) -> Sample<'a> {
        self.after(self.rows.iter().take_while(|row| row.line < line).count())
    }

    /// A title has one cell. So has a founder of a pedigree, who comes back as a parent.
    pub fn without_titles(self) -> Sample<'a> {
        let comes_back = |text: &str| {
            let mut later_cells = self.rows.iter().flat_map(|row| row.filled_cells().skip(1));
            later_cells.any(|cell| cell == text)
        };
        let is_title =
            |row: &&Row| row.filled_cells().count() < 2 && !row.filled_cells().any(comes_back);
        self.after(
            self.rows
                .iter()
                .take(MOST_TITLES)
                .take_while(is_title)
                .count(),
        )
    }

    /// The rows below any titles. In a single column, every row looks like a title.
    pub fn table(self) -> Sample<'a> {
        if self.width() > 1 {
            return self.without_titles();
        }
        self
    }

    /// Whether nearly all rows have as many cells as the first.
    pub fn has_even_rows(self) -> bool {
        let first = self.rows.first().map_or(0, |row| row.cells.len());
        first > 1 && self.share(|row| row.cells.len() == first) >= NEARLY_ALL
    }

    /// The columns that are filled in some row.
    pub fn columns(self) -> Vec<usize> {
        self.span()
            .filter(|&column| self.filled(column).next().is_some())
            .collect()
    }

    /// From the first column that is ever filled to the last.
    pub fn span(self) -> Range<usize> {
        let margin = |row: &Row| {
            row.cells
                .iter()
                .take_while(|cell| cell.trim().is_empty())
                .count()
        };
        let first = self.rows.iter().map(margin).min().unwrap_or(0);
        first..self.width().min(first + MOST_COLUMNS)
    }

    pub fn width(self) -> usize {
        self.rows
            .iter()
            .map(|row| row.cells.len())
            .max()
            .unwrap_or(0)
    }

    pub fn filled(self, column: usize) -> impl Iterator<Item = &'a str> + Clone {
        self.rows
            .iter()
            .map(move |row| row.cell(column))
            .filter(|cell| !cell.is_empty())
    }

    /// The ids in a column.
    pub fn known(self, column: usize) -> impl Iterator<Item = &'a str> + Clone {
        self.filled(column)
            .filter(|cell| !is_unknown(cell))
            .map(plain_id)
    }

    pub fn distinct(self, column: usize) -> HashSet<&'a str> {
        self.known(column).collect()
    }

    /// How many of a column's ids repeat an earlier one.
    pub fn repeats(self, column: usize) -> usize {
        self.known(column).count() - self.distinct(column).len()
    }

    /// How many of a column's ids are among some others.
    pub fn recurring(self, column: usize, ids: &HashSet<&str>) -> usize {
        self.known(column).filter(|id| ids.contains(id)).count()
    }

    /// The part of the rows, from 0 to 1, of which something holds.
    pub fn share(self, holds: impl Fn(&Row) -> bool) -> f64 {
        let count = self.rows.iter().filter(|row| holds(row)).count();
        count as f64 / self.rows.len().max(1) as f64
    }

    /// Whether something holds of a column in half the rows or more.
    pub fn mostly(self, column: usize, holds: impl Fn(&str) -> bool) -> bool {
        self.share(|row| holds(row.cell(column))) >= 0.5
    }

    /// Whether the separator parts half the rows or more.
    pub fn is_table(self) -> bool {
        self.share(|row| row.cells.len() > 1) >= 0.5
    }

    /// Whether a column has more cells than stray separators would give it.
    pub fn is_often_filled(self, column: usize) -> bool {
        let is_own = |cell: &String| self.separator == '|' || !cell.starts_with(' ');
        self.share(|row| row.cells.get(column).is_some_and(is_own)) >= 0.2
    }

    /// Whether a column is there in its own right, and not as what a stray separator split off.
    pub fn is_real(self, column: usize) -> bool {
        let is_prose = |cell: &String| matches!(self.separator, ',' | ';') && cell.starts_with(' ');
        let has_own = |row: &Row| row.cells.get(column).is_some_and(|cell| !is_prose(cell));
        self.separator == '\t' || self.share(has_own) >= NEARLY_ALL
    }
}
