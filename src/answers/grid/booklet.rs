//! Several puzzles, with no phrase twice.

use super::lesson::Lesson;
use super::lists::{note_unplaced, unplaced};
use super::maker::Maker;
use super::query::{BookletQuery, random_number};
use super::sheet::PuzzleSheet;
use crate::answers::{Answer, Database, Result};
use crate::formats::sheet::SheetFile;
use crate::grid::lesson::Plan;
use crate::store::SavedPuzzle;

pub struct Booklet {
    pub file: SheetFile,
    /// The listed words that are in none of its sheets.
    pub unplaced: Vec<String>,
}

impl Booklet {
    /// Each sheet with its solution.
    pub fn sheets(&self) -> Vec<PuzzleSheet> {
        let games = self.file.puzzles.iter().map(|puzzle| SavedPuzzle {
            puzzle: puzzle.clone(),
            solved: vec![false; puzzle.rows.len()],
            variant: String::new(),
        });
        games
            .map(|it| PuzzleSheet::new(it, true, &self.file))
            .collect()
    }
}

pub fn booklet(database: &Database, query: &BookletQuery) -> Result<Answer<Booklet>> {
    let mut snapshot = database.read()?;
    let mut file = if query.words.indents() || query.plan != Plan::INDEPENDENT {
        let lesson = Lesson::read(&mut snapshot, &query.words, None, query.plan)?;
        lesson.sheets(&mut snapshot, query.first_number, query.count)?
    } else {
        let maker = Maker::new(&mut snapshot, &query.words)?;
        let first = query.first_number.map_or_else(random_number, Ok)?;
        SheetFile::new(maker.series(first, query.count)?, maker.preferred, None)
    };
    for puzzle in &mut file.puzzles {
        puzzle.handout = query.handout.clone();
    }
    let unplaced = unplaced(&file.lesson, &file.puzzles);
    note_unplaced(&mut snapshot, &unplaced);
    Ok(snapshot.answer(Booklet { file, unplaced }))
}
