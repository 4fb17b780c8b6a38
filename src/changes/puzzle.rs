//! Keeping a player's progress.

use std::time::Duration;

use super::transaction::Transaction;
use crate::answers::Result;
use crate::answers::grid::EarlierGame;
use crate::database::Database;
use crate::store::SavedPuzzle;

/// It is short because a player is waiting, and a failed save only warns.
const BUSY_TIMEOUT: Duration = Duration::from_millis(500);

/// Adds to what is saved under the game's number, and never loses a solved word of a game in progress.
pub fn save_progress(database: &Database, game: &SavedPuzzle) -> Result<()> {
    let database = database.with_busy_timeout(BUSY_TIMEOUT);
    Transaction::on(&database).run(|snapshot| {
        let mut game = game.clone();
        match EarlierGame::of(&snapshot.store, &game) {
            EarlierGame::None => {}
            EarlierGame::Same(earlier) => {
                for (is_solved, was_solved) in game.solved.iter_mut().zip(earlier) {
                    *is_solved |= was_solved;
                }
            }
            EarlierGame::Other => return Ok(()),
        }
        Ok(snapshot.store.save_puzzle(&game)?)
    })?;
    Ok(())
}
