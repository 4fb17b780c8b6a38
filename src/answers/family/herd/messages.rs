//! What can go wrong with a breeder's filters and limits, and what the breeder should know.

use compact_str::CompactString;

use crate::answers::family::{FamilyError, FamilyNotice};
use crate::answers::{Error, Notice};
use crate::family::Ceiling;

#[derive(Debug, thiserror::Error)]
pub enum HerdError {
    #[error("no column is called {typed}")]
    UnknownColumn {
        typed: String,
        columns: Vec<String>,
        /// The books that a release which kept no other columns imported.
        outdated: Vec<String>,
    },
    #[error("no male has a number in {column}")]
    NoValuedMale { column: String },
    #[error("there is no male or no female")]
    LacksSex { has_males: bool },
    #[error("{males} males are past {most}")]
    TooManyMales { males: usize, most: usize },
    #[error("no use of the males is under {ceiling}")]
    CeilingTooLow { ceiling: Ceiling, least: Ceiling },
    #[error("the solver found no answer")]
    Unsolved,
    #[error("{file} has no quota")]
    NoQuotas { file: String },
    #[error("{count} is no number of females")]
    BadQuota { male: String, count: String },
    #[error("{male} has another quota")]
    RepeatedQuota { male: String, line: u64 },
    #[error("{name} is no male")]
    QuotaOfNoMale { name: String },
}

pub enum HerdNotice {
    /// A release that kept no other columns imported these.
    OutdatedBooks {
        files: Vec<String>,
    },
    NobodyFits,
    /// The filter of the living left everyone in.
    NobodyGone,
    Undated {
        count: usize,
    },
    UnreadableBirths {
        count: usize,
        example: String,
    },
    NoSuchValue {
        column: String,
        value: String,
        values: Vec<String>,
    },
    NotNumbers {
        column: String,
        count: usize,
        example: String,
    },
    AssumedDecimals {
        column: String,
        example: String,
    },
    /// By what these columns say.
    GoneLeftOut {
        count: usize,
        columns: Vec<String>,
    },
    CastratedLeftOut {
        count: usize,
    },
    UnvaluedMales {
        column: String,
        names: Vec<CompactString>,
    },
    UnvaluedFemales {
        column: String,
        count: usize,
        are_all: bool,
    },
    ValueWithoutCeiling,
    QuotasLeftOut {
        names: Vec<CompactString>,
    },
    Unmated {
        count: usize,
    },
    BornBeforeParent {
        count: usize,
    },
}

impl From<HerdError> for Error {
    fn from(error: HerdError) -> Error {
        FamilyError::Herd(error).into()
    }
}

impl From<HerdNotice> for Notice {
    fn from(notice: HerdNotice) -> Notice {
        FamilyNotice::Herd(notice).into()
    }
}
