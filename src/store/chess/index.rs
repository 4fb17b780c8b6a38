//! Which boards the index holds, and deriving all the chess tables afresh from `games`.

use serde::Serialize;

use super::blocks::building::BLOCK_TABLES;
use super::ids::without;
use super::recount::Recount;
use crate::store::{Error, Result, Store};

/// Only a sixth of all the boards that games go through have this many, and most of those repeat.
pub(super) const FEWEST_PIECES_IF_COMPACT: u32 = 32;

/// All that is derived from `games` but its blocks.
const COUNTED_TABLES: [&str; 8] = [
    "game_lengths",
    "duplicate_games",
    "boards",
    "board_visits",
    "players",
    "scores",
    "score_blocks",
    "chess_totals",
];

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
pub enum IndexKind {
    #[serde(rename = "completo")]
    Full,
    #[serde(rename = "compacto")]
    Compact,
}

impl IndexKind {
    /// From the switch for each kind.
    pub fn chosen(is_compact: bool, is_full: bool) -> Option<IndexKind> {
        let full = is_full.then_some(IndexKind::Full);
        is_compact.then_some(IndexKind::Compact).or(full)
    }

    /// `boards` has just the boards with so many pieces or more. The others are searched for.
    pub fn fewest_pieces(self) -> u32 {
        match self {
            IndexKind::Full => 0,
            IndexKind::Compact => FEWEST_PIECES_IF_COMPACT,
        }
    }
}

impl Store {
    pub fn index_kind(&self) -> Result<IndexKind> {
        let sql = "SELECT 1 FROM settings WHERE name = 'compact_index' AND value";
        let is_compact = self.exists(sql, [])?;
        Ok(if is_compact {
            IndexKind::Compact
        } else {
            IndexKind::Full
        })
    }

    /// It is the user's choice from then on, even if the index was of that kind already.
    pub fn set_index_kind(&self, kind: IndexKind) -> Result<()> {
        let before = self.index_kind()?;
        self.note_index_kind(kind)?;
        if kind == before {
            return Ok(());
        }
        self.flushing(|| self.recount_all())
    }

    /// The caller makes the derived tables agree.
    pub(in crate::store) fn note_index_kind(&self, kind: IndexKind) -> Result<()> {
        let sql = "INSERT OR REPLACE INTO settings VALUES ('compact_index', ?)";
        self.run(sql, [kind == IndexKind::Compact])
    }

    /// Without the pages that are free.
    pub fn bytes_in_use(&self) -> Result<u64> {
        let pages =
            self.count("PRAGMA page_count", [])? - self.count("PRAGMA freelist_count", [])?;
        Ok(pages * self.count("PRAGMA page_size", [])?)
    }

    /// Whether a migration, or an edit to `games` by hand, has outdated the tables that are derived from it.
    pub(in crate::store) fn are_games_edited(&self) -> Result<bool> {
        self.exists("SELECT 1 FROM settings WHERE name = 'games_edited'", [])
    }

    /// Whether the derived tables stay outdated, because an edit by hand has left a game unreadable.
    pub fn are_games_damaged(&self) -> Result<bool> {
        self.exists("SELECT 1 FROM settings WHERE name = 'games_damaged'", [])
    }

    /// A game that was damaged by hand must not keep the whole database from opening.
    pub(in crate::store) fn reindex_unless_damaged(&self) -> Result<()> {
        self.run("SAVEPOINT reindexing", [])?;
        let ending = match self.accept_edits().and_then(|()| self.reindex_games()) {
            Ok(()) => "RELEASE reindexing",
            Err(Error::DamagedGame | Error::Unexpected(_)) => {
                "ROLLBACK TO reindexing; RELEASE reindexing;
                 UPDATE OR REPLACE settings SET name = 'games_damaged' WHERE name = 'games_edited'"
            }
            Err(error) => return Err(error),
        };
        Ok(self.connection.execute_batch(ending)?)
    }

    /// Makes each source count the games that it has now, and each game have its own fingerprint.
    fn accept_edits(&self) -> Result<()> {
        self.refresh_fingerprints()?;
        self.refresh_plain_dates()?;
        let sql = "
            UPDATE sources SET records = (SELECT count(*) FROM games WHERE source_id = sources.id)
            WHERE kind IN ('pgn', 'partidas');
            DELETE FROM settings WHERE name IN ('games_edited', 'games_damaged')";
        Ok(self.connection.execute_batch(sql)?)
    }

    /// Taking a game out of the index costs several times as much as putting one in with all the others.
    pub(super) fn is_rebuilding_better(&self, leaving: usize) -> Result<bool> {
        const COST_OF_LEAVING: u64 = 6;
        Ok(self.are_games_damaged()? || leaving as u64 * COST_OF_LEAVING > self.results()?.games())
    }

    pub fn reindex_games(&self) -> Result<()> {
        if self.are_games_damaged()? {
            self.accept_edits()?;
        }
        for table in BLOCK_TABLES.into_iter().chain(["duplicate_games"]) {
            self.run(&format!("DELETE FROM {table}"), [])?;
        }
        self.pack_games(&self.game_ids()?)?;
        self.recount_all()
    }

    /// The same, but it keeps the blocks, which every game must have.
    pub(in crate::store) fn recount_all(&self) -> Result<()> {
        if self.are_games_damaged()? {
            return self.reindex_games();
        }
        let marked = self.duplicate_ids()?;
        for table in COUNTED_TABLES {
            self.run(&format!("DELETE FROM {table}"), [])?;
        }
        self.mark_duplicates(&marked)?;
        self.group_all()?;
        let counted = without(&self.ids_in_blocks()?, &self.excluded_ids()?);
        let mut recount = Recount::begin(self)?;
        recount.add(&counted)?;
        recount.finish()
    }

    /// Has some stored games start counting, and others stop.
    pub(super) fn recount(&self, entering: &[u32], leaving: &[u32]) -> Result<()> {
        if self.is_rebuilding_better(leaving.len())? {
            return self.recount_all();
        }
        let mut recount = Recount::begin(self)?;
        recount.remove(leaving)?;
        recount.add(entering)?;
        recount.finish()
    }
}
