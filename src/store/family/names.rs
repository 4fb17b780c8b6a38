//! The packed copy of the names that searches go through.

use std::ops::RangeInclusive;

use super::people::{RECORDS, other_names};
use crate::family::{NameBlock, NamePacker, PersonId};
use crate::store::{Result, Store, text};

impl Store {
    /// Streams every record's name, in import order.
    pub fn each_name_block(&self, mut visit: impl FnMut(NameBlock)) -> Result<()> {
        let sql = "SELECT first_id, names FROM name_blocks ORDER BY first_id";
        let corrections = self.corrections()?;
        self.each_row(sql, [], |row| {
            let (first, names) = (row.get(0)?, text(row, 1)?);
            let renamed = NameBlock { first, names }.renamed(corrections.names_from(first));
            let names = renamed.as_deref().unwrap_or(names);
            visit(NameBlock { first, names });
            Ok(())
        })?;
        let mut added = NamePacker::default();
        for (person, name) in corrections.names_from(self.numbering()?.added().start) {
            added.push(person, name, &[]);
        }
        for &(first, _, ref names) in &added.blocks {
            visit(NameBlock { first, names });
        }
        Ok(())
    }

    /// Packs again the blocks that have any of some people, or that had them.
    pub(super) fn pack_names(&self, people: RangeInclusive<PersonId>) -> Result<()> {
        let (mut first, mut last) = people.into_inner();
        let sql = "DELETE FROM name_blocks WHERE last_id >= ? AND first_id <= ?
                   RETURNING first_id, last_id";
        self.each_row(sql, [first, last], |row| {
            first = first.min(row.get(0)?);
            last = last.max(row.get(1)?);
            Ok(())
        })?;

        let mut packer = NamePacker::default();
        for run in self.numbering()?.runs() {
            let from = first.max(run.first);
            let rows = [from, last.min(run.last())].map(|person| run.row(person));
            let mut person = from;
            let sql = format!(
                "SELECT name, other_names FROM {RECORDS} WHERE id BETWEEN ? AND ? ORDER BY id"
            );
            self.each_row(&sql, rows, |row| {
                packer.push(person, text(row, 0)?, &other_names(row, 1)?);
                person += 1;
                Ok(())
            })?;
        }
        self.add_name_blocks(&packer)
    }

    pub(super) fn add_name_blocks(&self, packer: &NamePacker) -> Result<()> {
        for (first, last, names) in &packer.blocks {
            self.run(
                "INSERT INTO name_blocks VALUES (?, ?, ?)",
                (first, last, names),
            )?;
        }
        Ok(())
    }
}
