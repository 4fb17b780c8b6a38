//! `id,padre,madre[,sexo]`, one person a row.

mod entry;
mod families;
mod herd;
mod namesakes;
mod sexes;

use self::entry::Entry;
use self::herd::Herd;
use self::namesakes::Naming;
use super::Result;
use super::bytes::lines::Lines;
use super::notes::Notes;
use super::table::{Layout, MOST_COLUMNS_KEPT, Record, Role, each_record};
use crate::family::Tree;
use crate::text::quoted;

pub fn read(lines: &mut Lines, layout: &Layout, notes: &mut Notes) -> Result<Tree> {
    let mut herd = Herd::default();
    // Whether ids start again in each family, or two animals share a name, is only known at the end.
    let has_families = layout.roles.has(Role::Family);
    let mut naming = None;
    let mut held = Vec::new();
    let mut kept = (header_line(layout), kept_columns(layout, notes));
    each_record(layout, lines, notes, |record, notes| {
        if continues_header(&record) {
            notes.skipped += 1;
            return Ok(());
        }
        let naming = *naming.get_or_insert_with(|| Naming::of(layout, &record.person()));
        // Under a second header, the tags may be anywhere.
        let is_as_headed = |_: &usize| record.layout.roles == layout.roles;
        let tag_column = naming.and_then(|it| it.tag_column).filter(is_as_headed);
        if kept.0 != header_line(record.layout) {
            kept = (
                header_line(record.layout),
                kept_columns(record.layout, notes),
            );
        }
        match notes.check(record.line(), Entry::read(&record, tag_column, &kept.1))? {
            Some(entry) if has_families || naming.is_some() => held.push(entry),
            Some(entry) => herd.add(entry, notes)?,
            None => {}
        }
        Ok(())
    })?;
    if has_families {
        families::qualify_repeated_ids(&mut held, &layout.roles, notes)?;
    }
    if let Some(naming) = naming.flatten() {
        namesakes::tell_apart(&mut held, naming, notes);
    }
    for entry in held {
        herd.add(entry, notes)?;
    }
    herd.finish(notes)
}

fn header_line(layout: &Layout) -> Option<u64> {
    layout.header.as_ref().map(|header| header.line)
}

fn kept_columns(layout: &Layout, notes: &mut Notes) -> Vec<(usize, String)> {
    let mut columns = layout.other_columns();
    if let Some((_, first_lost)) = columns.get(MOST_COLUMNS_KEPT) {
        notes.warn(format!(
            "se guardan hasta {MOST_COLUMNS_KEPT} columnas de datos, y se omiten desde {}",
            quoted(first_lost)
        ));
    }
    columns.truncate(MOST_COLUMNS_KEPT);
    columns
}

/// A header of two rows has cells that are merged over both.
fn continues_header(record: &Record) -> bool {
    let Layout { header, roles, .. } = record.layout;
    let (Some(header), Some(column)) = (header, roles.person_column()) else {
        return false;
    };
    record.line() == header.line + 1 && record.person() == header.cell(column)
}
