//! Importing and removing files, and what they have given.

mod contents;
mod import;
mod remove;
mod summary;

pub use contents::{Contents, Fate, RecordNote, RecordNotes, contents, record_notes, stored_kinds};
pub use import::{ImportQuery, ImportReport, ImportedFile, import};
pub use remove::{Removal, remove};
pub use summary::FileSummary;

pub use crate::import::{GivenColumns, Instructions, Options, Status, Warning};
