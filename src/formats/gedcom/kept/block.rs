//! A block of kept lines, unpacked and split into its records.

use std::io;

use compact_str::{CompactString, format_compact};
use memchr::memmem;

use super::node::Node;
use crate::family::PackedBlock;
use crate::formats::gedcom::line::Meaning;

pub struct KeptBlock {
    text: String,
    /// Where each record starts, and the number of that line.
    starts: Vec<(usize, u64)>,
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
        let text = String::from_utf8(bytes).map_err(io::Error::other)?;
        let mut starts = Vec::new();
        let mut offset = 0;
        for (line, number) in text.split_inclusive('\n').zip(block.first_line..) {
            if opens_record(line) {
                starts.push((offset, number));
            }
            offset += line.len();
        }
        Ok(KeptBlock { text, starts })
    }

    pub fn record(&self, index: usize) -> RecordText<'_> {
        let (start, line) = self.starts[index];
        let end = self
            .starts
            .get(index + 1)
            .map_or(self.text.len(), |it| it.0);
        RecordText {
            line,
            text: &self.text[start..end],
        }
    }

    pub fn records(&self) -> impl Iterator<Item = RecordText<'_>> {
        (0..self.starts.len()).map(|index| self.record(index))
    }

    /// Those that have some text anywhere, each once.
    pub fn records_with(&self, text: &str) -> Vec<RecordText<'_>> {
        let places = memmem::find_iter(self.text.as_bytes(), text);
        let after = |place| self.starts.partition_point(|&(start, _)| start <= place);
        let mut indexes: Vec<usize> = places.filter_map(|it| after(it).checked_sub(1)).collect();
        indexes.dedup();
        indexes
            .into_iter()
            .map(|index| self.record(index))
            .collect()
    }

    /// The record whose first line has this number.
    pub fn record_at(&self, line: u64) -> Option<RecordText<'_>> {
        let index = self.starts.binary_search_by_key(&line, |it| it.1).ok()?;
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
