//! The tags of a game that is being read.

use compact_str::CompactString;

use super::tag_pair::{TagPair, unescape};
use crate::formats::bytes::encoding::decode;
use crate::text::clean;

/// Room for the tags that most games have.
const USUAL_COUNT: usize = 12;

#[derive(Default)]
pub struct Tags {
    /// Names and values, as a `Game` keeps them.
    pairs: Vec<(CompactString, CompactString)>,
    /// Where each tag is in the block.
    offsets: Vec<usize>,
}

pub struct Tag<'a> {
    pub offset: usize,
    pub value: &'a str,
}

impl Tags {
    pub fn len(&self) -> usize {
        self.pairs.len()
    }

    pub fn is_empty(&self) -> bool {
        self.pairs.is_empty()
    }

    /// Names are compared without case.
    pub fn position(&self, name: &[u8]) -> Option<usize> {
        self.pairs
            .iter()
            .position(|(known, _)| known.as_bytes().eq_ignore_ascii_case(name))
    }

    /// `None` also if its value only says that it is unknown.
    pub fn get(&self, name: &str) -> Option<Tag<'_>> {
        let position = self.position(name.as_bytes())?;
        let (_, value) = &self.pairs[position];
        if value.is_empty() || value == "?" {
            return None;
        }
        let offset = self.offsets[position];
        Some(Tag { offset, value })
    }

    /// Says whether the tag is new. A repeated one keeps its last value.
    pub fn insert(&mut self, offset: usize, tag: &TagPair) -> bool {
        let value = unescape(decode(tag.value));
        let pair = (decode(tag.name).into(), clean(&value).into());
        if let Some(position) = self.position(tag.name) {
            self.pairs[position] = pair;
            return false;
        }
        self.pairs.push(pair);
        self.offsets.push(offset);
        true
    }

    /// Hands the tags over, and leaves none.
    pub fn take(&mut self) -> Vec<(CompactString, CompactString)> {
        self.offsets.clear();
        std::mem::take(&mut self.pairs)
    }

    /// Makes ready for the next game.
    pub fn reset(&mut self) {
        self.offsets.clear();
        self.pairs.clear();
        self.pairs.reserve(USUAL_COUNT);
    }
}
