//! Which files were imported, and how each fared.

use rusqlite::Row;

use super::SourceId;
use crate::source::{Kind, Remark};
use crate::store::{Error, Result, Store, parsed};

/// A path, with what is known of its content.
#[derive(Clone)]
pub struct StoredFile {
    pub path: String,
    /// Its size on disk, unless it came from a pipe or an archive.
    pub bytes: Option<u64>,
    pub source: SourceId,
    pub kind: Kind,
    pub hash: String,
    /// The version of the reader that read it.
    pub reader: u32,
    pub records: u64,
    pub mended: u64,
    pub rejected: u64,
    /// Those of the rejections that are links that close a cycle.
    pub cyclic_links: u64,
}

/// Where people go by name the records are links, so those lost to a cycle are not stored records.
const FILES: &str = "
    SELECT path, bytes, id, kind, hash, reader,
           records - by_name * cyclic, mended, rejected + cyclic, cyclic
    FROM (SELECT *,
            (SELECT count(*) FROM rejections WHERE source_id = id) AS rejected,
            (SELECT count(*) FROM cyclic_links WHERE source_id = id) AS cyclic
          FROM files JOIN sources ON id = files.source_id)";

const REJECTIONS: &str = "
    SELECT line, reason FROM rejections WHERE source_id = ?1
    UNION ALL SELECT line, reason FROM cyclic_links WHERE source_id = ?1
    ORDER BY 1, 2";

fn stored_file(row: &Row) -> rusqlite::Result<StoredFile> {
    Ok(StoredFile {
        path: row.get(0)?,
        bytes: row.get(1)?,
        source: row.get(2)?,
        kind: parsed(row, 3, Kind::parse)?,
        hash: row.get(4)?,
        reader: row.get(5)?,
        records: row.get(6)?,
        mended: row.get(7)?,
        rejected: row.get(8)?,
        cyclic_links: row.get(9)?,
    })
}

fn remark(row: &Row) -> rusqlite::Result<Remark> {
    Ok(Remark {
        line: row.get(0)?,
        reason: row.get(1)?,
    })
}

impl Store {
    /// Every file, in import order.
    pub fn files(&self) -> Result<Vec<StoredFile>> {
        self.all(&format!("{FILES} ORDER BY position"), [], stored_file)
    }

    pub fn file(&self, path: &str) -> Result<Option<StoredFile>> {
        self.first(&format!("{FILES} WHERE path = ?"), [path], stored_file)
    }

    /// The paths that are `path` or lie under it.
    pub fn paths_under(&self, path: &str) -> Result<Vec<String>> {
        // An archive's members follow a slash on every system. 1114111 is the last character.
        let sql = "SELECT path FROM files WHERE path = ?1
                   OR (path > ?2 AND path < ?2 || char(1114111))
                   OR (path > ?3 AND path < ?3 || char(1114111))
                   ORDER BY position";
        let folder = path.trim_end_matches(std::path::is_separator);
        let as_archive = format!("{folder}/");
        let as_folder = format!("{folder}{}", std::path::MAIN_SEPARATOR);
        self.all(sql, [path, &as_archive, &as_folder], |row| row.get(0))
    }

    pub fn paths_of(&self, source: SourceId) -> Result<Vec<String>> {
        let sql = "SELECT path FROM files WHERE source_id = ? ORDER BY position";
        self.all(sql, [source], |row| row.get(0))
    }

    /// The latest source with some content, and the version of its reader.
    pub fn source_with(&self, kind: Kind, hash: &str) -> Result<Option<(SourceId, u32)>> {
        let sql = "SELECT id, reader FROM sources WHERE hash = ? AND kind = ? ORDER BY id DESC";
        self.first(sql, [hash, kind.as_str()], |row| row.try_into())
    }

    /// The sources that some file gives, in import order.
    pub(super) fn sources_in_order(&self) -> Result<Vec<(SourceId, Kind)>> {
        let sql = "SELECT id, kind FROM source_files JOIN sources ON id = source_id
                   ORDER BY position";
        self.all(sql, [], |row| {
            Ok((row.get(0)?, parsed(row, 1, Kind::parse)?))
        })
    }

    pub fn first_rejection(&self, source: SourceId) -> Result<Option<Remark>> {
        self.first(&format!("{REJECTIONS} LIMIT 1"), [source], remark)
    }

    /// Streams a source's rejections, by line.
    pub fn each_rejection<E: From<Error>>(
        &self,
        source: SourceId,
        visit: impl FnMut(Remark) -> Result<(), E>,
    ) -> Result<(), E> {
        self.stream(REJECTIONS, [source], remark, visit)
    }

    /// Streams what was mended in a source, by line.
    pub fn each_repair<E: From<Error>>(
        &self,
        source: SourceId,
        visit: impl FnMut(Remark) -> Result<(), E>,
    ) -> Result<(), E> {
        let sql = "SELECT line, reason FROM repairs WHERE source_id = ? ORDER BY line";
        self.stream(sql, [source], remark, visit)
    }
}
