//! GEDCOM 5.5 to 7: people, and the families that join them. Every other tag is passed over.
//!
//! Each block is read by itself into a `part`, which `families` then joins to the others.

mod childhood;
mod claims;
mod denial;
mod families;
mod fields;
pub mod gedzip;
mod line;
mod marriage;
mod part;
mod records;
mod register;

use memchr::memrchr_iter;

use self::families::Families;
use self::line::Line;
use super::Result;
use super::bytes::encoding::Fallback;
use super::bytes::lines::{Lines, split_lines};
use super::limits;
use super::notes::Notes;
use crate::family::Tree;
use crate::pipeline::map_in_order;

pub fn read(lines: &mut Lines, notes: &mut Notes) -> Result<Tree> {
    let fallback = declared_encoding(lines.head());
    let mut families = Families::new(fallback);
    map_in_order(
        || lines.next_block_cut("un registro", limits::RECORD_BYTES, last_record_start),
        |block| records::parse(&block, fallback),
        |part| families.add(part?, notes),
    )?;
    families.resolve(notes)
}

pub fn declared_encoding(head: &[u8]) -> Fallback {
    let mut lines = split_lines(head).filter_map(|bytes| Line::parse(0, bytes));
    match lines.find(|line| line.level == 1 && line.tag == b"CHAR") {
        Some(declaration) => Fallback::declared(declaration.value),
        None => Fallback::default(),
    }
}

/// The offset of the last whole line of level 0, other than the text's first line.
fn last_record_start(bytes: &[u8]) -> Option<usize> {
    let mut newlines = memrchr_iter(b'\n', bytes);
    let mut end = newlines.next()?;
    for newline in newlines {
        let start = newline + 1;
        let line = Line::parse(0, &bytes[start..end]);
        if line.is_some_and(|line| line.level == 0) {
            return Some(start);
        }
        end = newline;
    }
    None
}
