//! Splitting lines into fields. The csv crate can't do it: with quoting on, one stray quote swallows
//! the rest of a file, and with it off a spreadsheet's quoting is lost. Here each field decides.

use std::collections::VecDeque;

use anyhow::Result;

use crate::grid::Columns;
use crate::import::encoding::decode;
use crate::import::limits;
use crate::import::lines::{Block, Lines};
use crate::source::Numbered;

/// Opening and closing quotes.
pub const QUOTES: [(char, char); 4] = [('"', '"'), ('“', '”'), ('«', '»'), ('„', '“')];
const LINES_A_FIELD: usize = 20;

/// The rows of a table that are not empty, without their trailing empty fields.
pub struct Rows<'a, 'b> {
    source: Option<&'a mut Lines<'b>>,
    ahead: VecDeque<Numbered<String>>,
    separator: char,
}

impl<'a, 'b> Rows<'a, 'b> {
    pub fn new(source: &'a mut Lines<'b>, separator: char) -> Self {
        Rows {
            source: Some(source),
            ahead: VecDeque::new(),
            separator,
        }
    }

    /// The first rows of a file's head.
    pub fn sample(head: &[u8], separator: char) -> Vec<Numbered<Vec<String>>> {
        const SAMPLE_ROWS: usize = 500;
        let mut rows = Rows {
            source: None,
            ahead: VecDeque::new(),
            separator,
        };
        rows.queue(&Block {
            first_line: 1,
            bytes: head.to_vec(),
        });
        std::iter::from_fn(|| rows.next().ok()?)
            .take(SAMPLE_ROWS)
            .collect()
    }

    pub fn next(&mut self) -> Result<Option<Numbered<Vec<String>>>> {
        loop {
            while self.ahead.len() <= LINES_A_FIELD
                && let Some(block) = self
                    .source
                    .as_mut()
                    .map(|lines| lines.next_block())
                    .transpose()?
                    .flatten()
            {
                self.queue(&block);
            }
            let Some((line, text)) = self.ahead.pop_front() else {
                return Ok(None);
            };
            let mut fields = self.split(text);
            while fields.pop_if(|field| field.trim().is_empty()).is_some() {}
            if !fields.is_empty() {
                return Ok(Some((line, fields)));
            }
        }
    }

    fn queue(&mut self, block: &Block) {
        let filled = block.lines().filter(|(_, bytes)| !bytes.is_empty());
        self.ahead
            .extend(filled.map(|(line, bytes)| (line, decode(bytes).into_owned())));
    }

    fn split(&mut self, mut text: String) -> Vec<String> {
        let (mut fields, mut start) = (Vec::new(), 0);
        while start <= text.len() {
            if fields.len() == limits::FIELDS {
                fields.push(text[start..].to_owned());
                break;
            }
            if self.is_left_open(&text[start..]) {
                let lines = self.lines_closing_field(fields.len());
                self.ahead
                    .drain(..lines)
                    .for_each(|(_, more)| text.extend(["\n", &more]));
            }
            let (field, length) = self.field(&text[start..]);
            fields.push(field);
            start += length + 1;
        }
        fields
    }

    fn skip_spaces<'t>(&self, text: &'t str) -> &'t str {
        text.trim_start_matches(|c: char| c != self.separator && c.is_whitespace())
    }

    fn is_left_open(&self, text: &str) -> bool {
        self.skip_spaces(text)
            .strip_prefix('"')
            .is_some_and(|inside| closing_quote(inside).is_none())
    }

    fn ends_field(&self, after_quote: &str) -> bool {
        self.skip_spaces(after_quote)
            .chars()
            .next()
            .is_none_or(|next| next == self.separator)
    }

    /// How many more lines a quoted field takes, or 0 if its quote is a stray one.
    fn lines_closing_field(&self, fields_before: usize) -> usize {
        for (count, (_, line)) in (1..).zip(self.ahead.iter().take(LINES_A_FIELD)) {
            let closing = closing_quote(line);
            let inside = &line[..closing.unwrap_or(line.len())];
            // Prose has commas and semicolons too, but with a space after them.
            let separates = |&(at, _): &(usize, &str)| {
                !",;".contains(self.separator) || !inside[at + 1..].starts_with(' ')
            };
            if inside
                .match_indices(self.separator)
                .filter(separates)
                .count()
                >= fields_before.max(1)
            {
                break;
            }
            if let Some(closing) = closing {
                return if self.ends_field(&line[closing + 1..]) {
                    count
                } else {
                    0
                };
            }
        }
        0
    }

    /// The first field of a text, and its length there.
    fn field(&self, text: &str) -> (String, usize) {
        let end_from = |from: usize| {
            text[from..]
                .find(self.separator)
                .map_or(text.len(), |end| from + end)
        };
        let trimmed = self.skip_spaces(text);
        let quoted = QUOTES
            .iter()
            .find_map(|&(open, close)| Some((trimmed.strip_prefix(open)?, close)));
        let mut protected = 0;
        if let Some((inside, close)) = quoted {
            let start = text.len() - inside.len();
            // Searching no further keeps a line of unclosed quotes from costing its square.
            let nearby = &inside[..inside.floor_char_boundary(2000)];
            match if close == '"' {
                closing_quote(inside)
            } else {
                nearby.find(close)
            } {
                Some(end) if close == '"' && self.ends_field(&inside[end + 1..]) => {
                    return (inside[..end].replace("\"\"", "\""), end_from(start + end));
                }
                // Not a spreadsheet's quoting, as in `"frase" (Primera parte)`: the quotes are part of the text.
                Some(end) if ",;".contains(self.separator) => protected = start + end,
                _ => {}
            }
        }
        let end = end_from(protected);
        (text[..end].to_owned(), end)
    }
}

/// Puts `2,5` together again where it was split as two fields.
pub fn rejoin_columns(separator: char, fields: &mut Vec<String>) {
    let joined = |pair: &[String]| format!("{},{}", pair[0], pair[1]);
    if separator == ','
        && let Some(at) = fields
            .windows(2)
            .position(|pair| joined(pair).parse::<Columns>().is_ok())
    {
        fields[at] = joined(&fields[at..]);
        fields.remove(at + 1);
    }
}

/// The first quote that is not doubled.
fn closing_quote(inside: &str) -> Option<usize> {
    let mut from = 0;
    loop {
        let at = from + inside[from..].find('"')?;
        if !inside[at + 1..].starts_with('"') {
            return Some(at);
        }
        from = at + 2;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rows(text: &str, separator: char) -> Vec<Vec<String>> {
        Rows::sample(text.as_bytes(), separator)
            .into_iter()
            .map(|(_, fields)| fields)
            .collect()
    }

    #[test]
    fn reads_a_spreadsheets_quoting() {
        assert_eq!(
            rows("a, \"b, \"\"c\"\"\",\"d\ne, f\"\n,,\ng,,\n", ','),
            [vec!["a", "b, \"c\"", "d\ne, f"], vec!["g"]]
        );
    }

    #[test]
    fn a_stray_quote_stays_in_its_field() {
        assert_eq!(
            rows("a|\"b\nc|d\ne|5\"\n", '|'),
            [["a", "\"b"], ["c", "d"], ["e", "5\""]]
        );
        assert_eq!(rows("\"a; b\" (fin);c", ';'), [["\"a; b\" (fin)", "c"]]);
    }
}
