//! GEDCOM 5.5 to 7: people, and the families that join them. Every other tag is passed over.

mod childhood;
mod families;
mod line;
mod records;
mod register;

use anyhow::Result;
use memchr::memrchr_iter;

use self::families::Families;
use self::line::Line;
use super::encoding::Fallback;
use super::limits;
use super::lines::{Lines, split_lines};
use super::notes::Notes;
use crate::kinship::Tree;
use crate::pipeline::map_in_order;

pub fn read(lines: &mut Lines, notes: &mut Notes) -> Result<Tree> {
    let is_declaration = |line: &Line| line.level == 1 && line.tag == b"CHAR";
    let declared = split_lines(lines.head())
        .filter_map(|bytes| Line::parse(0, bytes))
        .find(is_declaration);
    let fallback = declared
        .map(|line| Fallback::declared(line.value))
        .unwrap_or_default();

    let mut families = Families::new(fallback);
    map_in_order(
        || lines.next_block_cut("un registro", limits::RECORD_BYTES, last_record_start),
        |block| records::parse(&block, fallback),
        |part| families.add(part?, notes),
    )?;
    families.resolve(notes)
}

fn last_record_start(bytes: &[u8]) -> Option<usize> {
    let mut ends = memrchr_iter(b'\n', bytes);
    let mut end = ends.next()?;
    ends.map(|before| before + 1).find(|&start| {
        let line = &bytes[start..std::mem::replace(&mut end, start - 1)];
        Line::parse(0, line).is_some_and(|line| line.level == 0)
    })
}
