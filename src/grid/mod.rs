//! The rules of the Algogrilla.

mod columns;
mod entry;
mod generator;
mod grades;
mod handout;
pub mod lesson;
mod letters;
mod phrase;
mod puzzle;
mod rng;
mod row;
mod slot;
mod stock;
mod supply;
mod syllables;

pub use columns::Columns;
pub use entry::{Entry, rivals};
pub use generator::{Dictionary, deal, fill, phrase_index};
pub use grades::Grade;
pub use handout::{Handout, Level, Title, Version};
pub use letters::{letters, shown_letters};
pub use phrase::{Phrase, PhraseText};
pub use puzzle::{Cell, LessonShare, Puzzle};
pub use row::Row;
pub use slot::Slot;
pub use stock::Stock;
pub use supply::{Shortage, Supply, Unfillable};
pub use syllables::{is_syllable_break, syllabify};
