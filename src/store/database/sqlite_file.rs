//! Reaching a database's bytes through a handle of SQLite's own.
//!
//! On POSIX, closing any handle of a file drops all the locks that the process has on it. SQLite
//! knows of its own handles, and keeps one open for as long as another connection holds a lock.

use std::path::Path;
use std::ptr;

use rusqlite::{Connection, OpenFlags, ffi};

use crate::store::{Error, Result};

/// A connection that runs no statement, and so takes no lock and changes nothing.
pub struct SqliteFile(Connection);

impl SqliteFile {
    pub fn open(path: &Path) -> Result<SqliteFile> {
        let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        Ok(SqliteFile(Connection::open_with_flags(path, flags)?))
    }

    /// The first bytes of the file, with zeros for those that it lacks.
    pub fn start<const BYTES: usize>(&self) -> Result<[u8; BYTES]> {
        let (file, methods) = self.handle()?;
        let read = methods.xRead.ok_or(Error::CannotOpen)?;
        let mut bytes = [0; BYTES];
        // SAFETY: the file is open, and the buffer has room for the bytes that are asked for.
        match unsafe { read(file, bytes.as_mut_ptr().cast(), BYTES as i32, 0) } {
            ffi::SQLITE_OK | ffi::SQLITE_IOERR_SHORT_READ => Ok(bytes),
            _ => Err(Error::DiskFailure),
        }
    }

    /// Waits until the disk has all that any handle has written to the file.
    pub fn sync(&self) -> Result<()> {
        let (file, methods) = self.handle()?;
        let sync = methods.xSync.ok_or(Error::CannotOpen)?;
        // SAFETY: the file is open.
        match unsafe { sync(file, ffi::SQLITE_SYNC_NORMAL | ffi::SQLITE_SYNC_DATAONLY) } {
            ffi::SQLITE_OK => Ok(()),
            _ => Err(Error::DiskFailure),
        }
    }

    fn handle(&self) -> Result<(*mut ffi::sqlite3_file, &ffi::sqlite3_io_methods)> {
        let mut file: *mut ffi::sqlite3_file = ptr::null_mut();
        // SAFETY: this operation writes one pointer, to a file that lives as long as the connection.
        let methods = unsafe {
            let operation = ffi::SQLITE_FCNTL_FILE_POINTER;
            let found = (&raw mut file).cast();
            ffi::sqlite3_file_control(self.0.handle(), c"main".as_ptr(), operation, found);
            file.as_ref().and_then(|file| file.pMethods.as_ref())
        };
        Ok((file, methods.ok_or(Error::CannotOpen)?))
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::process::Command;
    use std::sync::Arc;
    use std::time::Duration;

    use super::*;
    use crate::progress::Unwatched;
    use crate::store::{Access, BusyTimeout, Store};

    const PROBED: &str = "TRIVIUM_PROBED_DATABASE";
    const IS_LOCKED: i32 = 7;

    /// Only another process sees the system's locks, so the test runs itself again to ask.
    fn is_locked(path: &Path) -> bool {
        let test = "no_other_handle_drops_the_lock_of_a_question";
        let mut probe = Command::new(std::env::current_exe().unwrap());
        let probed = probe.arg(test).env(PROBED, path).output().unwrap();
        probed.status.code() == Some(IS_LOCKED)
    }

    fn probe(path: &Path) -> ! {
        let connection = Connection::open(path).unwrap();
        connection.busy_timeout(Duration::ZERO).unwrap();
        let locking = connection.execute_batch("BEGIN EXCLUSIVE");
        std::process::exit(if locking.is_err() { IS_LOCKED } else { 0 })
    }

    #[test]
    fn no_other_handle_drops_the_lock_of_a_question() {
        if let Some(path) = std::env::var_os(PROBED) {
            probe(path.as_ref());
        }
        let folder = tempfile::tempdir().unwrap();
        let [path, other_path] = ["a.db", "b.db"].map(|name| folder.path().join(name));
        let timeout = BusyTimeout::new(Duration::ZERO, Arc::new(Unwatched));
        let open = |path, access| Store::open(path, access, &timeout).unwrap();
        for path in [&path, &other_path] {
            open(path, Access::Create).commit().unwrap();
        }

        let question = open(&path, Access::Read);
        let change = open(&path, Access::Write);
        let long_work = || {
            std::thread::sleep(Duration::from_millis(60));
            Ok(())
        };
        change.flushing(long_work).unwrap();
        drop(change);
        drop(open(&other_path, Access::Read));
        assert!(is_locked(&path));
        drop(question);
        assert!(!is_locked(&path));
    }
}
