//! Aligned columns under their headings.

use comfy_table::{CellAlignment, Table, presets};
use unicode_width::UnicodeWidthStr;

use super::terminal::Text;
use crate::text::inert;

const GAP: u16 = 2;
/// A wider cell overflows its column, so that one freak does not push every row aside.
const WIDEST_COLUMN: usize = 60;
/// Keeps the place of such a cell. Inert text never has this character.
const PLACEHOLDER: &str = "\u{fffe}";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Align {
    Left,
    Right,
}

impl Text {
    /// Cells beyond the columns are left out.
    pub fn table(
        &mut self,
        columns: &[(&str, Align)],
        rows: impl IntoIterator<Item = Vec<String>>,
    ) -> &mut Text {
        let placeholder = PLACEHOLDER.repeat(WIDEST_COLUMN);
        let mut overflowing = Vec::new();
        let mut fitted = |cell: &String| {
            let cell = inert(cell).into_owned();
            if cell.width() <= WIDEST_COLUMN {
                return cell;
            }
            overflowing.push(cell);
            placeholder.clone()
        };

        let mut table = Table::new();
        table.load_style(presets::NOTHING);
        table.set_header(columns.iter().map(|&(heading, _)| heading));
        for row in rows {
            table.add_row(row.iter().take(columns.len()).map(&mut fitted));
        }
        for (column, (_, align)) in table.column_iter_mut().zip(columns) {
            column.set_padding((0, GAP));
            if *align == Align::Right {
                column.set_cell_alignment(CellAlignment::Right);
            }
        }

        let mut lines = table.lines();
        self.heading(lines.next().unwrap_or_default().trim_end());
        let mut overflowing = overflowing.into_iter();
        for mut line in lines {
            while line.contains(&placeholder) {
                line = line.replacen(&placeholder, &overflowing.next().unwrap_or_default(), 1);
            }
            self.line(line.trim_end());
        }
        self
    }

    /// The same, or one line where there are no rows.
    pub fn table_or(
        when_empty: &str,
        columns: &[(&str, Align)],
        rows: impl IntoIterator<Item = Vec<String>>,
    ) -> Text {
        let mut rows = rows.into_iter().peekable();
        if rows.peek().is_none() {
            return when_empty.into();
        }
        let mut text = Text::default();
        text.table(columns, rows);
        text
    }
}
