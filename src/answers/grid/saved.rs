//! What is kept of a player's progress, and of a teacher's sheets.

use std::rc::Rc;

use super::remarks::SheetError;
use crate::answers::{Answer, Database, DatabaseError, Error, Result};
use crate::store::{SavedPuzzle, SavedSheets, Store};

/// What is already saved under a game's number.
pub enum EarlierGame {
    /// There is nothing, or nothing worth keeping.
    None,
    /// The same puzzle, with the rows that are solved in it. The new game adds to them.
    Same(Vec<bool>),
    /// The half-played puzzle that the number gave from other words and phrases. It keeps its place.
    Other,
}

impl EarlierGame {
    pub fn of(store: &Store, game: &SavedPuzzle) -> EarlierGame {
        let earlier = store.saved_puzzle(Some(game.puzzle.number), Some(&game.variant));
        // A saved puzzle that can't be read is not worth keeping.
        match earlier.ok().flatten() {
            Some(earlier) if !earlier.solved.contains(&true) => EarlierGame::None,
            Some(earlier) if words(&earlier).eq(words(game)) => EarlierGame::Same(earlier.solved),
            Some(earlier) if earlier.solved.contains(&false) => EarlierGame::Other,
            _ => EarlierGame::None,
        }
    }
}

pub fn earlier_game(database: &Database, game: &SavedPuzzle) -> Result<EarlierGame> {
    let store = store_if_any(database)?;
    Ok(store.map_or(EarlierGame::None, |it| EarlierGame::of(&it, game)))
}

pub fn saved_sheets(database: &Database) -> Result<Vec<SavedSheets>> {
    let saved = store_if_any(database)?.map(|store| store.saved_sheets());
    Ok(saved.transpose()?.unwrap_or_default())
}

pub fn saved_text(database: &Database, name: &str) -> Result<Answer<String>> {
    let text = store_if_any(database)?.map(|store| store.saved_sheet_text(name));
    let text = text.transpose()?.flatten();
    Ok(text
        .ok_or_else(|| SheetError::NotSaved(name.to_owned()))?
        .into())
}

/// A saved sheet is played and edited even where there is no database.
pub(super) fn store_if_any(database: &Database) -> Result<Option<Rc<Store>>> {
    match database.read() {
        Err(Error::Database(DatabaseError::Missing)) => Ok(None),
        snapshot => Ok(Some(snapshot?.store)),
    }
}

fn words(game: &SavedPuzzle) -> impl Iterator<Item = &str> {
    game.puzzle.rows.iter().map(|row| row.entry.word.as_str())
}
