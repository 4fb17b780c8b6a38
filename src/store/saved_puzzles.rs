//! Games in progress.

use anyhow::Result;

use super::{Store, parsed};
use crate::grid::Puzzle;

impl Store {
    pub fn save_puzzle(&self, puzzle: &Puzzle, solved: &[bool]) -> Result<()> {
        let values = (puzzle.number.to_string(), serde_json::to_string(puzzle)?, serde_json::to_string(solved)?);
        self.run("INSERT OR REPLACE INTO saved_puzzles (number, puzzle, solved) VALUES (?, ?, ?)", values).map(drop)
    }

    /// The puzzle with a number, or else the one saved last, and which of its rows are solved.
    pub fn saved_puzzle(&self, number: Option<u64>) -> Result<Option<(Puzzle, Vec<bool>)>> {
        let sql = "SELECT puzzle, solved FROM saved_puzzles WHERE ?1 IS NULL OR number = ?1 ORDER BY id DESC";
        self.first(sql, [number.map(|number| number.to_string())], |row| {
            let puzzle: Puzzle = parsed(row, 0, |json| serde_json::from_str(json).ok())?;
            let mut solved: Vec<bool> = parsed(row, 1, |json| serde_json::from_str(json).ok())?;
            solved.resize(puzzle.rows.len(), false);
            Ok((puzzle, solved))
        })
    }
}
