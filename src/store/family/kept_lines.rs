//! The compressed lines of each GEDCOM.

use crate::family::{IdHash, KeptLines, PackedBlock};
use crate::store::{Error, Result, SourceId, Store};

/// A GEDCOM whose lines are stored. One that an earlier release imported has none.
#[derive(Clone)]
pub struct KeptFile {
    pub source: SourceId,
    pub version: String,
    pub blocks: u32,
    pub restricted_blocks: Vec<u32>,
}

impl Store {
    /// In place of any that the source had.
    pub(in crate::store) fn keep_lines(
        &self,
        source: SourceId,
        mut lines: KeptLines,
    ) -> Result<()> {
        for table in ["gedcom_blocks", "gedcom_index"] {
            self.delete(table, &format!("source_id = {source}"), false)?;
        }
        for (number, block) in lines.blocks().enumerate() {
            let values = (
                source,
                number,
                block.first_line,
                &lines.version,
                block.has_restrictions,
                &block.packed,
            );
            self.run(
                "INSERT INTO gedcom_blocks VALUES (?, ?, ?, ?, ?, ?)",
                values,
            )?;
        }
        for (bucket, entries) in lines.buckets() {
            let sql = "INSERT INTO gedcom_index VALUES (?, ?, ?)";
            self.run(sql, (source, bucket, entries))?;
        }
        Ok(())
    }

    /// In import order.
    pub fn kept_files(&self) -> Result<Vec<KeptFile>> {
        // Each row of a block takes a page to read, so these go by the indexes.
        let sql = "SELECT source_id, version,
                          (SELECT max(block) + 1 FROM gedcom_blocks WHERE source_id = first.source_id)
                   FROM source_files CROSS JOIN gedcom_blocks first USING (source_id)
                   WHERE block = 0 ORDER BY position";
        let restricted = "SELECT block FROM gedcom_blocks
                          WHERE source_id = ? AND restricted ORDER BY block";
        let mut files = Vec::new();
        for (source, version, blocks) in self.all(sql, [], |row| row.try_into())? {
            files.push(KeptFile {
                source,
                version,
                blocks,
                restricted_blocks: self.all(restricted, [source], |row| row.get(0))?,
            });
        }
        Ok(files)
    }

    pub fn kept_block(&self, source: SourceId, block: u32) -> Result<PackedBlock> {
        let sql = "SELECT first_line, restricted, packed FROM gedcom_blocks
                   WHERE source_id = ? AND block = ?";
        let found = self.first(sql, (source, block), |row| {
            Ok(PackedBlock {
                first_line: row.get(0)?,
                has_restrictions: row.get(1)?,
                packed: row.get(2)?,
            })
        })?;
        found.ok_or_else(|| Error::Unexpected("gedcom_blocks".into()))
    }

    /// Those that may have the record with this id, or a family with it as a partner.
    pub fn blocks_naming(&self, source: SourceId, id: &str) -> Result<Vec<u32>> {
        let hash = IdHash::of(id);
        let sql = "SELECT entries FROM gedcom_index WHERE source_id = ? AND bucket = ?";
        let bucket: Option<Vec<u8>> = self.value(sql, (source, hash.bucket()))?;
        Ok(hash.blocks_in(&bucket.unwrap_or_default()))
    }
}
