//! Rebuilding the chess tables, and the two settings that say what they hold.

use serde::Serialize;

use super::transaction::Transaction;
use crate::answers::chess::{Duplicates, IndexState, index_state, refuse_damaged_games};
use crate::answers::{Answer, Result};
use crate::database::Database;
use crate::store::IndexKind;

#[derive(Serialize)]
pub struct Reindexed {
    #[serde(rename = "partidas")]
    pub games: u64,
}

/// Derives everything again from the games as they are.
pub fn reindex(database: &Database) -> Result<Answer<Reindexed>> {
    database.progress.reindexing();
    Transaction::on(database).run(|snapshot| {
        snapshot.store.reindex_games()?;
        let games = snapshot.store.results()?.games();
        Ok(Reindexed { games })
    })
}

/// The database remembers the kind for later imports.
pub fn switch_index(database: &Database, kind: IndexKind) -> Result<Answer<IndexState>> {
    database.progress.reindexing();
    let transaction = Transaction::on(database).shrinking();
    transaction.run(|snapshot| Ok(snapshot.store.set_index_kind(kind)?))?;
    // Only now has the file its final size.
    index_state(database)
}

/// Decides whether duplicates count in every later answer.
pub fn exclude_duplicates(database: &Database, exclude: bool) -> Result<Answer<Duplicates>> {
    Transaction::on(database).run(|snapshot| {
        refuse_damaged_games(&snapshot.store)?;
        snapshot.store.exclude_duplicates(exclude)?;
        Duplicates::of(&snapshot.store)
    })
}
