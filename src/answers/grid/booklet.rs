//! Several puzzles, with no phrase twice.

use super::lesson::Lesson;
use super::lists::{note_unplaced, unplaced};
use super::maker::Maker;
use super::query::{BookletQuery, Generator, random_number};
use crate::answers::{Answer, Database, Result};
use crate::grid::Puzzle;

pub struct Booklet {
    pub puzzles: Vec<Puzzle>,
    /// The listed words that are in none of them.
    pub unplaced: Vec<String>,
}

pub fn booklet(database: &Database, query: &BookletQuery) -> Result<Answer<Booklet>> {
    let mut snapshot = database.read()?;
    let (mut puzzles, listed) = match &query.generator {
        Generator::Dictionary { preferred } => {
            let maker = Maker::new(&mut snapshot, preferred.as_ref())?;
            let first = query.first_number.map_or_else(random_number, Ok)?;
            (maker.series(first, query.count)?, maker.preferred_words)
        }
        Generator::Lesson(lesson) => {
            let lesson = Lesson::read(&mut snapshot, lesson, None)?;
            let puzzles = lesson.puzzles(&mut snapshot, query.first_number, query.count)?;
            (puzzles, lesson.listed_words())
        }
    };
    for puzzle in &mut puzzles {
        puzzle.handout = query.handout.clone();
    }
    let unplaced = unplaced(&listed, &puzzles);
    note_unplaced(&mut snapshot, &unplaced);
    Ok(snapshot.answer(Booklet { puzzles, unplaced }))
}
