//! GEDZIP: a zip with one family tree, whose other members are its attachments.

use std::io::{Read, Seek};

use foldhash::HashSet;

use crate::formats::Result;
use crate::formats::bytes::archive::{Archive, Member};
use crate::formats::bytes::encoding::decode;
use crate::formats::bytes::lines::Lines;
use crate::formats::bytes::unpack::{Meter, Unpacked};

/// The member that holds the tree.
pub const TREE: &str = "gedcom.ged";

pub fn is_one(name: &str, archive: &mut Archive<impl Read + Seek>, meter: &Meter) -> bool {
    let members = archive.members();
    let tree = members.iter().find(|(name, _)| name == TREE);
    let Some(Ok(tree)) = tree.map(|&(_, index)| archive.open(index)) else {
        return false;
    };
    // A tree that can't be read is refused when its turn comes.
    name.to_ascii_lowercase().ends_with(".gdz") || attaches(tree, &members, meter).unwrap_or(false)
}

/// Whether a tree names some of the members as its files, which shows a GEDZIP saved as `.zip`.
fn attaches(tree: impl Read, members: &[Member], meter: &Meter) -> Result<bool> {
    let members: HashSet<&str> = members.iter().map(|(name, _)| name.as_str()).collect();
    // The tree's header may name its own file.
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
