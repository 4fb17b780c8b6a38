//! Words, phrases, puzzles in progress and saved sheets.

mod saved_puzzles;
mod saved_sheets;
mod stock;
mod words;

pub use saved_puzzles::SavedPuzzle;
pub use saved_sheets::SavedSheets;
