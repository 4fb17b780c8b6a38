//! The rules of the Algogrilla.

mod columns;
mod entry;
mod generator;
mod handout;
pub mod lesson;
mod letters;
mod phrase;
mod puzzle;
mod rng;
mod row;
mod stock;
mod supply;
mod syllables;

pub use columns::Columns;
pub use entry::{Entry, rivals};
pub use generator::{Dictionary, fill, phrase_index};
pub use handout::{Handout, Level, Title};
pub use letters::{letters, shown_letters};
pub use phrase::{Phrase, PhraseText};
pub use puzzle::{Cell, LessonShare, Puzzle};
pub use row::Row;
pub use stock::Stock;
pub use supply::{Shortage, Supply, Unfillable};
pub use syllables::{is_syllable_break, syllabify};
