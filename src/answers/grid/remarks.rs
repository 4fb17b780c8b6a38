//! What making a puzzle may have to say: its notices, and why a lesson has no such sheet.

use crate::answers::Notice;
use crate::database::Snapshot;
use crate::formats::notes::Caveat;
use crate::grid::lesson::RowRange;

pub enum GridNotice {
    NoSavedPuzzle,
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
}
