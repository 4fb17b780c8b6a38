//! `game_fingerprints`: four bytes of each game's fingerprint, by which its copies are found.
//!
//! They are read whole, at a few nanoseconds a game. An SQL index would slow every large import.

use zerocopy::IntoBytes;
use zerocopy::little_endian::U32;

use crate::store::bulk::Cache;
use crate::store::chess::ids::stretches;
use crate::store::chess::packed::{LEAD, after_lead, records};
use crate::store::{Result, Store, blob};

/// The low half of a fingerprint. Two games that share it by chance are told apart when they are compared.
pub type Print = u32;

impl Store {
    /// Those of some stored games, in the order of their ids.
    pub(in crate::store::chess) fn prints_of(&self, ids: &[u32]) -> Result<Vec<Print>> {
        let sql = "SELECT fingerprint & 0xffffffff FROM games WHERE id BETWEEN ? AND ? ORDER BY id";
        let mut prints = Vec::with_capacity(ids.len());
        for stretch in stretches(ids) {
            prints.extend(self.all(sql, stretch, |row| row.get::<_, Print>(0))?);
        }
        Ok(prints)
    }

    /// The games whose print is wanted, sorted by it and then by id.
    pub(in crate::store::chess) fn games_by_print(
        &self,
        is_wanted: impl Fn(Print) -> bool,
    ) -> Result<Vec<(Print, u32)>> {
        let mut games = Vec::new();
        let sql = "SELECT first_game, prints FROM game_fingerprints";
        self.with_cache(Cache::Scan, || {
            self.each_row(sql, [], |row| {
                let first_game: u32 = row.get(0)?;
                let prints = records::<U32>(after_lead(blob(row, 1)?)).iter();
                let numbered = prints.map(|print| print.get()).zip(first_game..);
                games.extend(numbered.filter(|&(print, _)| is_wanted(print)));
                Ok(())
            })
        })?;
        games.sort_unstable_by_key(|&(print, id)| u64::from(print) << u32::BITS | u64::from(id));
        Ok(games)
    }

    /// Copies those of a block's games from their rows.
    pub(super) fn put_prints(&self, first_game: u32, last_game: u32) -> Result<()> {
        let ids = Vec::from_iter(first_game..=last_game);
        let prints = Vec::from_iter(self.prints_of(&ids)?.into_iter().map(U32::new));
        let sql = "INSERT OR REPLACE INTO game_fingerprints VALUES (?, ?)";
        self.run(sql, (first_game, [&[LEAD], prints.as_bytes()].concat()))
    }

    /// Follows a change to some games' fingerprints.
    pub(in crate::store::chess) fn refresh_prints(&self, changed: &[u32]) -> Result<()> {
        for (first_game, last_game) in self.blocks_having(changed)? {
            self.put_prints(first_game, last_game)?;
        }
        Ok(())
    }
}
