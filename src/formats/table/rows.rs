//! A table's rows. Each is read with quoting on if its quotes are a spreadsheet's, and else with it
//! off, so that a quote that never closes can't swallow the rest of the file.

use std::collections::VecDeque;

use super::cell_kind::{is_columns, is_text, word_count};
use super::cells::{QUOTES, Splitter, has_odd_quotes};
use crate::formats::Result;
use crate::formats::bytes::encoding::decode;
use crate::formats::bytes::lines::{Lines, split_lines};
use crate::formats::limits;
use crate::source::Numbered;
use crate::text::{clean, quoted};

/// From the least likely in ordinary text to the most. Spaces may part columns too.
pub const SEPARATORS: [char; 5] = ['|', '\t', ';', ',', '='];

#[derive(Clone, Debug)]
pub struct Row {
    /// The line that the row starts on.
    pub line: u64,
    /// The cells as they were written, less the empty ones at the end.
    pub cells: Vec<String>,
    /// Its first cell is between quotes, and not just because every cell is.
    pub is_quoted: bool,
}

impl Row {
    /// A trimmed cell, which is empty if the row lacks it.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell.trim())
    }

    pub fn filled_cells(&self) -> impl Iterator<Item = &str> {
        self.cells
            .iter()
            .map(|cell| cell.trim())
            .filter(|cell| !cell.is_empty())
    }

    /// The whole row, as a message quotes it.
    pub fn quoted(&self) -> String {
        quoted(&clean(&self.cells.join(" ")))
    }

    /// A rule or a comment. `#12` may be an id, and `#FID` starts a header.
    pub fn is_decoration(&self) -> bool {
        let is_rule = |cell: &String| cell.chars().all(|c| " `-=_~*:+".contains(c));
        let comment = self.cell(0).strip_prefix('#');
        let is_comment = comment.is_some_and(|rest| {
            rest.starts_with(' ') || (rest.starts_with('#') && !rest.ends_with('#'))
        });
        is_comment || self.cells.iter().all(is_rule)
    }

    /// Puts a phrase's `2,5` together again where it was split as two cells.
    pub fn rejoin_columns(&mut self, separator: char) {
        let joined = |pair: &[String]| format!("{},{}", pair[0], pair[1]);
        if separator == ','
            && let Some(at) = self
                .cells
                .windows(2)
                .position(|pair| is_columns(&joined(pair)))
        {
            self.cells[at] = joined(&self.cells[at..]);
            self.cells.remove(at + 1);
        }
    }

    /// Puts a phrase together again where its own commas split it, if the row has too many cells.
    pub fn rejoin_phrase(&mut self, column: usize, width: usize, separator: char) {
        let goes_on = |cell: &String| {
            let rest = cell.strip_prefix(' ').unwrap_or_default();
            rest.starts_with(char::is_lowercase) || (is_text(rest) && word_count(rest) > 2)
        };
        while matches!(separator, ',' | ';')
            && !self.is_quoted
            && self.cells.len() > width
            && self.cells.get(column + 1).is_some_and(goes_on)
        {
            let rest = self.cells.remove(column + 1);
            self.cells[column] += &format!("{separator}{rest}");
        }
    }
}

/// The rows that are not empty.
pub struct Rows<'a, 'b> {
    source: Option<&'a mut Lines<'b>>,
    /// The lines that have been read and not yet split.
    ahead: VecDeque<Numbered<String>>,
    separator: char,
    splitter: Splitter,
}

impl<'a, 'b> Rows<'a, 'b> {
    pub fn new(source: &'a mut Lines<'b>, separator: char) -> Self {
        Rows {
            source: Some(source),
            ..Rows::empty(separator)
        }
    }

    fn empty(separator: char) -> Self {
        Rows {
            source: None,
            ahead: VecDeque::new(),
            separator,
            splitter: Splitter::new(separator),
        }
    }

    /// The first rows of a file's head.
    pub fn sample(head: &[u8], separator: char, most: usize) -> Vec<Row> {
        let mut rows = Rows::empty(separator);
        let lines = (1..)
            .zip(split_lines(head))
            .filter(|(_, line)| !line.is_empty());
        rows.queue(lines.take(most.saturating_add(limits::LINES_A_ROW)));
        std::iter::from_fn(|| rows.next().ok()?)
            .take(most)
            .collect()
    }

    pub fn next(&mut self) -> Result<Option<Row>> {
        loop {
            self.read_ahead()?;
            let Some((line, text)) = self.ahead.pop_front() else {
                return Ok(None);
            };
            let mut cells = match self.separator {
                ' ' => self.split_at_spaces(&text),
                _ => self.split(&text),
            };
            while cells.pop_if(|cell| cell.trim().is_empty()).is_some() {}
            if !cells.is_empty() {
                let is_quoted = is_quoted(&text, &cells);
                return Ok(Some(Row {
                    line,
                    cells,
                    is_quoted,
                }));
            }
        }
    }

    fn read_ahead(&mut self) -> Result<()> {
        while self.ahead.len() < limits::LINES_A_ROW
            && let Some(source) = &mut self.source
        {
            match source.next_block()? {
                Some(block) => self.queue(block.lines()),
                None => self.source = None,
            }
        }
        Ok(())
    }

    fn queue<'l>(&mut self, lines: impl Iterator<Item = Numbered<&'l [u8]>>) {
        for (line, bytes) in lines.filter(|(_, bytes)| !bytes.is_empty()) {
            self.ahead.push_back((line, decode(bytes).into_owned()));
        }
    }

    /// Any run of spaces or tabs parts two cells.
    fn split_at_spaces(&mut self, line: &str) -> Vec<String> {
        let words: Vec<&str> = line.split_whitespace().collect();
        // A comment stays whole, to be known for one.
        if words.first() == Some(&"#") {
            return vec![line.to_owned()];
        }
        self.split(&words.join(" "))
    }

    fn split(&mut self, line: &str) -> Vec<String> {
        if line.contains('"')
            && let Some(cells) = self
                .splitter
                .as_saved(line)
                .or_else(|| self.split_several_lines(line))
        {
            return cells;
        }
        self.splitter.as_typed(line)
    }

    /// Splits a row whose quoted cell goes on in the next lines, and takes those lines.
    fn split_several_lines(&mut self, first: &str) -> Option<Vec<String>> {
        if !has_odd_quotes(first) {
            return None;
        }
        let following = || self.ahead.iter().map(|(_, line)| line.as_str());
        let more = 1 + following()
            .take(limits::LINES_A_ROW - 1)
            .position(has_odd_quotes)?;
        let lines: Vec<&str> = [first].into_iter().chain(following().take(more)).collect();
        let cells = self.splitter.as_saved(&lines.join("\n"))?;
        // Lines that each have a whole row's bars or tabs are rows, between two stray quotes.
        let is_whole_row = |line: &&str| line.split(self.separator).count() >= cells.len();
        let are_rows = lines.iter().all(is_whole_row);
        let swallows_separator =
            |cell: &String| cell.contains('\n') && cell.contains(self.separator);
        if !self.splitter.is_punctuation() && are_rows && cells.iter().any(swallows_separator) {
            return None;
        }
        self.ahead.drain(..more);
        Some(cells)
    }
}

fn is_quoted(line: &str, cells: &[String]) -> bool {
    let openings = QUOTES.map(|(opening, _)| opening);
    let has_own_quotes = cells[0].trim_start().starts_with(openings);
    let is_all_quoted = cells.len() > 1 && line.matches('"').count() >= 2 * cells.len();
    has_own_quotes || (line.trim_start().starts_with('"') && !is_all_quoted)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rows(text: &str, separator: char) -> Vec<Vec<String>> {
        let rows = Rows::sample(text.as_bytes(), separator, usize::MAX).into_iter();
        rows.map(|row| row.cells).collect()
    }

    #[test]
    fn reads_a_spreadsheets_quoting() {
        assert_eq!(
            rows("a,\"b, \"\"c\"\"\",\"d:\ne,f\"\n,,\ng,,\n", ','),
            [vec!["a", "b, \"c\"", "d:\ne,f"], vec!["g"]]
        );
    }

    #[test]
    fn quotes_typed_by_hand_hold_their_separators() {
        assert_eq!(
            rows("a, \"b, \"\"c\"\"\" ,«d, e»", ','),
            [["a", "b, \"c\"", "«d, e»"]]
        );
        assert_eq!(rows("\"a; b\" (fin);c", ';'), [["\"a; b\" (fin)", "c"]]);
    }

    #[test]
    fn a_stray_quote_stays_in_its_cell() {
        assert_eq!(
            rows("a|\"b\nc|d\ne|5\"\n", '|'),
            [["a", "\"b"], ["c", "d"], ["e", "5\""]]
        );
        assert_eq!(
            rows("a,\"b\nc,\"d, e\"\n", ','),
            [["a", "\"b"], ["c", "d, e"]]
        );
    }
}
