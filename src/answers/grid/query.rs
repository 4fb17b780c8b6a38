//! What a puzzle or a booklet is asked for with. The values are parsed from text by `FromStr`.

use std::io;

use rand::TryRng;
use rand::rngs::SysRng;

use crate::answers::{Error, Result};
use crate::grid::lesson::{Plan, RowRange};
use crate::grid::{Columns, Grade, Handout, Phrase, PhraseText};
use crate::import::List;
use crate::text::clean;

/// Short enough to dictate.
const LARGEST_RANDOM_NUMBER: u64 = 999_999;

pub struct PuzzleQuery {
    /// `None` is 1 for a lesson, and otherwise picks one at random.
    pub number: Option<u64>,
    /// Takes the saved puzzle with that number, phrase and lesson, if there is one.
    pub resumes: bool,
    pub own_phrase: Option<OwnPhrase>,
    pub words: WordOptions,
    pub handout: Handout,
    pub with_solution: bool,
}

pub struct BookletQuery {
    pub count: u64,
    /// `None` is 1 for a lesson or a series, and otherwise picks one at random.
    pub first_number: Option<u64>,
    pub words: WordOptions,
    pub plan: Plan,
    pub handout: Handout,
}

/// What the words and the phrase are chosen from. With none of it, they come from the dictionary at random.
#[derive(Default)]
pub struct WordOptions {
    /// Words to place wherever they fit.
    pub preferred: Option<List>,
    pub vocabulary: Option<List>,
    /// These phrases are used in place of the stored ones.
    pub phrases: Option<List>,
    pub excluded: Option<List>,
    pub fillers: Option<Fillers>,
    pub rows: Option<RowRange>,
    pub columns: Option<Columns>,
}

/// The words that go in the rows that a lesson leaves, in place of the stored ones.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fillers {
    Graded(Grade),
    Listed(List),
}

impl WordOptions {
    /// Whether they ask for a generator that indents the rows and chooses the columns.
    pub fn indents(&self) -> bool {
        let lists = [&self.vocabulary, &self.phrases, &self.excluded];
        self.fillers.is_some() || lists.iter().any(|list| list.is_some())
    }

    /// The lesson. Where rows are indented, preferred words are one.
    pub fn list(&self) -> Option<&List> {
        self.vocabulary.as_ref().or(self.preferred.as_ref())
    }
}

pub struct OwnPhrase {
    pub text: PhraseText,
    pub author: String,
}

impl OwnPhrase {
    pub(super) fn phrase(&self) -> Phrase {
        Phrase {
            text: self.text.as_str().to_owned(),
            label: String::new(),
            author: clean(&self.author).into_owned(),
            columns: None,
        }
    }
}

pub(super) fn random_number() -> Result<u64> {
    let random = SysRng
        .try_next_u64()
        .map_err(|error| Error::System(io::Error::other(error)))?;
    Ok(1 + random % LARGEST_RANDOM_NUMBER)
}
