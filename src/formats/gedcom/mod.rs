//! GEDCOM 5.5 to 7: people, and the families that join them. Every line is also `kept` as it is.
//!
//! Each block is read by itself into a `part`, which `families` then joins to the others.

mod childhood;
mod claims;
mod denial;
mod families;
mod fields;
pub mod gedzip;
pub mod kept;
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
use crate::family::{KeptLines, PackedBlock, Tree};
use crate::pipeline::map_in_order;

pub fn read(lines: &mut Lines, notes: &mut Notes) -> Result<(Tree, KeptLines)> {
    let fallback = declared_encoding(lines.head());
    let mut kept = KeptLines::new(declared_version(lines.head()));
    let mut families = Families::new(fallback);
    map_in_order(
        || lines.next_block_cut("un registro", limits::RECORD_BYTES, last_record_start),
        |block| -> Result<_> {
            let part = records::parse(&block, fallback)?;
            let packed = PackedBlock {
                first_line: block.first_line,
                has_restrictions: part.has_restrictions,
                packed: kept::pack(&block.bytes, fallback)?,
            };
            Ok((part, packed))
        },
        |read| {
            let (part, packed) = read?;
            kept.add(packed, &part.ids);
            families.add(part, notes)
        },
    )?;
    Ok((families.resolve(notes)?, kept))
}

fn declared_version(head: &[u8]) -> String {
    let lines = split_lines(head).filter_map(|bytes| Line::parse(0, bytes));
    let mut below = lines
        .skip_while(|line| line.tag != b"GEDC")
        .skip(1)
        .take_while(|line| line.level > 1);
    let version = below.find(|line| line.level == 2 && line.tag == b"VERS");
    String::from_utf8_lossy(version.map_or(&[], |line| line.value.trim_ascii())).into()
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
