//! Keeping a player's progress.

use std::time::Duration;

use super::transaction::Transaction;
use crate::answers::Result;
use crate::database::Database;
use crate::store::SavedPuzzle;

/// It is short because a player is waiting, and a failed save only warns.
const BUSY_TIMEOUT: Duration = Duration::from_millis(500);

pub fn save_progress(database: &Database, game: &SavedPuzzle) -> Result<()> {
    let database = database.with_busy_timeout(BUSY_TIMEOUT);
    Transaction::on(&database).run(|snapshot| Ok(snapshot.store.save_puzzle(game)?))?;
    Ok(())
}
