//! What can go wrong with a question about families, and what its asker should know.

use compact_str::CompactString;

use super::export::{ExportError, ExportNotice};
use super::references::Referred;
use super::{CorrectionError, CorrectionNotice, Disagreement, HerdError, HerdNotice, LeftOut};
use crate::answers::Notice;
use crate::family::KnownShare;
use crate::store::StoredPerson;

#[derive(Debug, thiserror::Error)]
pub enum FamilyError {
    #[error(transparent)]
    Correction(CorrectionError),
    #[error(transparent)]
    Herd(HerdError),
    #[error("one of the two descends from the other")]
    JoinMakesCycle { descent: Vec<StoredPerson> },
    #[error("the person is not joined to any other")]
    NotJoined { who: Box<StoredPerson> },
    /// Its records are one because their tables are one herd. `file` is the last of those.
    #[error("the records are one animal of one herd")]
    JoinedByHerd {
        who: Box<StoredPerson>,
        file: String,
    },
    #[error(transparent)]
    Export(ExportError),
    #[error("the group names nobody")]
    EmptyGroup { file: String },
    #[error("a matrix of {members} is past {most}")]
    MatrixTooLarge { members: usize, most: usize },
    #[error("{males} males by {females} females is past {most}")]
    PlanTooLarge {
        males: usize,
        females: usize,
        most: usize,
    },
    #[error("{males} males can't serve {females} females")]
    TooFewMales {
        males: usize,
        females: usize,
        most_each: usize,
    },
    #[error("every male is dead or little known")]
    NoMaleLeft(LeftOut),
    /// Of someone among the ancestors that a plan depends on.
    #[error("someone has more than two birth parents")]
    ThirdParent { who: Box<StoredPerson> },
    /// So many generations are `fitting`.
    #[error("a book of {people} is too large")]
    BookTooLarge { people: usize, fitting: usize },
    #[error("a chart of {people} is past {most}")]
    ChartTooLarge { people: usize, most: usize },
}

pub enum FamilyNotice {
    Correction(CorrectionNotice),
    Herd(HerdNotice),
    /// Some words of a name fitted one person.
    TakenAs {
        typed: String,
        who: Box<StoredPerson>,
    },
    /// A whole name is also part of others.
    OthersBear {
        typed: String,
        others: usize,
    },
    LinesCut {
        most: usize,
    },
    BookCut {
        most: usize,
    },
    FanCut {
        most: usize,
    },
    /// Someone in a fan has more partners than fit beside a name.
    PartnersCut {
        most: usize,
    },
    GenerationsCut {
        most: usize,
    },
    /// Only two parents of this ancestor are counted.
    ThirdParentLeftOut {
        who: Box<StoredPerson>,
    },
    RelativesLeftOut {
        count: usize,
    },
    SexesDiffer,
    RestrictedHidden,
    FactsConflict {
        first: Vec<Disagreement>,
        count: usize,
    },
    Export(ExportNotice),
    GroupOfTables {
        file: String,
        count: usize,
    },
    /// No header says which column has the group.
    GroupColumn {
        file: String,
        number: usize,
    },
    GroupTitle {
        file: String,
        line: u64,
        text: String,
    },
    DeadLeftOut {
        count: usize,
    },
    /// These males' known shares are under the least.
    LittleKnown {
        names: Vec<CompactString>,
        least: KnownShare,
    },
    UnknownSex {
        count: usize,
    },
    ThirdParent {
        who: Box<StoredPerson>,
    },
}

impl From<FamilyNotice> for Notice {
    fn from(notice: FamilyNotice) -> Notice {
        Notice::Family(notice)
    }
}

/// The people whom a name fits.
#[derive(Debug)]
pub struct Namesakes {
    pub count: usize,
    /// The first of them.
    pub listed: Vec<Referred>,
}
