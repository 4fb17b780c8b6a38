//! What the derived tables count, whether they can be trusted, and rebuilding them.

use serde::Serialize;

use super::messages::ChessNotice;
use crate::answers::database::Inquiry;
use crate::answers::{Answer, Database, Notice, Result};
pub use crate::store::IndexKind;
use crate::store::{Access, Store, ids};

#[derive(Serialize)]
pub struct Reindexed {
    #[serde(rename = "partidas")]
    pub games: u64,
}

#[derive(Serialize)]
pub struct IndexState {
    #[serde(rename = "indice")]
    pub kind: IndexKind,
    /// The index has the boards with this many or more.
    #[serde(rename = "piezas")]
    pub fewest_pieces: u32,
    #[serde(rename = "partidas")]
    pub games: u64,
    /// Of the whole database.
    pub bytes: u64,
}

/// Starts a question about games.
pub(in crate::answers) fn inquire(database: &Database) -> Result<Inquiry> {
    let mut inquiry = database.read()?;
    note_edited_games(&mut inquiry)?;
    Ok(inquiry)
}

/// Starts one whose answer counts them all.
pub(super) fn inquire_of_all(database: &Database) -> Result<Inquiry> {
    let mut inquiry = inquire(database)?;
    let games = inquiry.store.duplicate_count()?;
    note_duplicates(&mut inquiry, games)?;
    Ok(inquiry)
}

/// Warns if games have been changed by hand since they were indexed.
pub(super) fn note_edited_games(inquiry: &mut Inquiry) -> Result<()> {
    if inquiry.store.are_games_edited()? {
        inquiry.note(Notice::Chess(ChessNotice::EditedGames));
    }
    Ok(())
}

/// Says that an answer counts some duplicates, unless they are excluded.
pub(super) fn note_duplicates(inquiry: &mut Inquiry, games: u64) -> Result<()> {
    if games > 0 && !inquiry.store.excludes_duplicates()? {
        inquiry.note(Notice::Chess(ChessNotice::CountsDuplicates { games }));
    }
    Ok(())
}

/// The same for an answer that counts some games, given ascending. Returns how many those are.
pub(super) fn note_duplicates_among(
    inquiry: &mut Inquiry,
    games: impl Iterator<Item = u32> + Clone,
) -> Result<u64> {
    let store = &inquiry.store;
    let count = games.clone().count() as u64;
    let mut among = store.duplicate_count()?;
    // The usual start is in nearly every game, and is the board most asked about.
    if !store.excludes_duplicates()? && count != store.results()?.games() {
        let duplicates = store.duplicate_ids()?;
        let mut duplicates = ids::Walk::new(&duplicates);
        among = games.filter(|&game| duplicates.has(game)).count() as u64;
    }
    note_duplicates(inquiry, among)?;
    Ok(count)
}

/// For a change that may have shown more games to be the same.
pub(super) fn note_new_duplicates(inquiry: &mut Inquiry, before: u64) -> Result<()> {
    let games = inquiry.store.duplicate_count()?;
    if games > before && !inquiry.store.excludes_duplicates()? {
        inquiry.note(Notice::DuplicatesCount { games });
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

impl IndexState {
    fn of(store: &Store) -> Result<IndexState> {
        let kind = store.index_kind()?;
        Ok(IndexState {
            kind,
            fewest_pieces: kind.fewest_pieces(),
            games: store.results()?.games(),
            bytes: store.bytes_in_use()?,
        })
    }
}

pub fn index_state(database: &Database) -> Result<Answer<IndexState>> {
    let inquiry = inquire(database)?;
    let state = IndexState::of(&inquiry.store)?;
    Ok(inquiry.answer(state))
}

/// The database remembers it for later imports.
pub fn switch_index(database: &Database, kind: IndexKind) -> Result<Answer<IndexState>> {
    database.progress.reindexing();
    let switched = database.change_and_shrink(Access::Write, |inquiry| {
        Ok(inquiry.store.set_index_kind(kind)?)
    });
    database.progress.finished();
    switched?;
    // Only now has the file its final size.
    index_state(database)
}
