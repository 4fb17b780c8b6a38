//! The spellings that count as one player, and what depends on them.

use super::batches::{Batch, map_batches};
use super::ids::has;
use super::players::PendingPlayers;
use super::totals::Direction;
use crate::chess::{Aliases, Standings};
use crate::store::bulk::row;
use crate::store::{Result, Store};

/// What other aliases make of some games.
#[derive(Default)]
struct Renaming {
    before: Standings,
    after: Standings,
    fingerprints: Vec<(u32, i64)>,
}

impl Store {
    pub fn aliases(&self) -> Result<Aliases> {
        let sql = "SELECT alias, player FROM aliases";
        let pairs: Vec<(String, String)> = self.all(sql, [], |row| row.try_into())?;
        Ok(pairs.into_iter().collect())
    }

    /// Leaves all as if they had been there before any import. It reads only the games of the spellings that change.
    pub(in crate::store) fn set_aliases(&self, aliases: &Aliases) -> Result<()> {
        let before = self.aliases()?;
        let spellings = before
            .pairs()
            .chain(aliases.pairs())
            .map(|(alias, _)| alias);
        let is_changed = |spelling: &&str| before.player(spelling) != aliases.player(spelling);
        let games = self.games_of(spellings.filter(is_changed))?;
        self.run("DELETE FROM aliases", [])?;
        let rows = aliases.pairs().map(|(alias, player)| row![alias, player]);
        self.insert_all("INSERT OR FAIL INTO aliases {rows}", rows)?;

        let prints_before = self.prints_of(&games)?;
        let excluded = self.excluded_among(&games)?;
        let mut leaving = PendingPlayers::new(self, Direction::Out);
        let mut entering = PendingPlayers::new(self, Direction::In);
        let work = |batch: &Batch| rename(batch, &excluded, &before, aliases);
        map_batches(&self.connection, &games, work, |renaming| {
            for (id, fingerprint) in renaming.fingerprints {
                self.run(
                    "UPDATE games SET fingerprint = ? WHERE id = ?",
                    (fingerprint, id),
                )?;
            }
            entering.add(renaming.after)?;
            leaving.add(renaming.before)
        })?;
        entering.write()?;
        leaving.write()?;

        self.refresh_prints(&games)?;
        let flips = self.regroup(&[prints_before, self.prints_of(&games)?].concat())?;
        self.recount(&flips.entering, &flips.leaving)
    }
}

fn rename(batch: &Batch, excluded: &[u32], before: &Aliases, after: &Aliases) -> Result<Renaming> {
    let mut renaming = Renaming::default();
    for row in batch.games() {
        let row = row?;
        let old_players = row.players.map(|name| before.player(name));
        let new_players = row.players.map(|name| after.player(name));
        let fingerprint = row.game.mainline.fingerprint(new_players);
        renaming.fingerprints.push((row.id, fingerprint));
        if !has(excluded, row.id) {
            renaming.before.add_both(old_players, row.game.outcome);
            renaming.after.add_both(new_players, row.game.outcome);
        }
    }
    Ok(renaming)
}
