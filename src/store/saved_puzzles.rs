//! Games in progress.

use anyhow::Result;

use super::{Store, parsed};
use crate::grid::Puzzle;

pub struct Saved {
    pub puzzle: Puzzle,
    pub solved: Vec<bool>,
    /// That of `--frase`, or empty.
    pub own_phrase: String,
}

impl Store {
    /// `own_phrase` keeps a puzzle of `--frase` apart from the one that its number gives.
    pub fn save_puzzle(
        &self,
        Saved {
            puzzle,
            solved,
            own_phrase,
        }: &Saved,
    ) -> Result<()> {
        let values = (
            puzzle.number.to_string(),
            own_phrase,
            serde_json::to_string(puzzle)?,
            serde_json::to_string(solved)?,
        );
        self.run(
            "INSERT OR REPLACE INTO saved_puzzles (number, own_phrase, puzzle, solved) VALUES (?, ?, ?, ?)",
            values,
        )
        .map(drop)
    }

    /// The latest with a number and a phrase, as far as they are given. A number prefers its own puzzle.
    pub fn saved_puzzle(
        &self,
        number: Option<u64>,
        own_phrase: Option<&str>,
    ) -> Result<Option<Saved>> {
        let sql = "SELECT puzzle, solved, own_phrase FROM saved_puzzles
                   WHERE number = ifnull(?1, number) AND own_phrase = ifnull(?2, own_phrase)
                   ORDER BY ?1 IS NOT NULL AND own_phrase <> '', id DESC";
        self.first(
            sql,
            (number.map(|number| number.to_string()), own_phrase),
            |row| {
                let puzzle: Puzzle = parsed(row, 0, |json| serde_json::from_str(json).ok())?;
                let mut solved: Vec<bool> = parsed(row, 1, |json| serde_json::from_str(json).ok())?;
                solved.resize(puzzle.rows.len(), false);
                Ok(Saved {
                    puzzle,
                    solved,
                    own_phrase: row.get(2)?,
                })
            },
        )
    }
}
