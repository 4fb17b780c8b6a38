//! Making, checking and saving puzzles.

mod check;
mod maker;
mod puzzle;
mod saved;

pub use check::*;
pub use puzzle::*;
pub use saved::*;

pub use super::notice::WordFault;
pub use crate::store::SavedPuzzle;
