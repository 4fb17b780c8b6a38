//! Splitting one row into cells. `csv` does it, with quoting on or off.

use std::io::{Cursor, SeekFrom};

use crate::formats::limits;

/// Opening and closing quotes.
pub const QUOTES: [(char, char); 4] = [('"', '"'), ('“', '”'), ('«', '»'), ('„', '“')];
/// A quote that has not closed after so many separators is a stray one.
const MOST_SEPARATORS_IN_QUOTES: usize = 100;

type Reader = csv::Reader<Cursor<Vec<u8>>>;

pub struct Splitter {
    separator: char,
    with_quoting: Reader,
    without_quoting: Reader,
    record: csv::StringRecord,
}

impl Splitter {
    /// The separator is an ASCII character.
    pub fn new(separator: char) -> Splitter {
        let reader = |quoting| {
            csv::ReaderBuilder::new()
                .delimiter(separator as u8)
                .quoting(quoting)
                .has_headers(false)
                .flexible(true)
                .from_reader(Cursor::default())
        };
        Splitter {
            separator,
            with_quoting: reader(true),
            without_quoting: reader(false),
            record: csv::StringRecord::new(),
        }
    }

    /// Whether prose may hold the separator.
    pub fn is_punctuation(&self) -> bool {
        matches!(self.separator, ',' | ';')
    }

    /// The cells of a row, if it is quoted just as a spreadsheet would write them.
    pub fn as_saved(&mut self, row: &str) -> Option<Vec<String>> {
        let row = row.trim_end_matches(' ');
        let cells = self.split(row, true);
        // csv never refuses a row, so writing it back is what shows a quote that is out of place.
        let mut rest = row;
        for cell in &cells {
            if rest.starts_with('"') {
                rest = rest.strip_prefix(&format!("\"{}\"", cell.replace('"', "\"\"")))?;
            } else if closing_quote_for(cell).is_some() && !row.contains('\n') {
                return None;
            } else {
                rest = rest.strip_prefix(cell.as_str())?;
            }
            rest = rest.strip_prefix(self.separator).unwrap_or(rest);
        }
        rest.is_empty().then_some(cells)
    }

    /// The cells of one line, with quoting off. What was typed between quotes is then put together
    /// again, as in `a, "b, c"` or `"Sí, claro" (Primera parte)`.
    pub fn as_typed(&mut self, line: &str) -> Vec<String> {
        let mut pieces = self.split(line, false).into_iter();
        let mut cells = Vec::new();
        while let Some(piece) = pieces.next() {
            let Some((cell, more)) = self.quoted_cell(&piece, pieces.as_slice()) else {
                cells.push(piece);
                continue;
            };
            cells.push(cell);
            pieces.by_ref().take(more).for_each(drop);
        }
        cells
    }

    /// The cell that a quote opens, and how many of the following pieces it takes.
    fn quoted_cell(&self, first: &str, following: &[String]) -> Option<(String, usize)> {
        let closing = closing_quote_for(first)?;
        let closes = |piece: &String| match closing {
            '"' => has_odd_quotes(piece),
            _ => piece.contains(closing),
        };
        let is_closed = match closing {
            '"' => !has_odd_quotes(first),
            _ => first.contains(closing),
        };
        let mut nearby = following.iter().take(MOST_SEPARATORS_IN_QUOTES);
        let more = if is_closed {
            0
        } else {
            1 + nearby.position(closes)?
        };
        let mut cell = first.to_owned();
        for piece in &following[..more] {
            cell.push(self.separator);
            cell.push_str(piece);
        }
        match unquoted(cell.trim()) {
            Some(inside) => Some((inside, more)),
            None => self.is_punctuation().then_some((cell, more)),
        }
    }

    fn split(&mut self, row: &str, quoting: bool) -> Vec<String> {
        let reader = if quoting {
            &mut self.with_quoting
        } else {
            &mut self.without_quoting
        };
        let input = reader.get_mut().get_mut();
        input.clear();
        input.extend_from_slice(row.as_bytes());
        // Neither step can fail on valid text in memory.
        let _ = reader.seek_raw(SeekFrom::Start(0), csv::Position::new());
        let _ = reader.read_record(&mut self.record);

        let mut fields = self.record.iter();
        let mut cells: Vec<String> = fields
            .by_ref()
            .take(limits::FIELDS)
            .map(String::from)
            .collect();
        if let Some(first_extra) = fields.next() {
            let join =
                |extra: String, field| extra + self.separator.encode_utf8(&mut [0; 4]) + field;
            cells.push(fields.fold(first_extra.to_owned(), join));
        }
        cells
    }
}

pub fn has_odd_quotes(text: &str) -> bool {
    text.matches('"').count() % 2 == 1
}

/// `None` unless the text opens with a quote.
fn closing_quote_for(text: &str) -> Option<char> {
    let first = text.trim_start().chars().next()?;
    let (_, closing) = QUOTES.iter().find(|(opening, _)| *opening == first)?;
    Some(*closing)
}

/// The inside of a cell that is wholly between straight quotes, with any others doubled.
fn unquoted(cell: &str) -> Option<String> {
    let inside = cell.strip_prefix('"')?.strip_suffix('"')?;
    let has_lone_quote = inside.split("\"\"").any(|part| part.contains('"'));
    (!has_lone_quote).then(|| inside.replace("\"\"", "\""))
}
