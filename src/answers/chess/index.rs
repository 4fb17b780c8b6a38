//! What the derived tables count, and whether they can be trusted.

use serde::Serialize;

use super::messages::ChessNotice;
use crate::answers::{Answer, Database, DatabaseError, Notice, Result};
use crate::database::Snapshot;
pub use crate::store::IndexKind;
use crate::store::{Store, ids};

#[derive(Serialize)]
pub struct IndexState {
    #[serde(rename = "indice")]
    pub kind: IndexKind,
    /// The index has the boards with this many or more.
    #[serde(rename = "piezas")]
    pub fewest_pieces: u32,
    #[serde(rename = "partidas")]
    pub games: u64,
    /// The size of the whole database.
    pub bytes: u64,
}

/// Starts a question about games.
pub(in crate::answers) fn read_games(database: &Database) -> Result<Snapshot> {
    let snapshot = database.read()?;
    refuse_damaged_games(&snapshot.store)?;
    Ok(snapshot)
}

/// Starts a question whose answer counts all the games.
pub(super) fn read_all_games(database: &Database) -> Result<Snapshot> {
    let mut snapshot = read_games(database)?;
    let games = snapshot.store.duplicate_count()?;
    note_duplicates(&mut snapshot, games)?;
    Ok(snapshot)
}

/// Every answer about games would be wrong while one of them can't be indexed.
pub fn refuse_damaged_games(store: &Store) -> Result<()> {
    if store.are_games_damaged()? {
        return Err(DatabaseError::DamagedGame.into());
    }
    Ok(())
}

/// Says that an answer counts some duplicates, unless they are excluded.
pub(super) fn note_duplicates(snapshot: &mut Snapshot, games: u64) -> Result<()> {
    if games > 0 && !snapshot.store.excludes_duplicates()? {
        snapshot.note(Notice::Chess(ChessNotice::CountsDuplicates { games }));
    }
    Ok(())
}

/// Notes the duplicates among the games that an answer counts, given ascending. Returns how many those are.
pub(super) fn note_duplicates_among(
    snapshot: &mut Snapshot,
    games: impl Iterator<Item = u32> + Clone,
) -> Result<u64> {
    let store = &snapshot.store;
    let count = games.clone().count() as u64;
    let mut among = store.duplicate_count()?;
    // The usual start is in nearly every game, and is the board most asked about.
    if !store.excludes_duplicates()? && count != store.results()?.games() {
        let duplicates = store.duplicate_ids()?;
        let mut duplicates = ids::Walk::new(&duplicates);
        among = games.filter(|&game| duplicates.has(game)).count() as u64;
    }
    note_duplicates(snapshot, among)?;
    Ok(count)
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
    let snapshot = read_games(database)?;
    let state = IndexState::of(&snapshot.store)?;
    Ok(snapshot.answer(state))
}
