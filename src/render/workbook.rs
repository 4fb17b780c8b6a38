//! Tables as the sheets of an Excel workbook. A text is always stored as text, so none runs as a formula.

use anyhow::{Result, ensure};
use chrono::{Datelike, NaiveDate};
use rust_xlsxwriter::{Color, ExcelDateTime, Format, FormatBorder, Worksheet};
use unicode_width::UnicodeWidthStr;

use crate::text::{inert, shortened};

/// What a sheet holds below its header.
const MOST_ROWS: usize = 1_048_575;
const MOST_COLUMNS: usize = 16_384;
/// Under Excel's limit even if every character takes two of its units.
const LONGEST_TEXT: usize = 16_000;
/// A longer sheet goes through a temporary file, which has no name.
const MOST_ROWS_IN_MEMORY: usize = 10_000;
/// In characters.
const WIDEST_COLUMN: usize = 100;
const WIDTH_OF_A_NUMBER: usize = 10;
/// For the indent, and the filter's button.
const PADDING: usize = 4;
const HEADER_FILL: Color = Color::RGB(0xdc_e8_f5);

pub enum Cell {
    Empty,
    Text(String),
    /// Shown with the decimals that it has.
    Number(f64),
    /// Shown with six decimals, and stored with all.
    Fraction(f64),
    Date(NaiveDate),
}

impl From<&str> for Cell {
    fn from(text: &str) -> Cell {
        Cell::Text(text.to_owned())
    }
}

impl From<usize> for Cell {
    fn from(count: usize) -> Cell {
        Cell::Number(count as f64)
    }
}

pub struct Workbook {
    book: rust_xlsxwriter::Workbook,
    text: Format,
    paragraph: Format,
    fraction: Format,
    date: Format,
}

impl Workbook {
    pub fn new() -> Workbook {
        let format = |code| Format::new().set_num_format(code);
        Workbook {
            book: rust_xlsxwriter::Workbook::new(),
            // With this format a cell is still text after someone has edited it.
            text: format("@").set_indent(1),
            paragraph: Format::new().set_indent(1).set_text_wrap(),
            fraction: format("0.000000"),
            date: format("dd/mm/yyyy"),
        }
    }

    pub fn add(
        &mut self,
        name: &str,
        headers: &[impl AsRef<str>],
        rows: impl ExactSizeIterator<Item = Vec<Cell>>,
    ) -> Result<()> {
        let count = rows.len();
        ensure!(
            count <= MOST_ROWS && headers.len() <= MOST_COLUMNS,
            "la hoja «{name}» tendría {count} filas y {} columnas, y admite {MOST_ROWS} y \
             {MOST_COLUMNS}; pida menos animales, o la lista en CSV",
            headers.len()
        );
        let mut sheet = match count {
            ..=MOST_ROWS_IN_MEMORY => Worksheet::new(),
            _ => self.book.new_worksheet_with_constant_memory()?,
        };
        sheet
            .set_name(name)?
            .set_freeze_panes(1, 0)?
            .set_repeat_rows(0, 0)?;
        sheet.set_landscape().set_print_fit_to_pages(1, 0);
        sheet.autofilter(0, 0, count as u32, headers.len() as u16 - 1)?;

        let heading = self
            .text
            .clone()
            .set_bold()
            .set_background_color(HEADER_FILL);
        let heading = heading.set_border_bottom(FormatBorder::Thin);
        let mut widths = Vec::new();
        for (column, header) in (0..).zip(headers) {
            let header = fitted(header.as_ref());
            widths.push(header.width());
            sheet.write_string_with_format(0, column, header, &heading)?;
        }
        for (row, cells) in (1..).zip(rows) {
            for ((column, cell), width) in (0..).zip(cells).zip(&mut widths) {
                *width = self.write(&mut sheet, row, column, cell)?.max(*width);
            }
        }
        for (column, width) in (0..).zip(widths) {
            sheet.set_column_width(column, (width.min(WIDEST_COLUMN) + PADDING) as f64)?;
        }
        self.book.push_worksheet(sheet);
        Ok(())
    }

    /// Returns the cell's width.
    fn write(&self, sheet: &mut Worksheet, row: u32, column: u16, cell: Cell) -> Result<usize> {
        match cell {
            Cell::Text(text) if !text.is_empty() => {
                let width = text.width();
                let format = if width > WIDEST_COLUMN {
                    &self.paragraph
                } else {
                    &self.text
                };
                sheet.write_string_with_format(row, column, fitted(&text), format)?;
                return Ok(width);
            }
            Cell::Number(number) if number.is_finite() => {
                sheet.write_number(row, column, number)?
            }
            Cell::Fraction(number) if number.is_finite() => {
                sheet.write_number_with_format(row, column, number, &self.fraction)?
            }
            Cell::Date(day) => {
                let day =
                    ExcelDateTime::from_ymd(day.year() as u16, day.month() as u8, day.day() as u8)?;
                sheet.write_datetime_with_format(row, column, day, &self.date)?
            }
            _ => return Ok(0),
        };
        Ok(WIDTH_OF_A_NUMBER)
    }

    pub fn into_bytes(mut self) -> Result<Vec<u8>> {
        Ok(self.book.save_to_buffer()?)
    }
}

impl Cell {
    /// `None` for a day that some spreadsheets can't hold, or count otherwise.
    pub fn date(day: NaiveDate) -> Option<Cell> {
        (1901..=9999)
            .contains(&day.year())
            .then_some(Cell::Date(day))
    }
}

fn fitted(text: &str) -> String {
    shortened(&inert(text), LONGEST_TEXT)
}
