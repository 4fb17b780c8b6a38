//! Why a content can't be read, with the facts. Each front end words the remedy in its own way.

use std::io;

use super::foreign::Foreign;
use super::lists::ListFault;
use super::table::Ambiguity;
use crate::source::{Kind, Remark};

pub type Result<T, E = Refusal> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
#[error("{self:?}")]
pub enum Refusal {
    Empty,
    NotText,
    Foreign(Foreign),
    /// The content has boards, and no games.
    BoardList,
    Table(Box<Ambiguity>),
    List(ListFault),
    /// One line spoils the whole content, and must be corrected.
    BadLine(Remark),
    NothingValid {
        kind: Kind,
        first: Option<Remark>,
    },
    WorkbookTooLarge,
    WorkbookUnreadable,
    SheetDamaged {
        name: String,
    },
    /// Reading broke off, so what the content holds is not known.
    Broken(Breakage),
}

/// A breakage fails a whole import, even in a file that was only found in a folder.
#[derive(Debug)]
pub enum Breakage {
    System(io::Error),
    DamagedPacking,
    /// A member of an archive is encrypted, or packed by a method that we lack.
    UnsupportedPacking,
    UnpacksTooLarge,
    LongZstdWindow,
    TooLong {
        line: u64,
        /// What is too long, such as `una línea`.
        unit: &'static str,
        limit: usize,
    },
    TooManyRejections {
        first: Remark,
    },
    /// Several trees were joined end to end, and this id is in two of them.
    JoinedGedcoms {
        line: u64,
        xref: String,
    },
}

impl Refusal {
    pub fn at(line: u64, reason: String) -> Refusal {
        Refusal::BadLine(Remark { line, reason })
    }
}

impl From<Breakage> for Refusal {
    fn from(breakage: Breakage) -> Refusal {
        Refusal::Broken(breakage)
    }
}

impl From<io::Error> for Refusal {
    fn from(error: io::Error) -> Refusal {
        Breakage::System(error).into()
    }
}
