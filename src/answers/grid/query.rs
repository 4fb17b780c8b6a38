//! What a puzzle or a booklet is asked for with. The values are parsed from text by `FromStr`.

use std::io;

use rand::TryRng;
use rand::rngs::SysRng;

use crate::answers::{Error, Result};
use crate::grid::lesson::RowRange;
use crate::grid::{Columns, Handout, Phrase, PhraseText};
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
    pub generator: Generator,
    pub handout: Handout,
    pub with_solution: bool,
}

pub struct BookletQuery {
    pub count: u64,
    /// `None` is 1 for a lesson, and otherwise picks one at random.
    pub first_number: Option<u64>,
    pub generator: Generator,
    pub handout: Handout,
}

pub enum Generator {
    /// Words at random from the dictionary, after those of a list wherever they fit.
    Dictionary {
        preferred: Option<List>,
    },
    Lesson(LessonQuery),
}

pub struct LessonQuery {
    pub vocabulary: List,
    /// These phrases are used in place of the stored ones.
    pub phrases: Option<List>,
    pub excluded: Option<List>,
    pub rows: Option<RowRange>,
    /// The columns of an [`OwnPhrase`] come first.
    pub columns: Option<Columns>,
}

pub struct OwnPhrase {
    pub text: PhraseText,
    pub author: String,
    pub columns: Option<Columns>,
}

impl OwnPhrase {
    pub(super) fn phrase(&self) -> Phrase {
        Phrase {
            text: self.text.as_str().to_owned(),
            label: String::new(),
            author: clean(&self.author).into_owned(),
            columns: self.columns,
        }
    }
}

pub(super) fn random_number() -> Result<u64> {
    let random = SysRng
        .try_next_u64()
        .map_err(|error| Error::System(io::Error::other(error)))?;
    Ok(1 + random % LARGEST_RANDOM_NUMBER)
}
