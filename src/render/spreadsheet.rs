//! The cells of a CSV, as other programs read them or as a Spanish Excel does.

use std::io::{self, Write};

use serde_json::Number;

use crate::text::inert;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    Plain,
    /// `;` between cells, a decimal comma, and the BOM that tells Excel that it is UTF-8.
    Excel,
}

impl Dialect {
    pub fn start<W: Write>(self, mut writer: W) -> io::Result<csv::Writer<W>> {
        let mut builder = csv::WriterBuilder::new();
        if self == Dialect::Excel {
            writer.write_all("\u{feff}".as_bytes())?;
            builder.delimiter(b';');
        }
        Ok(builder.from_writer(writer))
    }

    pub fn number_cell(self, number: &Number) -> String {
        match self {
            Dialect::Plain => number.to_string(),
            Dialect::Excel => without_exponent(number).replace('.', ","),
        }
    }
}

/// One that is too small to write out keeps its exponent, rather than become 0.
fn without_exponent(number: &Number) -> String {
    const SMALLEST_WRITTEN_OUT: f64 = 1e-30;
    let written = number.as_str();
    if !written.contains('e') {
        return written.to_owned();
    }
    match number.as_f64() {
        Some(value) if value.abs() >= SMALLEST_WRITTEN_OUT => value.to_string(),
        _ => written.to_uppercase(),
    }
}

/// An apostrophe keeps a spreadsheet from running the text as a formula.
pub fn text_cell(text: &str) -> String {
    const FORMULA_STARTS: [char; 4] = ['=', '+', '-', '@'];
    if text.trim_start().starts_with(FORMULA_STARTS) {
        format!("'{}", inert(text))
    } else {
        inert(text).into_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn excel_numbers_have_a_comma_and_lose_no_digit() {
        for (json, cell) in [
            ("-24", "-24"),
            ("0.25", "0,25"),
            ("9.5367431640625e-7", "0,00000095367431640625"),
            ("5.005e-30104", "5,005E-30104"),
        ] {
            assert_eq!(Dialect::Excel.number_cell(&json.parse().unwrap()), cell);
        }
    }
}
