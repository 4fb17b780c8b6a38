//! Games in progress.

use rusqlite::Row;

use crate::grid::Puzzle;
use crate::store::{Result, Store, parsed};

#[derive(Clone)]
pub struct SavedPuzzle {
    pub puzzle: Puzzle,
    /// One for each row.
    pub solved: Vec<bool>,
    /// The text of `--frase`, a lesson's fingerprint, or empty. It keeps such a puzzle apart from
    /// the one that its number alone gives.
    pub variant: String,
}

fn saved_puzzle(row: &Row) -> rusqlite::Result<SavedPuzzle> {
    let puzzle: Puzzle = parsed(row, 0, |json| serde_json::from_str(json).ok())?;
    let mut solved: Vec<bool> = parsed(row, 1, |json| serde_json::from_str(json).ok())?;
    solved.resize(puzzle.rows.len(), false);
    Ok(SavedPuzzle {
        puzzle,
        solved,
        variant: row.get(2)?,
    })
}

impl Store {
    pub fn save_puzzle(&self, saved: &SavedPuzzle) -> Result<()> {
        let sql = "INSERT OR REPLACE INTO saved_puzzles (number, own_phrase, puzzle, solved)
                   VALUES (?, ?, ?, ?)";
        let number = saved.puzzle.number.to_string();
        let puzzle = serde_json::to_string(&saved.puzzle)?;
        let solved = serde_json::to_string(&saved.solved)?;
        self.run(sql, (number, &saved.variant, puzzle, solved))
    }

    /// The latest with a number and a variant, as far as they are given. A number prefers its own puzzle.
    pub fn saved_puzzle(
        &self,
        number: Option<u64>,
        variant: Option<&str>,
    ) -> Result<Option<SavedPuzzle>> {
        let sql = "SELECT puzzle, solved, own_phrase FROM saved_puzzles
                   WHERE number = ifnull(?1, number) AND own_phrase = ifnull(?2, own_phrase)
                   ORDER BY ?1 IS NOT NULL AND own_phrase <> '', id DESC";
        let number = number.map(|number| number.to_string());
        self.first(sql, (number, variant), saved_puzzle)
    }
}
