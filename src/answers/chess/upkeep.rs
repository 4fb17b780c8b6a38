//! Whether the derived tables can be trusted, and rebuilding them.

use serde::Serialize;

use super::messages::ChessNotice;
use crate::answers::database::Inquiry;
use crate::answers::{Answer, Database, Notice, Result};
use crate::store::Access;

#[derive(Serialize)]
pub struct Reindexed {
    #[serde(rename = "partidas")]
    pub games: u64,
}

/// Starts a question that counts games.
pub(in crate::answers) fn inquire(database: &Database) -> Result<Inquiry> {
    let mut inquiry = database.read()?;
    note_edited_games(&mut inquiry)?;
    Ok(inquiry)
}

/// Warns if games have been changed by hand since they were indexed.
pub(super) fn note_edited_games(inquiry: &mut Inquiry) -> Result<()> {
    if inquiry.store.are_games_edited()? {
        inquiry.note(Notice::Chess(ChessNotice::EditedGames));
    }
    Ok(())
}

/// Derives everything again from the games as they are.
pub fn reindex(database: &Database) -> Result<Answer<Reindexed>> {
    database.change(Access::Write, |inquiry| {
        inquiry.store.reindex_games()?;
        let games = inquiry.store.results()?.games();
        Ok(Reindexed { games })
    })
}
