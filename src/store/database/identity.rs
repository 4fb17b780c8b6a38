//! Whether a file is one of our databases, and of which format.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use rusqlite::{Connection, OpenFlags, OptionalExtension};

use super::migrations::{CURRENT_FORMAT, FIRST_RELEASED_FORMAT, empty_database};
use super::schema::Schema;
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
        let (numbers, _) = header.as_chunks::<4>();
        let at = |offset: usize| i64::from(i32::from_be_bytes(numbers[offset / 4]));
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
    let first = Schema::of(&empty_database(FIRST_RELEASED_FORMAT)?)?;
    if !first.lacking_in(connection)?.is_empty() {
        return Err(Error::Foreign);
    }
    let sql = "SELECT value FROM settings WHERE name = 'format'";
    let stored = connection.query_row(sql, [], |row| row.get(0)).optional()?;
    let format = stored.map_or(Ok(FIRST_RELEASED_FORMAT), known_format)?;
    Ok(Identity::Unmarked { format })
}

/// Refuses a file before SQLite opens it for writing, since merely opening can change it.
pub(super) fn check_untouched(path: &Path) -> Result<()> {
    let Some(header) = header(path).map_err(Error::Unreadable)? else {
        return Ok(());
    };
    let header: [u8; HEADER_BYTES] = header.try_into().map_err(|_| Error::NotADatabase)?;
    if !header.starts_with(SIGNATURE) {
        return Err(Error::NotADatabase);
    }
    if Marks::from_header(&header).identity()?.is_none() {
        let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
        by_its_tables(&Connection::open_with_flags(immutable_uri(path), flags)?)?;
    }
    Ok(())
}

/// `None` if there is nothing in the file to protect.
fn header(path: &Path) -> io::Result<Option<Vec<u8>>> {
    let header = match first_bytes(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        header => header?,
    };
    if header.iter().any(|&byte| byte != 0) {
        return Ok(Some(header));
    }
    if header.is_empty() {
        return Ok(None);
    }
    // A first import that is killed leaves the first page blank, beside its journal.
    let mut journal = fs::canonicalize(path)?.into_os_string();
    journal.push("-journal");
    Ok((!Path::new(&journal).exists()).then_some(header))
}

/// On Unix, closing any handle on a file drops every lock that the process has on it, those of
/// other threads' questions included. So the handle is kept until another file takes its path.
fn first_bytes(path: &Path) -> io::Result<Vec<u8>> {
    static KEPT: Mutex<Option<(Option<u64>, File)>> = Mutex::new(None);
    let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    let id = file_id(path);
    let mut file = match kept.take() {
        Some((known, file)) if known == id => file,
        _ => File::open(path)?,
    };
    let mut bytes = Vec::new();
    let read = file
        .rewind()
        .and_then(|()| (&file).take(HEADER_BYTES as u64).read_to_end(&mut bytes));
    *kept = Some((id, file)).filter(|_| cfg!(unix));
    read.map(|_| bytes)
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
