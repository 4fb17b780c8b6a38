//! Why an export may be refused, and what its asker should know.

use std::path::PathBuf;

use compact_str::CompactString;

use crate::answers::family::{FamilyError, FamilyNotice};
use crate::answers::{Error, Notice};

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error("there is nobody")]
    Nobody,
    #[error("{path} is imported")]
    OverSource { path: PathBuf },
    #[error("it would have {living} living people, or something restricted")]
    PrivateData { living: usize, has_restricted: bool },
}

pub enum ExportNotice {
    /// An earlier release imported the file.
    LinesNotKept {
        file: String,
    },
    /// No date of a table shows whether days or months come first.
    DayTakenFirst {
        file: String,
        date: CompactString,
    },
    IdsChanged {
        count: usize,
    },
    /// So many notes, sources or media of people who are shown named someone hidden.
    MentionsDropped {
        count: usize,
    },
}

impl From<ExportError> for Error {
    fn from(error: ExportError) -> Error {
        FamilyError::Export(error).into()
    }
}

impl From<ExportNotice> for Notice {
    fn from(notice: ExportNotice) -> Notice {
        FamilyNotice::Export(notice).into()
    }
}
