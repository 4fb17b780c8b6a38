//! The rules of the Algogrilla.

mod columns;
mod entry;
mod generator;
mod letters;
mod phrase;
mod puzzle;
mod stock;
mod supply;
mod syllables;

pub use columns::Columns;
pub use entry::Entry;
pub use generator::{Dictionary, fill, phrase_index};
pub use letters::{letters, shown_letters};
pub use phrase::Phrase;
pub use puzzle::{Cell, Puzzle};
pub use stock::Stock;
pub use supply::{Shortage, Supply, Unfillable};
pub use syllables::{is_syllable_break, syllabify};
