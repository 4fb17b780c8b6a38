//! Which files were imported, and how each fared.

use anyhow::Result;

use super::{Store, parsed, sql_limit};
use crate::source::{Kind, Rejection};

pub type SourceId = i64;

pub struct FileReport {
    pub path: String,
    pub source: SourceId,
    pub kind: Kind,
    pub records: u64,
    pub mended: u64,
    pub rejected: u64,
    pub bytes: Option<u64>,
}

/// In a source that goes by names the records are links, so those lost to a cycle are not stored records.
const REPORTS: &str = "
    SELECT path, id, kind, records - by_name * cyclic, mended, rejected + cyclic, bytes
    FROM (SELECT *,
            (SELECT count(*) FROM rejections WHERE source_id = id) AS rejected,
            (SELECT count(*) FROM cyclic_links WHERE source_id = id) AS cyclic
          FROM files JOIN sources ON id = files.source_id)";

fn report(row: &rusqlite::Row) -> rusqlite::Result<FileReport> {
    let (path, source, kind) = (row.get(0)?, row.get(1)?, parsed(row, 2, Kind::parse)?);
    Ok(FileReport {
        path,
        source,
        kind,
        records: row.get(3)?,
        mended: row.get(4)?,
        rejected: row.get(5)?,
        bytes: row.get(6)?,
    })
}

impl Store {
    /// Every file, in import order.
    pub fn files(&self) -> Result<Vec<FileReport>> {
        self.all(&format!("{REPORTS} ORDER BY position"), [], report)
    }

    pub fn file(&self, path: &str) -> Result<Option<FileReport>> {
        self.first(&format!("{REPORTS} WHERE path = ?"), [path], report)
    }

    /// The paths that are `path` or lie under it.
    pub fn paths_under(&self, path: &str) -> Result<Vec<String>> {
        let sql =
            "SELECT path FROM files WHERE path = ?1 OR (path > ?2 AND path < ?2 || char(1114111))
                   OR (path > ?3 AND path < ?3 || char(1114111)) ORDER BY position";
        let folder = path.trim_end_matches(std::path::is_separator);
        self.all(
            sql,
            [
                path,
                &format!("{folder}/"),
                &format!("{folder}{}", std::path::MAIN_SEPARATOR),
            ],
            |row| row.get(0),
        )
    }

    pub fn paths_of(&self, source: SourceId) -> Result<Vec<String>> {
        self.all(
            "SELECT path FROM files WHERE source_id = ? ORDER BY position",
            [source],
            |row| row.get(0),
        )
    }

    pub fn source_with(&self, kind: Kind, hash: &str) -> Result<Option<SourceId>> {
        self.value(
            "SELECT id FROM sources WHERE hash = ? AND kind = ?",
            [hash, kind.as_str()],
        )
    }

    /// The sources that some file gives, in import order.
    pub(super) fn sources_in_order(&self) -> Result<Vec<(SourceId, Kind)>> {
        let sql =
            "SELECT id, kind FROM source_files JOIN sources ON id = source_id ORDER BY position";
        self.all(sql, [], |row| {
            Ok((row.get(0)?, parsed(row, 1, Kind::parse)?))
        })
    }

    /// Streams a source's rejections, by line.
    pub fn each_rejection(
        &self,
        source: SourceId,
        limit: Option<u64>,
        mut visit: impl FnMut(Rejection) -> Result<()>,
    ) -> Result<()> {
        let sql = "SELECT line, reason FROM rejections WHERE source_id = ?1
                   UNION ALL SELECT line, reason FROM cyclic_links WHERE source_id = ?1
                   ORDER BY 1, 2 LIMIT ?2";
        self.each(sql, (source, sql_limit(limit)), |row| {
            visit(Rejection {
                line: row.get(0)?,
                reason: row.get(1)?,
            })
        })
    }
}
