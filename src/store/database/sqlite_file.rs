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
