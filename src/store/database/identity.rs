//! Whether a file is one of our databases, and of which format.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use foldhash::HashSet;
use rusqlite::{Connection, OpenFlags, OptionalExtension};

use super::journal::{check_journal, journal_path};
use super::migrations::{CURRENT_FORMAT, FIRST_RELEASED_FORMAT, migrate};
use super::sqlite_file::{SqliteFile, number_at};
use crate::store::{Error, Result};

const HEADER_BYTES: usize = 100;
const SIGNATURE: &[u8] = b"SQLite format 3\0";

/// The three numbers of SQLite's header that say whose a database is.
struct Marks {
    application_id: i64,
    user_version: i64,
    /// Counts the changes to the schema.
    schema_version: i64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Identity {
    /// It has no tables yet.
    Blank,
    Marked {
        format: usize,
    },
    /// Restored from a dump, which keeps the tables and loses the marks.
    Unmarked {
        format: usize,
    },
}

impl Identity {
    /// "TRIV".
    pub const APPLICATION_ID: i64 = 0x5452_4956;

    pub fn of(connection: &Connection) -> Result<Identity> {
        let pragma = |name| connection.pragma_query_value(None, name, |row| row.get(0));
        let marks = Marks {
            application_id: pragma("application_id")?,
            user_version: pragma("user_version")?,
            schema_version: pragma("schema_version")?,
        };
        match marks.identity()? {
            Some(identity) => Ok(identity),
            None => by_its_tables(connection),
        }
    }

    /// How many migrations have been run.
    pub fn format(self) -> usize {
        match self {
            Identity::Blank => 0,
            Identity::Marked { format } | Identity::Unmarked { format } => format,
        }
    }

    pub fn is_current(self) -> bool {
        self == Identity::Marked {
            format: CURRENT_FORMAT,
        }
    }
}

impl Marks {
    fn from_header(header: &[u8; HEADER_BYTES]) -> Marks {
        let at = |offset| i64::from(number_at(header, offset).cast_signed());
        Marks {
            application_id: at(68),
            user_version: at(60),
            schema_version: at(40),
        }
    }

    /// `None` if there are tables but no marks, so that only the tables can tell.
    fn identity(&self) -> Result<Option<Identity>> {
        if self.application_id == Identity::APPLICATION_ID {
            let format = known_format(self.user_version)?;
            return Ok(Some(Identity::Marked { format }));
        }
        if self.application_id != 0 || self.user_version != 0 {
            return Err(Error::Foreign);
        }
        Ok((self.schema_version == 0).then_some(Identity::Blank))
    }
}

fn known_format(format: i64) -> Result<usize> {
    match usize::try_from(format) {
        Ok(format) if format <= CURRENT_FORMAT => Ok(format),
        _ => Err(Error::Newer {
            format,
            known: CURRENT_FORMAT,
        }),
    }
}

/// Every format has all the tables of the first, and the later ones also store their number.
fn by_its_tables(connection: &Connection) -> Result<Identity> {
    let first = Connection::open_in_memory()?;
    migrate(&first, 0, FIRST_RELEASED_FORMAT)?;
    if !columns_of(&first)?.is_subset(&columns_of(connection)?) {
        return Err(Error::Foreign);
    }
    let sql = "SELECT value FROM settings WHERE name = 'format'";
    let stored = connection.query_row(sql, [], |row| row.get(0)).optional()?;
    let format = stored.map_or(Ok(FIRST_RELEASED_FORMAT), known_format)?;
    Ok(Identity::Unmarked { format })
}

/// Each column of each table, after the table's name. A user's virtual table may need an extension.
fn columns_of(connection: &Connection) -> Result<HashSet<(String, String)>> {
    let sql = "SELECT tables.name, columns.name
               FROM sqlite_schema tables, pragma_table_xinfo(tables.name) columns
               WHERE tables.type = 'table' AND tables.rootpage > 0";
    let mut statement = connection.prepare(sql)?;
    let columns = statement.query_map([], |row| row.try_into())?;
    Ok(columns.collect::<rusqlite::Result<_>>()?)
}

/// Refuses a file before SQLite opens it for writing, since merely opening can change it.
pub(super) fn check_untouched(path: &Path) -> Result<()> {
    let Some(header) = header(path)? else {
        return Ok(());
    };
    if !header.starts_with(SIGNATURE) {
        return Err(Error::NotADatabase);
    }
    if Marks::from_header(&header).identity()?.is_none() {
        let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
        by_its_tables(&Connection::open_with_flags(immutable_uri(path), flags)?)?;
    }
    check_journal(path)
}

/// `None` if there is nothing in the file to protect.
fn header(path: &Path) -> Result<Option<[u8; HEADER_BYTES]>> {
    let bytes = match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => 0,
        metadata => metadata.map_err(Error::Unreadable)?.len(),
    };
    if bytes == 0 {
        return Ok(None);
    }
    let header = SqliteFile::open(path)?.start()?;
    if header != [0; HEADER_BYTES] {
        let is_whole = bytes >= HEADER_BYTES as u64;
        return is_whole.then_some(Some(header)).ok_or(Error::NotADatabase);
    }
    // A first import that is killed leaves the first page blank, beside its journal.
    Ok((!journal_path(path)?.exists()).then_some(header))
}

/// What tells the file at a path from one that has taken its place.
pub(super) fn file_id(path: &Path) -> Option<u64> {
    let metadata = fs::metadata(path).ok()?;
    #[cfg(unix)]
    return Some(std::os::unix::fs::MetadataExt::ino(&metadata));
    // Elsewhere a file that is open can't be removed.
    #[cfg(not(unix))]
    metadata.is_file().then_some(0)
}

/// Names a file so that SQLite takes no lock on it, and makes no file beside it.
fn immutable_uri(path: &Path) -> String {
    let bytes = path.as_os_str().as_encoded_bytes();
    let escaped: String = bytes.iter().map(|byte| format!("%{byte:02x}")).collect();
    format!("file:{escaped}?immutable=1")
}
