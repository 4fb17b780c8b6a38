//! Questions about the imported files, and what they have given.

mod contents;
mod outputs;
mod paths;
mod summary;

pub use contents::{
    Contents, NoteKind, RecordNote, RecordNotes, contents, record_notes, stored_files, stored_kinds,
};
pub use outputs::*;
pub use paths::{game_files, not_imported};
pub use summary::FileSummary;

pub use crate::import::Status;
