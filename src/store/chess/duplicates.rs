//! Finding the games that repeat an earlier one.

use super::ids::stretches;
use super::totals::Direction;
use crate::store::{Result, Store};

/// Whether two games are one, given that their fingerprints say so.
const ARE_ALIKE: &str = "
    SELECT 1 FROM games a, games b WHERE a.id = ? AND b.id = ?
    AND (a.start, a.moves, a.boards) IS (b.start, b.moves, b.boards)
    AND (a.white = b.white OR ifnull((SELECT player FROM aliases WHERE alias = a.white), a.white)
                            = ifnull((SELECT player FROM aliases WHERE alias = b.white), b.white))
    AND (a.black = b.black OR ifnull((SELECT player FROM aliases WHERE alias = a.black), a.black)
                            = ifnull((SELECT player FROM aliases WHERE alias = b.black), b.black))";

/// The games that start and stop counting because of what they now repeat.
#[derive(Default)]
pub(super) struct Flips {
    pub entering: Vec<u32>,
    pub leaving: Vec<u32>,
}

impl Store {
    pub fn excludes_duplicates(&self) -> Result<bool> {
        let sql = "SELECT 1 FROM settings WHERE name = 'exclude_duplicates' AND value";
        self.exists(sql, [])
    }

    pub fn exclude_duplicates(&self, exclude: bool) -> Result<()> {
        if exclude == self.excludes_duplicates()? {
            return Ok(());
        }
        let sql = "INSERT OR REPLACE INTO settings VALUES ('exclude_duplicates', ?)";
        self.run(sql, [exclude])?;
        match self.duplicate_ids()?.as_slice() {
            [] => Ok(()),
            duplicates if exclude => self.recount(&[], duplicates),
            duplicates => self.recount(duplicates, &[]),
        }
    }

    /// The games that repeat an earlier one, ascending.
    pub fn duplicate_ids(&self) -> Result<Vec<u32>> {
        self.select_ids("SELECT game_id AS id FROM duplicate_games", [])
    }

    /// The games that count in no answer, ascending.
    pub fn excluded_ids(&self) -> Result<Vec<u32>> {
        if !self.excludes_duplicates()? {
            return Ok(Vec::new());
        }
        self.duplicate_ids()
    }

    /// The excluded games that lie between the first and the last of some games.
    pub(super) fn excluded_among(&self, ids: &[u32]) -> Result<Vec<u32>> {
        let sql = "SELECT game_id FROM duplicate_games WHERE game_id BETWEEN ? AND ? AND ?
                   ORDER BY game_id";
        self.all(
            sql,
            (ids.first(), ids.last(), self.excludes_duplicates()?),
            |row| row.get(0),
        )
    }

    /// The id of each duplicate and of the game that it repeats, in import order.
    pub fn duplicates(&self) -> Result<Vec<(u32, u32)>> {
        let sql = "SELECT game_id, original_id FROM duplicate_games ORDER BY game_id";
        self.all(sql, [], |row| row.try_into())
    }

    /// The fingerprints that more than one game has.
    pub(super) fn all_shared_fingerprints(&self) -> Result<Vec<i64>> {
        let sql = "SELECT fingerprint FROM games GROUP BY fingerprint HAVING count(*) > 1";
        self.all(sql, [], |row| row.get(0))
    }

    /// The fingerprints that some games share with any other.
    pub(super) fn shared_fingerprints(&self, ids: &[u32]) -> Result<Vec<i64>> {
        let sql = "SELECT fingerprint FROM games one WHERE id BETWEEN ? AND ?
                   AND EXISTS (SELECT 1 FROM games WHERE fingerprint = one.fingerprint AND id <> one.id)";
        let mut shared = Vec::new();
        for stretch in stretches(ids) {
            shared.extend(self.all(sql, stretch, |row| row.get::<_, i64>(0))?);
        }
        Ok(shared)
    }

    /// Takes games that are about to be deleted off the list of duplicates.
    pub(super) fn forget_duplicates(&self, ids: &[u32]) -> Result<()> {
        for stretch in stretches(ids) {
            self.run(
                "DELETE FROM duplicate_games WHERE game_id BETWEEN ? AND ?",
                stretch,
            )?;
            self.shift_total("duplicates", self.connection.changes(), Direction::Out)?;
        }
        Ok(())
    }

    /// Works out again which of the games with each fingerprint repeat the first.
    pub(super) fn regroup(&self, mut fingerprints: Vec<i64>) -> Result<Flips> {
        fingerprints.sort_unstable();
        fingerprints.dedup();
        let sql = "SELECT id, original_id FROM games LEFT JOIN duplicate_games ON game_id = id
                   WHERE fingerprint = ? ORDER BY id";
        // Each game with the first of its group, and the original that it had.
        let mut members = Vec::new();
        for fingerprint in fingerprints {
            let group: Vec<(u32, Option<u32>)> =
                self.all(sql, [fingerprint], |row| row.try_into())?;
            members.extend(group.iter().map(|&(id, known)| (id, group[0].0, known)));
        }
        // In the order of their ids, neighbouring games share their pages.
        members.sort_unstable();

        let mut flips = Flips::default();
        for (id, first, known) in members {
            let is_repeat = id != first && self.exists(ARE_ALIKE, [id, first])?;
            if is_repeat && known != Some(first) {
                self.run(
                    "INSERT OR REPLACE INTO duplicate_games VALUES (?, ?)",
                    [id, first],
                )?;
                flips.leaving.extend(known.is_none().then_some(id));
            } else if !is_repeat && known.is_some() {
                self.run("DELETE FROM duplicate_games WHERE game_id = ?", [id])?;
                flips.entering.push(id);
            }
        }
        self.shift_total("duplicates", flips.leaving.len() as u64, Direction::In)?;
        self.shift_total("duplicates", flips.entering.len() as u64, Direction::Out)?;
        if !self.excludes_duplicates()? {
            return Ok(Flips::default());
        }
        Ok(flips)
    }
}
