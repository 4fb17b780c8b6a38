//! The SQL indexes of `games`, which a large import drops and then makes anew.
//!
//! Keeping them up costs twice as much as sorting them once, and far more when they outgrow the cache.

use std::ops::RangeInclusive;

use crate::store::bulk::Cache;
use crate::store::{Result, Store};

/// For fewer games than this, keeping the indexes up is quick anyway.
const FEWEST_GAMES_TO_DROP: u64 = 2000;
/// The indexes are made anew for an import that adds one game to so many.
const GAMES_FOR_EACH_NEW: u64 = 4;

/// As the migrations made it. The index by source is never dropped, since it only grows at its end.
pub(super) struct GameIndex {
    name: &'static str,
    column: &'static str,
}

impl GameIndex {
    pub const WHITE: GameIndex = GameIndex {
        name: "games_by_white",
        column: "white /* a player's games */",
    };
    pub const BLACK: GameIndex = GameIndex {
        name: "games_by_black",
        column: "black /* a player's games */",
    };
    const ALL: [GameIndex; 2] = [Self::WHITE, Self::BLACK];
}

impl Store {
    /// Gets ready for more games, when the change has added so many.
    pub(in crate::store) fn prepare_for_games(&self, added: u64) -> Result<()> {
        let counted = self.results()?.games();
        if added < FEWEST_GAMES_TO_DROP.max(counted / GAMES_FOR_EACH_NEW) {
            return self.fit_cache_to_size();
        }
        for GameIndex { name, .. } in GameIndex::ALL {
            self.run(&format!("DROP INDEX IF EXISTS {name}"), [])?;
        }
        self.set_cache(Cache::NewPages as i64)
    }

    pub(in crate::store) fn restore_game_indexes(&self) -> Result<()> {
        (GameIndex::ALL.iter()).try_for_each(|index| self.restore_game_index(index))
    }

    /// Makes one if it was dropped. It asks the schema, because a file that is rolled back brings them back.
    pub(super) fn restore_game_index(&self, GameIndex { name, column }: &GameIndex) -> Result<()> {
        if self.exists("SELECT 1 FROM sqlite_schema WHERE name = ?", [name])? {
            return Ok(());
        }
        // Keys this short sort sooner without SQLite's helper threads.
        let threads = self.count("PRAGMA threads", [])?;
        let sql = format!(
            "PRAGMA threads = 0;
             CREATE INDEX {name} ON games ({column});
             PRAGMA threads = {threads}"
        );
        self.with_cache(Cache::ShortKeys, || {
            Ok(self.connection.execute_batch(&sql)?)
        })
    }

    /// The indexes are written all over, and take under a tenth of the database.
    pub(in crate::store) fn fit_cache_to_size(&self) -> Result<()> {
        const KIB: RangeInclusive<u64> = (32 << 10)..=(256 << 10);
        let kib = (self.bytes_in_use()? / 8 / 1024).clamp(*KIB.start(), *KIB.end());
        self.set_cache(-kib.cast_signed())
    }
}
