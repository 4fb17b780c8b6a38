//! One puzzle, new or resumed.

use super::lesson::Lesson;
use super::lists::{note_unplaced, unplaced};
use super::maker::Maker;
use super::query::{OwnPhrase, PuzzleQuery, random_number};
use super::remarks::{GridNotice, check_size};
use super::sheet::PuzzleSheet;
use crate::answers::{Answer, Database, Result};
use crate::database::Snapshot;
use crate::formats::sheet::SheetFile;
use crate::grid::Phrase;
use crate::grid::lesson::Plan;
use crate::store::SavedPuzzle;

/// A puzzle as it is shown, and as it is saved for editing.
pub struct MadePuzzle {
    pub sheet: PuzzleSheet,
    pub file: SheetFile,
}

pub fn puzzle(database: &Database, query: &PuzzleQuery) -> Result<Answer<MadePuzzle>> {
    let mut snapshot = database.read()?;
    let made = match query.words.indents() {
        true => indented(&mut snapshot, query)?,
        false => from_dictionary(&mut snapshot, query)?,
    };
    Ok(snapshot.answer(made))
}

fn from_dictionary(snapshot: &mut Snapshot, query: &PuzzleQuery) -> Result<MadePuzzle> {
    let own_phrase = query.own_phrase.as_ref().map(OwnPhrase::phrase);
    let variant = own_phrase.as_ref().map(|own| own.text.clone());
    let variant = variant.or(query.words.rows.map(|rows| format!("filas:{rows}")));
    if let Some(made) = resumed(snapshot, query, variant.as_deref())? {
        return Ok(made);
    }
    let number = query.number.map_or_else(random_number, Ok)?;
    let maker = Maker::new(snapshot, &query.words)?;
    let phrase = match own_phrase {
        None => maker.deck()?.phrase(number)?,
        Some(own) => {
            check_size(query.words.rows, &[&own])?;
            Phrase {
                columns: Some(maker.columns_for(&own.text, query.words.columns)?),
                ..own
            }
        }
    };
    let file = SheetFile::new(vec![maker.puzzle(number, phrase)?], maker.preferred, None);
    note_unplaced(snapshot, &unplaced(&file.lesson, &file.puzzles));
    let mut made = new_game(file, query, variant.unwrap_or_default());
    if query.words.preferred.is_some() {
        // The key is there even if the list had no word.
        made.sheet.unplaced.get_or_insert_default();
    }
    Ok(made)
}

/// One sheet is not meant to hold a whole lesson, so the words that it leaves out call for no notice.
fn indented(snapshot: &mut Snapshot, query: &PuzzleQuery) -> Result<MadePuzzle> {
    let own_phrase = query.own_phrase.as_ref();
    let lesson = Lesson::read(snapshot, &query.words, own_phrase, Plan::INDEPENDENT)?;
    let variant = format!("vocabulario:{}", lesson.fingerprint());
    if let Some(made) = resumed(snapshot, query, Some(&variant))? {
        return Ok(made);
    }
    let file = lesson.sheets(snapshot, query.number, 1)?;
    Ok(new_game(file, query, variant))
}

fn resumed(
    snapshot: &mut Snapshot,
    query: &PuzzleQuery,
    variant: Option<&str>,
) -> Result<Option<MadePuzzle>> {
    if !query.resumes {
        return Ok(None);
    }
    let Some(mut game) = snapshot.store.saved_puzzle(query.number, variant)? else {
        GridNotice::NoSavedPuzzle.note_in(snapshot);
        return Ok(None);
    };
    game.puzzle.handout = query.handout.clone().or(game.puzzle.handout);
    let file = SheetFile::new(vec![game.puzzle.clone()], Vec::new(), None);
    let sheet = PuzzleSheet::new(game, query.with_solution, &file);
    Ok(Some(MadePuzzle { sheet, file }))
}

fn new_game(mut file: SheetFile, query: &PuzzleQuery, variant: String) -> MadePuzzle {
    let puzzle = &mut file.puzzles[0];
    puzzle.handout = query.handout.clone();
    let game = SavedPuzzle {
        solved: vec![false; puzzle.rows.len()],
        puzzle: puzzle.clone(),
        variant,
    };
    let sheet = PuzzleSheet::new(game, query.with_solution, &file);
    MadePuzzle { sheet, file }
}
