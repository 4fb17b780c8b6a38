//! What making a puzzle may have to say: its notices, and why there is no such sheet.

use crate::answers::Notice;
use crate::database::Snapshot;
use crate::formats::notes::Caveat;
use crate::grid::lesson::{Plan, RowRange};
use crate::grid::{Phrase, Version};

pub enum GridNotice {
    NoSavedPuzzle,
    /// There is no database to take other words from.
    NoDictionary,
    AboutList {
        list: String,
        caveat: Caveat,
    },
    UnusableWord {
        word: String,
        fault: WordFault,
    },
    /// The word goes in all the same, with a clue from the dictionary.
    ClueReplaced {
        word: String,
        fault: WordFault,
    },
    /// The teacher's clue is used, though its word `kin` shares the answer's stem.
    SharedStem {
        word: String,
        kin: String,
    },
    /// These words have one length and one clue, and so never go on one sheet.
    SharedClue {
        words: Vec<String>,
        clue: String,
    },
    FillersWithoutClue {
        list: String,
        words: Vec<String>,
    },
    UnplacedWords(Vec<String>),
    /// No phrase of the usual size can be filled, so these sizes are used.
    UnusualSize(RowRange),
    /// Some of the teacher's own phrases are in no sheet.
    UnusedPhrases {
        phrases: Vec<String>,
        fault: PhraseFault,
    },
}

impl GridNotice {
    pub(super) fn note_in(self, snapshot: &mut Snapshot) {
        snapshot.note(Notice::Grid(self));
    }
}

/// Why a listed word, or its clue, can't go in a puzzle.
pub enum WordFault {
    InItsOwnClue,
    NoFairClue,
    NotStored,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PhraseFault {
    IsPart,
    NotOfSize(RowRange),
    Unfillable,
}

#[derive(Debug, thiserror::Error)]
pub enum LessonError {
    #[error("{list} has no word that can be used")]
    NoUsableWord {
        list: String,
        /// The first that lacks a good clue, if any does.
        example: Option<String>,
    },
    #[error("{list} has no phrase that can be used")]
    NoUsablePhrase { list: String },
    #[error("no phrase has {asked} rows")]
    NoPhraseOfSize { asked: RowRange, found: RowRange },
    #[error("no phrase can be filled")]
    NoFillablePhrase { has_columns: bool },
    #[error("the phrase can't be filled")]
    UnfillablePhrase {
        /// What the missing words must hold.
        patterns: Vec<String>,
        has_columns: bool,
    },
    #[error("there is no sheet {asked}")]
    NoSuchSheet { asked: u64, last: u64 },
    #[error("only {possible} of {asked} sheets can be made")]
    RanOut {
        asked: u64,
        possible: u64,
        plan: Plan,
    },
}

/// Why a saved sheet can't be used or changed as asked.
#[derive(Debug, thiserror::Error)]
pub enum SheetError {
    #[error("{file} has no such sheet, or several")]
    WhichSheet {
        file: String,
        is_missing: bool,
        sheets: Vec<(u64, Option<Version>)>,
    },
    #[error("there is no row {number}")]
    NoSuchRow { number: usize, rows: usize },
    #[error("{word} has no clue")]
    NoClue { word: String },
    #[error("no sheets are saved as {0}")]
    NotSaved(String),
    #[error("other sheets are saved as {0}")]
    NameTaken(String),
    /// The reason is worded as it is for a line of the file.
    #[error("{0}")]
    BadChange(String),
}

/// Fails if a size was asked for that none of the phrases has.
pub(super) fn check_size(asked: Option<RowRange>, phrases: &[&Phrase]) -> Result<(), LessonError> {
    match (asked, RowRange::spanning(phrases.iter().copied())) {
        (Some(asked), Some(found)) if !phrases.iter().any(|it| asked.takes(it)) => {
            Err(LessonError::NoPhraseOfSize { asked, found })
        }
        _ => Ok(()),
    }
}
