//! Copying a whole database with SQLite's backup, which locks both files and writes all or nothing.

use std::fs;
use std::path::{Path, PathBuf};

use rusqlite::Connection;
use rusqlite::backup::{Backup, StepResult};
use rusqlite::functions::FunctionFlags;
use rusqlite::types::Null;

use super::busy_timeout::BusyTimeout;
use super::identity::Identity;
use super::journal::journal_path;
use super::open::{Access, FOR_WRITING, configure_sqlite};
use crate::progress::Progress;
use crate::store::{Error, Result, Store};
use crate::{file_modes, system};

/// Between two looks at whether the copy should stop.
const PAGES_A_STEP: i32 = 1024;
/// Every database that we make is a whole number of these.
const SMALLEST_PAGE_BYTES: u64 = 4096;
const DATABASE_EXTENSIONS: [&str; 3] = ["db", "sqlite", "sqlite3"];

impl Store {
    /// Afterwards the store is only fit to be copied.
    pub fn check_pages(&self) -> Result<()> {
        // The check would work out `boards.board` for millions of rows, only to see that it is no number.
        let flags = FunctionFlags::SQLITE_DETERMINISTIC | FunctionFlags::SQLITE_INNOCUOUS;
        self.connection
            .create_scalar_function("hex", 1, flags, |_| Ok(Null))?;
        let verdict: Option<String> = self.value("PRAGMA quick_check(1)", [])?;
        let is_sound = verdict.as_deref() == Some("ok");
        is_sound.then_some(()).ok_or(Error::Corrupt)
    }

    /// Writes this database at a path that has nothing, or another database of ours.
    pub fn copy_to(&self, path: &Path, busy_timeout: &BusyTimeout) -> Result<()> {
        let sources = self.path.as_slice();
        file_modes::create(path, sources);
        let mut copy = Store::connect(path, Access::Create)?;
        busy_timeout.govern(&mut copy.connection)?;
        // This undoes a killed change first, and refuses what is not ours.
        Identity::of(&copy.connection)?;
        copy.connection.execute_batch(FOR_WRITING)?;
        file_modes::narrow(path, sources);
        self.copy_into(&mut copy.connection, busy_timeout.progress.as_ref())
            .inspect_err(|_| copy.abandon())?;
        // The copy is whole by now. Without a stamp it is only harder to tell from another.
        let _ = copy.commit_nothing_new();
        Ok(())
    }

    /// The same, over a database that may be damaged. If it is too damaged to be written to, it is set
    /// aside, and this returns where.
    pub fn restore_to(&self, path: &Path, busy_timeout: &BusyTimeout) -> Result<Option<PathBuf>> {
        match self.copy_to(path, busy_timeout) {
            Err(Error::StrayJournal) => {
                fs::remove_file(journal_path(path)?)?;
                self.restore_to(path, busy_timeout)
            }
            Err(Error::Corrupt) => self.replace_damaged(path, busy_timeout).map(Some),
            Err(Error::NotADatabase) if may_have_been_a_database(path) => {
                self.replace_damaged(path, busy_timeout).map(Some)
            }
            copied => copied.map(|()| None),
        }
    }

    /// With no name, SQLite keeps the database in a private file, which goes with the connection.
    pub(super) fn temporary_copy(&self, busy_timeout: &BusyTimeout) -> Result<Store> {
        let mut copy = Store::temporary(busy_timeout)?;
        self.copy_into(&mut copy.connection, busy_timeout.progress.as_ref())?;
        Ok(copy)
    }

    pub(super) fn temporary(busy_timeout: &BusyTimeout) -> Result<Store> {
        configure_sqlite();
        let mut store = Store::new(Connection::open("")?, None)?;
        busy_timeout.let_stop(&mut store.connection)?;
        Ok(store)
    }

    fn replace_damaged(&self, path: &Path, busy_timeout: &BusyTimeout) -> Result<PathBuf> {
        let path = system::canonical(path)?;
        let mut aside = path.with_added_extension("danada");
        while aside.exists() {
            aside.add_extension("danada");
        }
        fs::rename(&path, &aside)?;
        file_modes::create(&path, &[&aside]);
        if let Err(error) = self.copy_to(&path, busy_timeout) {
            fs::rename(&aside, &path)?;
            return Err(error);
        }
        Ok(aside)
    }

    fn copy_into(&self, copy: &mut Connection, progress: &dyn Progress) -> Result<()> {
        progress.working(self.count("PRAGMA page_count", [])?);
        let backup = Backup::new(&self.connection, copy)?;
        let copied = loop {
            if let Err(cancelled) = progress.go_on() {
                break Err(cancelled.into());
            }
            match backup.step(PAGES_A_STEP) {
                Ok(StepResult::More) => progress.advanced(PAGES_A_STEP as u64),
                Ok(StepResult::Done) => break Ok(()),
                Ok(_) => break Err(Error::Busy),
                Err(error) => break Err(error.into()),
            }
        };
        progress.finished();
        copied
    }

    /// A commit that only leaves its stamp.
    fn commit_nothing_new(&self) -> Result<()> {
        self.connection.execute_batch("BEGIN IMMEDIATE")?;
        let format = self.count("PRAGMA user_version", [])?;
        self.connection
            .pragma_update(None, "user_version", format)?;
        self.commit()
    }
}

/// Tells a database whose header is ruined from a document that `--db` names by mistake.
fn may_have_been_a_database(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    let is_named_so = |known| extension.eq_ignore_ascii_case(known);
    DATABASE_EXTENSIONS.into_iter().any(is_named_so)
        || fs::metadata(path).is_ok_and(|file| file.len() % SMALLEST_PAGE_BYTES == 0)
}
