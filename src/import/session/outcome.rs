//! What an import has to report.

use serde::{Serialize, Serializer};

use crate::store::StoredFile;

pub struct Outcome {
    pub files: Vec<Imported>,
    pub warnings: Vec<Warning>,
}

pub struct Imported {
    pub shown: String,
    pub status: Status,
    pub file: StoredFile,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Imported,
    Replaced,
    Unchanged,
    Copy,
}

impl Status {
    pub fn as_str(self) -> &'static str {
        match self {
            Status::Imported => "importada",
            Status::Replaced => "reemplazada",
            Status::Unchanged => "sin cambios",
            Status::Copy => "copia",
        }
    }
}

impl Serialize for Status {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

pub enum Warning {
    FromReader {
        file: String,
        message: String,
    },
    /// A file in a folder or an archive gave nothing.
    PassedOver {
        file: String,
        reason: String,
        keeps_rows: bool,
    },
    MemberGone {
        path: String,
        archive: String,
    },
    /// `others` more have one too.
    ThirdParent {
        file: String,
        child: String,
        others: usize,
    },
    /// Some links of a file that did not change now close a cycle.
    NewCycles {
        path: String,
    },
}
