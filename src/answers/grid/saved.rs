//! What is kept of a player's progress.

use crate::answers::{Database, Result};
use crate::store::SavedPuzzle;

/// Whether saving this game would wipe out one that is partly solved.
pub fn is_half_played(database: &Database, game: &SavedPuzzle) -> Result<bool> {
    let store = database.read()?.store;
    let earlier = store.saved_puzzle(Some(game.puzzle.number), Some(&game.variant));
    // A saved puzzle that can't be read is not worth keeping.
    let Ok(Some(SavedPuzzle { solved, .. })) = earlier else {
        return Ok(false);
    };
    Ok(solved.contains(&true) && solved.contains(&false))
}
