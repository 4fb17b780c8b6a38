//! GEDZIP: a zip with one family tree, whose other members are its attachments.

use std::io::Read;

use anyhow::Result;
use foldhash::HashSet;

use crate::formats::bytes::encoding::decode;
use crate::formats::bytes::lines::Lines;
use crate::formats::bytes::unpack::{Meter, Unpacked};

/// The member that holds the tree.
pub const TREE: &str = "gedcom.ged";

pub fn has_own_extension(name: &str) -> bool {
    name.to_ascii_lowercase().ends_with(".gdz")
}

/// Whether a tree names some of the members as its files, which tells a GEDZIP saved as `.zip`.
pub fn attaches(tree: impl Read, members: &[String], meter: &Meter) -> Result<bool> {
    let members: HashSet<&str> = members.iter().map(String::as_str).collect();
    // Its header may name the tree itself.
    let is_attached = |path: &str| path != TREE && members.contains(path);
    let mut lines = Lines::new(Unpacked::new(tree, meter)?, None)?;
    while let Some(block) = lines.next_block()? {
        for (_, line) in block.lines() {
            if let Some((_, path)) = decode(line).split_once(" FILE ")
                && is_attached(&path.trim().replace("%20", " "))
            {
                return Ok(true);
            }
        }
    }
    Ok(false)
}
