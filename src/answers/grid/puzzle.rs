//! One puzzle, new or resumed.

use super::lesson::Lesson;
use super::lists::{note_unplaced, unplaced};
use super::maker::Maker;
use super::query::{Generator, LessonQuery, OwnPhrase, PuzzleQuery, random_number};
use super::remarks::GridNotice;
use super::sheet::PuzzleSheet;
use crate::answers::{Answer, Database, Result};
use crate::database::Snapshot;
use crate::grid::{Phrase, Puzzle};
use crate::import::List;
use crate::store::SavedPuzzle;

pub fn puzzle(database: &Database, query: &PuzzleQuery) -> Result<Answer<PuzzleSheet>> {
    let mut snapshot = database.read()?;
    let sheet = match &query.generator {
        Generator::Dictionary { preferred } => {
            from_dictionary(&mut snapshot, query, preferred.as_ref())?
        }
        Generator::Lesson(lesson) => from_lesson(&mut snapshot, query, lesson)?,
    };
    Ok(snapshot.answer(sheet))
}

fn from_dictionary(
    snapshot: &mut Snapshot,
    query: &PuzzleQuery,
    preferred: Option<&List>,
) -> Result<PuzzleSheet> {
    let variant = query.own_phrase.as_ref().map(|own| own.text.as_str());
    if let Some(sheet) = resumed(snapshot, query, variant)? {
        return Ok(sheet);
    }
    let number = query.number.map_or_else(random_number, Ok)?;
    let maker = Maker::new(snapshot, preferred)?;
    let phrase = match query.own_phrase.as_ref().map(OwnPhrase::phrase) {
        None => maker.numbered_phrase(number)?,
        Some(own) => Phrase {
            columns: Some(maker.columns_for(&own.text, own.columns)?),
            ..own
        },
    };
    let puzzle = maker.puzzle(number, phrase)?;
    let unplaced = unplaced(&maker.preferred_words, std::slice::from_ref(&puzzle));
    note_unplaced(snapshot, &unplaced);
    let game = new_game(puzzle, query, variant.unwrap_or_default());
    Ok(PuzzleSheet::new(
        game,
        query.with_solution,
        preferred.map(|_| unplaced),
    ))
}

fn from_lesson(
    snapshot: &mut Snapshot,
    query: &PuzzleQuery,
    lesson: &LessonQuery,
) -> Result<PuzzleSheet> {
    let lesson = Lesson::read(snapshot, lesson, query.own_phrase.as_ref())?;
    let variant = format!("vocabulario:{}", lesson.fingerprint());
    if let Some(sheet) = resumed(snapshot, query, Some(&variant))? {
        return Ok(sheet);
    }
    let mut puzzles = lesson.puzzles(snapshot, query.number, 1)?;
    // One sheet is not meant to hold a whole lesson, so these call for no notice.
    let unplaced = unplaced(&lesson.listed_words(), &puzzles);
    let game = new_game(puzzles.remove(0), query, &variant);
    Ok(PuzzleSheet::new(game, query.with_solution, Some(unplaced)))
}

fn resumed(
    snapshot: &mut Snapshot,
    query: &PuzzleQuery,
    variant: Option<&str>,
) -> Result<Option<PuzzleSheet>> {
    if !query.resumes {
        return Ok(None);
    }
    let Some(mut game) = snapshot.store.saved_puzzle(query.number, variant)? else {
        GridNotice::NoSavedPuzzle.note_in(snapshot);
        return Ok(None);
    };
    game.puzzle.handout = query.handout.clone().or(game.puzzle.handout);
    Ok(Some(PuzzleSheet::new(game, query.with_solution, None)))
}

fn new_game(mut puzzle: Puzzle, query: &PuzzleQuery, variant: &str) -> SavedPuzzle {
    puzzle.handout = query.handout.clone();
    SavedPuzzle {
        solved: vec![false; puzzle.rows.len()],
        variant: variant.to_owned(),
        puzzle,
    }
}
