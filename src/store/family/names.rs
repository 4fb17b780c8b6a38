//! The packed copy of the names that searches go through.

use crate::family::{NameBlock, NamePacker, PersonId};
use crate::store::{Result, Store, text};

impl Store {
    /// Streams every record's name, in import order.
    pub fn each_name_block(&self, mut visit: impl FnMut(NameBlock)) -> Result<()> {
        let sql = "SELECT first_id, names FROM name_blocks ORDER BY first_id";
        self.each_row(sql, [], |row| {
            let (first, names) = (row.get(0)?, text(row, 1)?);
            visit(NameBlock { first, names });
            Ok(())
        })?;
        for (first, _, names) in self.names_not_packed()?.blocks {
            let names = &names;
            visit(NameBlock { first, names });
        }
        Ok(())
    }

    /// Packs the names of the people after the last block.
    pub(in crate::store) fn pack_names(&self) -> Result<()> {
        self.add_name_blocks(&self.names_not_packed()?)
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

    fn names_not_packed(&self) -> Result<NamePacker> {
        let sql = "SELECT last_id FROM name_blocks ORDER BY first_id DESC";
        let last: PersonId = self.value(sql, [])?.unwrap_or(0);
        let mut packer = NamePacker::default();
        let sql = "SELECT id, name FROM people WHERE id > ? ORDER BY id";
        self.each_row(sql, [last], |row| {
            packer.push(row.get(0)?, text(row, 1)?);
            Ok(())
        })?;
        Ok(packer)
    }
}
