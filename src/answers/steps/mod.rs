//! The three course algorithms at work, as an observer of the real code sees them.

mod family;
mod search;
mod sort;

pub use family::{End, FamilySearch, SearchLevel, family_search};
pub use search::{ScoreProbe, ScoreSteps, score_search};
pub use sort::{Action, BoardSort, SortQuery, SortStretch, board_sort};

/// The algorithm has run to its end, and only the account of it is shorter.
pub enum Cut {
    Steps {
        shown: usize,
        all: usize,
    },
    SortedBoards {
        shown: usize,
        all: usize,
    },
    PeopleInLevel {
        shown: usize,
    },
    /// Here the sort itself has left the later boards out.
    BoardsToSort {
        most: usize,
    },
}

impl From<Cut> for super::Notice {
    fn from(cut: Cut) -> super::Notice {
        super::Notice::Steps(cut)
    }
}

const MOST_STEPS: usize = 200;
