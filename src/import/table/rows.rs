//! A table's rows. Each is read with quoting on if its quotes are a spreadsheet's, and else with it
//! off, so that a quote that never closes can't swallow the rest of the file.

use std::collections::VecDeque;

use anyhow::Result;

use super::cells::{Splitter, has_odd_quotes};
use crate::import::encoding::decode;
use crate::import::limits;
use crate::import::lines::{Block, Lines};
use crate::source::Numbered;

/// The rows that are not empty, without their trailing empty cells.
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
    pub fn sample(head: &[u8], separator: char) -> Vec<Numbered<Vec<String>>> {
        const SAMPLE_ROWS: usize = 500;
        let mut rows = Rows::empty(separator);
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
            self.read_ahead()?;
            let Some((line, text)) = self.ahead.pop_front() else {
                return Ok(None);
            };
            let mut cells = self.split(&text);
            while cells.pop_if(|cell| cell.trim().is_empty()).is_some() {}
            if !cells.is_empty() {
                return Ok(Some((line, cells)));
            }
        }
    }

    fn read_ahead(&mut self) -> Result<()> {
        while self.ahead.len() < limits::LINES_A_ROW
            && let Some(source) = &mut self.source
        {
            match source.next_block()? {
                Some(block) => self.queue(&block),
                None => self.source = None,
            }
        }
        Ok(())
    }

    fn queue(&mut self, block: &Block) {
        for (line, bytes) in block.lines().filter(|(_, bytes)| !bytes.is_empty()) {
            self.ahead.push_back((line, decode(bytes).into_owned()));
        }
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

    /// For a row with a quoted cell that goes on in the next lines, which it then takes.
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

#[cfg(test)]
mod tests {
    use super::*;

    fn rows(text: &str, separator: char) -> Vec<Vec<String>> {
        let rows = Rows::sample(text.as_bytes(), separator).into_iter();
        rows.map(|(_, cells)| cells).collect()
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
