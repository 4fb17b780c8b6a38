//! Keeping a player's progress.

use std::time::Duration;

use crate::answers::{Database, Result};
use crate::store::{Access, SavedPuzzle};

/// A player is waiting, and a failed save only warns.
const PATIENCE: Duration = Duration::from_millis(500);

pub fn save_progress(database: &Database, game: &SavedPuzzle) -> Result<()> {
    let database = database.with_patience(PATIENCE);
    database.change(Access::Write, |inquiry| {
        Ok(inquiry.store.save_puzzle(game)?)
    })?;
    Ok(())
}

/// Whether saving this game would wipe out one that is partly solved.
pub fn is_half_played(database: &Database, game: &SavedPuzzle) -> Result<bool> {
    let store = database.read()?.store;
    let earlier = store.saved_puzzle(Some(game.puzzle.number), Some(&game.variant));
    // One that can't be read is not worth keeping.
    let Ok(Some(SavedPuzzle { solved, .. })) = earlier else {
        return Ok(false);
    };
    Ok(solved.contains(&true) && solved.contains(&false))
}
