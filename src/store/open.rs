//! Opening a database: whose it is, which version, and who else is using it.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;
use std::sync::Once;

use anyhow::{Context, Result, bail};
use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags, ffi};

use super::Store;

/// "TRIV".
const APPLICATION_ID: i64 = 0x5452_4956;
pub(super) const BOARD_TEXT: &str = include_str!("../../migrations/0002_board_text.sql");
/// `user_version` counts those that have been run. A released one never changes.
const MIGRATIONS: [&str; 2] = [include_str!("../../migrations/0001_schema.sql"), BOARD_TEXT];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Read,
    Write,
    Create,
}

/// Called while another process holds the database, with the number of calls so far. `false` gives up.
pub type Waiting = fn(i32) -> bool;

impl Store {
    /// `None` if nothing has been imported there, and `access` does not create it.
    pub fn open(path: &Path, access: Access, waiting: Waiting) -> Result<Option<Store>> {
        if path.is_dir() {
            bail!("es una carpeta; indique un fichero con --db");
        }
        if access != Access::Create && !path.try_exists()? {
            return Ok(None);
        }
        check_header(path)?;
        configure_sqlite();
        // Even a query opens it for writing where it can, to roll back an import that was killed.
        let mut flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        flags.set(OpenFlags::SQLITE_OPEN_CREATE, access == Access::Create);
        // An absolute path can't be taken for a URI or for `:memory:`.
        let absolute = std::path::absolute(path)?;
        let mut connection = Connection::open_with_flags(&absolute, flags)?;
        connection.busy_handler(Some(waiting))?;
        let store = Store {
            connection,
            path: Some(absolute),
            file: Default::default(),
        };
        store.begin(access)?;
        if !path.exists() {
            // While we waited, a first import failed and took its empty file away.
            drop(store);
            return Store::open(path, access, waiting);
        }
        let version = store.version()?;
        if version == 0 && access != Access::Create {
            return Ok(None);
        }
        store.migrate(version)?;
        Ok(Some(store))
    }

    pub fn in_memory() -> Result<Store> {
        configure_sqlite();
        let store = Store {
            connection: Connection::open_in_memory()?,
            path: None,
            file: Default::default(),
        };
        store.begin(Access::Create)?;
        store.migrate(0)?;
        Ok(store)
    }

    /// Commits, and lets other processes in. Dropping a store without this undoes its changes.
    pub fn finish(&self) -> Result<()> {
        Ok(self.connection.execute_batch("COMMIT")?)
    }

    /// Undoes everything, and removes the file if that leaves it empty.
    pub fn abandon(&self) {
        // SQLite has already rolled back after some errors; and an empty file left behind does no harm.
        let _ = self.connection.execute_batch("ROLLBACK");
        let _ = self.connection.busy_timeout(std::time::Duration::ZERO);
        if self.connection.execute_batch("BEGIN IMMEDIATE").is_ok()
            && let Some(path) = &self.path
            && fs::symlink_metadata(path).is_ok_and(|file| file.is_file() && file.len() == 0)
        {
            let _ = fs::remove_file(path);
        }
    }

    /// Gives space back to the file system if most of the file is free. It follows [`Store::finish`].
    pub fn shrink(&self) -> Result<()> {
        if 2 * self.count("PRAGMA freelist_count", [])? > self.count("PRAGMA page_count", [])? {
            self.connection.execute_batch("VACUUM")?;
        }
        Ok(())
    }

    fn begin(&self, access: Access) -> Result<()> {
        // The triggers are there to notice edits by hand; we keep the derived tables up to date ourselves.
        self.connection
            .set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_TRIGGER, false)?;
        self.connection
            .set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_FKEY, false)?;
        self.connection.set_prepared_statement_cache_capacity(64);
        super::feed::register(&self.connection)?;
        Ok(self.connection.execute_batch(match access {
            // A small cache reuses its pages, which is quicker than touching new memory.
            Access::Read => "PRAGMA cache_size = 24; BEGIN",
            _ => "PRAGMA page_size = 16384; PRAGMA cache_size = -32768; PRAGMA threads = 2; BEGIN IMMEDIATE",
        })?)
    }

    fn version(&self) -> Result<usize> {
        let application = self.value("PRAGMA application_id", [])?.unwrap_or(0);
        let version = self.value("PRAGMA user_version", [])?.unwrap_or(0);
        let is_empty = self.count("PRAGMA schema_version", [])? == 0;
        check_identity(application, version, is_empty)
    }

    fn migrate(&self, version: usize) -> Result<()> {
        for (migration, number) in MIGRATIONS.iter().zip(1i64..).skip(version) {
            self.connection.execute_batch(migration)?;
            self.connection
                .pragma_update(None, "user_version", number)?;
            self.connection
                .pragma_update(None, "application_id", APPLICATION_ID)?;
        }
        Ok(())
    }
}

/// SQLite takes a lock on every allocation to keep statistics, unless told not to before its first use.
fn configure_sqlite() {
    static ONCE: Once = Once::new();
    // SAFETY: the option takes one int. `Once` keeps other threads out, and a late call is refused harmlessly.
    ONCE.call_once(|| _ = unsafe { ffi::sqlite3_config(ffi::SQLITE_CONFIG_MEMSTATUS, 0) });
}

/// Refuses a file before SQLite opens it, since merely opening can write to it.
fn check_header(path: &Path) -> Result<()> {
    let mut header = Vec::new();
    match File::open(path) {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => return Ok(()),
        file => file?.take(100).read_to_end(&mut header)?,
    };
    // A first import that is killed leaves the first page blank, beside its journal.
    let mut journal = fs::canonicalize(path)?.into_os_string();
    journal.push("-journal");
    if header.is_empty() || (header.iter().all(|&byte| byte == 0) && Path::new(&journal).exists()) {
        return Ok(());
    }
    let (numbers, _) = header.as_chunks::<4>();
    let number = |offset: usize| i64::from(i32::from_be_bytes(numbers[offset / 4]));
    (header.len() == 100 && header.starts_with(b"SQLite format 3\0"))
        .then(|| check_identity(number(68), number(60), number(40) == 0))
        .context("no es una base de datos y no se ha tocado; indique otro fichero con --db")?
        .map(drop)
}

/// The format version, if the database is ours or still empty.
fn check_identity(application: i64, version: i64, is_empty: bool) -> Result<usize> {
    if application != APPLICATION_ID && !(application == 0 && version == 0 && is_empty) {
        bail!(
            "es la base de datos de otro programa y no se ha tocado; indique otro fichero con --db"
        );
    }
    usize::try_from(version).ok().filter(|&version| version <= MIGRATIONS.len()).with_context(|| {
        let known = MIGRATIONS.len();
        format!("tiene el formato {version} y este programa solo llega al {known}; no se ha tocado: actualice tool")
    })
}
