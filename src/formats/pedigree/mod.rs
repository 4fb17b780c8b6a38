//! `id,padre,madre[,sexo]`, one person a row.

mod entry;
mod families;
mod herd;
mod sexes;

use self::entry::Entry;
use self::herd::Herd;
use super::Result;
use super::bytes::lines::Lines;
use super::notes::Notes;
use super::table::{Layout, Role, each_record};
use crate::family::Tree;

pub fn read(lines: &mut Lines, layout: &Layout, notes: &mut Notes) -> Result<Tree> {
    let mut herd = Herd::default();
    // Whether ids start again in each family is only known at the end.
    let has_families = layout.roles.has(Role::Family);
    let mut held = Vec::new();
    each_record(layout, lines, notes, |record, notes| {
        match notes.check(record.line(), Entry::read(&record))? {
            Some(entry) if has_families => held.push(entry),
            Some(entry) => herd.add(entry, notes)?,
            None => {}
        }
        Ok(())
    })?;
    families::qualify_repeated_ids(&mut held, notes)?;
    for entry in held {
        herd.add(entry, notes)?;
    }
    herd.finish(notes)
}
