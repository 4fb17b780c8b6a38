//! A sheet's filled cells, and the text of their table. Empty cells cost nothing, however many.

use std::collections::{BTreeMap, BTreeSet};

use compact_str::CompactString;

use super::Sheet;
use crate::formats::table::UNSAVED_FORMULA;
use crate::formats::{Refusal, Result, limits};
use crate::text::clean;

const SEPARATOR: char = '\t';
/// A cell takes at least so many bytes of a file, unless it is a copy of another.
const BYTES_A_CELL: usize = 16;
/// No table has so many empty columns in a row.
const WIDEST_GAP: u32 = 256;

/// A row and a column, from 0.
pub type Position = (u32, u32);

/// A row's filled cells, by column and in order.
type Cells = Vec<(u32, CompactString)>;

pub struct Grid {
    rows: BTreeMap<u32, Cells>,
    /// The first and last positions of each merged range.
    merged: Vec<[Position; 2]>,
    /// Repeats and merges can make a small file stand for any size, so they count against the limit too.
    room: usize,
}

impl Grid {
    pub fn new() -> Grid {
        Grid {
            rows: BTreeMap::new(),
            merged: Vec::new(),
            room: limits::WORKBOOK_BYTES as usize,
        }
    }

    pub fn set(&mut self, position: Position, text: &str) -> Result<()> {
        self.put(position, clean(text).into())
    }

    pub fn set_unsaved_formula(&mut self, position: Position) -> Result<()> {
        self.put(position, UNSAVED_FORMULA.into())
    }

    pub fn merge(&mut self, first: Position, last: Position) {
        if first != last && first.0 <= last.0 && first.1 <= last.1 {
            self.merged.push([first, last]);
        }
    }

    fn put(&mut self, (row, column): Position, text: CompactString) -> Result<()> {
        if text.is_empty() {
            return Ok(());
        }
        self.spend(text.len().max(BYTES_A_CELL))?;
        let cells = self.rows.entry(row).or_default();
        match cells.binary_search_by_key(&column, |&(column, _)| column) {
            Ok(place) => cells[place].1 = text,
            Err(place) => cells.insert(place, (column, text)),
        }
        Ok(())
    }

    fn spend(&mut self, bytes: usize) -> Result<()> {
        let room = self.room.checked_sub(bytes);
        self.room = room.ok_or(Refusal::WorkbookTooLarge)?;
        Ok(())
    }

    /// `None` if it has no value.
    pub fn into_sheet(mut self, is_hidden: bool) -> Result<Option<Sheet>> {
        self.drop_far_cells();
        let cells = self.rows.values().flatten();
        let values = cells.filter(|(_, text)| text != UNSAVED_FORMULA);
        let mut columns = BTreeSet::new();
        columns.extend(values.map(|&(column, _)| column));
        let (Some(&first), Some(&last)) = (columns.first(), columns.last()) else {
            return Ok(None);
        };
        // A column of nothing but formulas beside the table is no part of it.
        for cells in self.rows.values_mut() {
            cells.retain(|(column, _)| (first..=last).contains(column));
        }
        self.fill_merged(&columns)?;
        let has_columns = first < last;
        Ok(Some(Sheet {
            text: self.text(has_columns)?.into_bytes(),
            separator: has_columns.then_some(SEPARATOR),
            is_hidden,
        }))
    }

    /// A stray cell far to the right would make its row, or the header, thousands of columns wide.
    fn drop_far_cells(&mut self) {
        let columns = self.rows.values().flatten().map(|&(column, _)| column);
        let columns = Vec::from_iter(columns.collect::<BTreeSet<u32>>());
        let is_gap = |[left, right]: &&[u32; 2]| right - left > WIDEST_GAP;
        let Some(&[edge, _]) = columns.array_windows().find(is_gap) else {
            return;
        };
        for cells in self
            .rows
            .values_mut()
            .filter(|cells| cells.first().is_some_and(|it| it.0 <= edge))
        {
            cells.retain(|&(column, _)| column <= edge);
        }
    }

    /// Rows and columns with nothing of their own only make a cell larger, and stay empty.
    fn fill_merged(&mut self, columns: &BTreeSet<u32>) -> Result<()> {
        let mut wide_rows = self.rows.iter().filter(|(_, cells)| cells.len() > 1);
        let Some((&header, cells)) = wide_rows.next() else {
            return Ok(());
        };
        let table = [cells[0].0, cells[cells.len() - 1].0];
        for [(top, left), (bottom, right)] in std::mem::take(&mut self.merged) {
            let own = self.rows.get(&top).map_or(&[][..], Vec::as_slice);
            let Some((_, text)) = own.iter().find(|&&(column, _)| column == left).cloned() else {
                continue;
            };
            // A title across the whole table is no record, wherever it is.
            if own.len() == 1 && left <= table[0] && right >= table[1] && top > header {
                self.rows.insert(top, vec![(0, format!("# {text}").into())]);
                continue;
            }
            // Titles and headers are spread to be centred.
            let right = if top <= header { left } else { right };
            let rows = self.rows.range(top..=bottom).map(|(&row, _)| row);
            for row in rows.collect::<Vec<_>>() {
                for &column in columns.range(left..=right) {
                    self.put((row, column), text.clone())?;
                }
            }
        }
        Ok(())
    }

    fn text(mut self, has_columns: bool) -> Result<String> {
        let mut text = String::new();
        let mut line = 0;
        for (row, cells) in std::mem::take(&mut self.rows) {
            self.pad(&mut text, '\n', row - line)?;
            line = row;
            let mut reached = 0;
            for (column, cell) in cells {
                if has_columns {
                    self.pad(&mut text, SEPARATOR, column - reached)?;
                    reached = column;
                }
                if has_columns && cell.contains('"') {
                    text.extend(["\"", &cell.replace('"', "\"\""), "\""]);
                } else {
                    text += &cell;
                }
            }
        }
        Ok(text + "\n")
    }

    fn pad(&mut self, text: &mut String, mark: char, count: u32) -> Result<()> {
        self.spend(count.saturating_sub(1) as usize)?;
        text.extend(std::iter::repeat_n(mark, count as usize));
        Ok(())
    }
}
