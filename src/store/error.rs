use std::io;

use rusqlite::ErrorCode;

use crate::chess::Damaged;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What can go wrong with a database. `render` words these for users.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("nothing has been imported there")]
    Missing,
    #[error("the path is a folder")]
    Folder,
    #[error("the file can't be looked at")]
    Unreadable(io::Error),
    #[error("the file is not a SQLite database")]
    NotADatabase,
    #[error("the database is another program's")]
    Foreign,
    #[error("the database has format {format}, and the last known is {known}")]
    Newer { format: i64, known: usize },
    #[error("another process holds the database")]
    Busy,
    #[error("the database is read-only")]
    ReadOnly,
    #[error("the disk is full")]
    DiskFull,
    #[error("SQLite could not read or write")]
    DiskFailure,
    #[error("SQLite could not open the file")]
    CannotOpen,
    #[error("the database is corrupt")]
    Corrupt,
    #[error("the journal beside the database is that of another file")]
    StrayJournal,
    #[error("SQLite ran out of memory")]
    OutOfMemory,
    /// Mostly after an edit by hand.
    #[error("the database holds something unexpected: {0}")]
    Unexpected(String),
    #[error("an index names a game that is not stored")]
    LostGame,
    #[error("an index names a person who is not stored")]
    LostPerson,
    #[error("an index names a phrase that is not stored")]
    LostPhrase,
    #[error("a stored game can't be replayed")]
    DamagedGame,
    #[error("no more than {most} people fit")]
    TooManyPeople { most: u32 },
    /// Of a spill file or a thread.
    #[error("the system refused something")]
    System(#[from] io::Error),
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Error {
        match error.sqlite_error_code() {
            Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => Error::Busy,
            // `BusyTimeout` stops a statement once it has waited too long.
            Some(ErrorCode::OperationInterrupted) => Error::Busy,
            Some(ErrorCode::ReadOnly | ErrorCode::PermissionDenied) => Error::ReadOnly,
            Some(ErrorCode::DiskFull) => Error::DiskFull,
            Some(ErrorCode::SystemIoFailure) => Error::DiskFailure,
            Some(ErrorCode::CannotOpen) => Error::CannotOpen,
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => Error::Corrupt,
            Some(ErrorCode::OutOfMemory) => Error::OutOfMemory,
            _ => Error::Unexpected(error.to_string()),
        }
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Error {
        Error::Unexpected(error.to_string())
    }
}

impl From<Damaged> for Error {
    fn from(_: Damaged) -> Error {
        Error::DamagedGame
    }
}
