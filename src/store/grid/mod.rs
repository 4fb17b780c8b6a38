//! Words, phrases and puzzles in progress.

mod saved_puzzles;
mod stock;
mod words;

pub use saved_puzzles::SavedPuzzle;
