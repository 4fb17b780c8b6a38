//! A block of kept lines, unpacked and split into its records.

use std::cell::OnceCell;
use std::io;

use compact_str::{CompactString, format_compact};
use memchr::{memmem, memrchr_iter};

use super::node::Node;
use crate::family::PackedBlock;
use crate::formats::gedcom::line::Meaning;
use crate::text::count_byte;

pub struct KeptBlock {
    text: String,
    first_line: u64,
    /// Where each record starts, and the number of that line. A search for a few records does without them.
    starts: OnceCell<Vec<(usize, u64)>>,
}

/// A record that is not taken apart yet.
#[derive(Clone, Copy)]
pub struct RecordText<'a> {
    line: u64,
    text: &'a str,
}

impl KeptBlock {
    pub fn unpack(block: &PackedBlock) -> io::Result<KeptBlock> {
        let bytes = zstd::decode_all(&block.packed[..])?;
        Ok(KeptBlock {
            text: String::from_utf8(bytes).map_err(io::Error::other)?,
            first_line: block.first_line,
            starts: OnceCell::new(),
        })
    }

    fn starts(&self) -> &[(usize, u64)] {
        self.starts.get_or_init(|| {
            let numbered = self.lines_from(0).zip(self.first_line..);
            let opening = numbered.filter(|((_, line), _)| opens_record(line));
            opening
                .map(|((start, _), number)| (start, number))
                .collect()
        })
    }

    /// Each with its offset, from one that starts a line.
    fn lines_from(&self, mut offset: usize) -> impl Iterator<Item = (usize, &str)> {
        self.text[offset..].split_inclusive('\n').map(move |line| {
            offset += line.len();
            (offset - line.len(), line)
        })
    }

    pub fn record(&self, index: usize) -> RecordText<'_> {
        let (start, line) = self.starts()[index];
        let next = self.starts().get(index + 1);
        let end = next.map_or(self.text.len(), |it| it.0);
        RecordText {
            line,
            text: &self.text[start..end],
        }
    }

    pub fn records(&self) -> impl Iterator<Item = RecordText<'_>> {
        (0..self.starts().len()).map(|index| self.record(index))
    }

    /// Those that have some text anywhere, each once.
    pub fn records_with(&self, text: &str) -> Vec<RecordText<'_>> {
        let (bytes, finder) = (self.text.as_bytes(), memmem::Finder::new(text));
        let mut records = Vec::new();
        // All before this offset has been gone through, and this is the number of its line.
        let (mut passed, mut line) = (0, self.first_line);
        while passed < bytes.len()
            && let Some(distance) = finder.find(&bytes[passed..])
        {
            let (start, end) = self.record_around(passed + distance);
            let lines_to = |place| line + count_byte(&bytes[passed..place], b'\n') as u64;
            records.extend(start.map(|start| RecordText {
                line: lines_to(start),
                text: &self.text[start..end],
            }));
            (passed, line) = (end, lines_to(end));
        }
        records
    }

    /// Where the record with an offset starts, unless the offset comes before them all, and where the next does.
    fn record_around(&self, place: usize) -> (Option<usize>, usize) {
        let newlines = memrchr_iter(b'\n', &self.text.as_bytes()[..place]);
        let mut line_starts = newlines.map(|newline| newline + 1).chain([0]).peekable();
        let own_line = line_starts.peek().copied().unwrap_or(0);
        let is_opening = |(_, line): &(usize, &str)| opens_record(line);
        let start = line_starts.find_map(|start| self.lines_from(start).next().filter(is_opening));
        let next = self.lines_from(own_line).skip(1).find(is_opening);
        (
            start.map(|it| it.0),
            next.map_or(self.text.len(), |it| it.0),
        )
    }

    /// The record whose first line has this number.
    pub fn record_at(&self, line: u64) -> Option<RecordText<'_>> {
        let index = self.starts().binary_search_by_key(&line, |it| it.1).ok()?;
        Some(self.record(index))
    }
}

fn opens_record(line: &str) -> bool {
    match line.as_bytes() {
        [b'1'..=b'9', b' ', b'A'..=b'Z' | b'_', ..] => false,
        [b'0', b' ', b'@', .., b' ', b'I', b'N', b'D', b'I', b'\n'] => true,
        _ => Meaning::of(line.trim_end_matches('\n')).opens_record(),
    }
}

impl RecordText<'_> {
    pub fn node(self) -> Node {
        Node::parse(self.text)
    }

    /// Its first line alone.
    pub fn head(self) -> Node {
        Node::parse(self.text.split('\n').next().unwrap_or_default())
    }

    /// The id that the reader knows it by, which is made up if it has none.
    pub fn id(self, node: &Node) -> CompactString {
        if node.xref.is_empty() {
            return format_compact!("{}{}", RecordText::MADE_UP, self.line);
        }
        node.xref.clone()
    }

    /// What comes before the line's number in an id that is made up.
    pub const MADE_UP: &'static str = "línea";

    /// Every id that a person has been given so starts there.
    pub fn line_in(id: &str) -> Option<u64> {
        id.strip_prefix(RecordText::MADE_UP)?.parse().ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_gives_the_records_that_splitting_the_whole_block_does() {
        let text = "1 NOTE Paz\n0 @I1@ INDI\n1 NAME Ana /Paz/\n1 NOTE Paz\n\n0 @I2@ INDI\n1 NAME Íñigo\n  0 @I3@ INDI\n1 NAME Paz";
        let block = KeptBlock {
            text: text.into(),
            first_line: 7,
            starts: OnceCell::new(),
        };
        let parts = |record: RecordText| (record.line, record.text.to_owned());
        for (wanted, count) in [
            ("Paz", 2),
            ("@I2@", 1),
            ("ñ", 1),
            ("0 @", 3),
            ("", 3),
            ("Rey", 0),
        ] {
            let having = block
                .records()
                .filter(|record| record.text.contains(wanted));
            let found = Vec::from_iter(block.records_with(wanted).into_iter().map(parts));
            assert_eq!(found, Vec::from_iter(having.map(parts)), "{wanted}");
            assert_eq!(found.len(), count, "{wanted}");
        }
    }
}
