//! Finding the games that are copies of another.

use std::hash::BuildHasher;

use foldhash::{HashMap, HashSet};

use super::batches::{Batch, map_batches};
use super::blocks::fingerprints::Print;
use super::ids::{has, stretches};
use super::look_alikes::{Flips, LookAlikes};
use super::totals::Direction;
use crate::chess::{GameCopy, counted_copy, group_copies};
use crate::source::Kind;
use crate::store::{Result, SourceId, Store, text};

/// The prints of so many games take 32 MB to sort.
const GAMES_A_PASS: u64 = 4_000_000;

/// One of several readings of the prints, which takes its own share of them.
struct Pass {
    number: u64,
    count: u64,
}

impl Pass {
    fn takes(&self, print: Print) -> bool {
        (u64::from(print) * self.count) >> Print::BITS == self.number
    }
}

fn passes_over(games: u64) -> impl Iterator<Item = Pass> {
    let count = games.div_ceil(GAMES_A_PASS);
    (0..count).map(move |number| Pass { number, count })
}

impl Store {
    pub fn excludes_duplicates(&self) -> Result<bool> {
        let sql = "SELECT 1 FROM settings WHERE name = 'exclude_duplicates' AND NOT value";
        Ok(!self.exists(sql, [])?)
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

    /// The games that have a copy that counts in their place, ascending.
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

    /// The id of each duplicate and of the copy that counts, in import order.
    pub fn duplicates(&self) -> Result<Vec<(u32, u32)>> {
        let sql = "SELECT game_id, original_id FROM duplicate_games ORDER BY game_id";
        self.all(sql, [], |row| row.try_into())
    }

    /// Finds all the duplicates, when none is listed.
    pub(super) fn group_all(&self) -> Result<()> {
        let games = self.count("SELECT sum(games) FROM game_shelves", [])?;
        self.group_in_passes(passes_over(games))
    }

    fn group_in_passes(&self, passes: impl Iterator<Item = Pass>) -> Result<()> {
        let mut look_alikes = LookAlikes::default();
        for pass in passes {
            let games = self.games_by_print(|print| pass.takes(print))?;
            for group in games.chunk_by(|a, b| a.0 == b.0) {
                look_alikes.add(self, group.iter().map(|&(_, id)| (id, None)))?;
            }
        }
        look_alikes.finish(self).map(drop)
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

    /// Works out again which of the games with some prints are duplicates, and of which.
    pub(super) fn regroup(&self, prints: &[Print]) -> Result<Flips> {
        let sql = "SELECT original_id FROM duplicate_games WHERE game_id = ?";
        let with_original = |&(_, id): &(Print, u32)| Ok((id, self.value(sql, [id])?));
        let mut look_alikes = LookAlikes::default();
        for pass in passes_over(prints.len() as u64) {
            let wanted = HashSet::from_iter(prints.iter().copied().filter(|&it| pass.takes(it)));
            let games = self.games_by_print(|print| wanted.contains(&print))?;
            for group in games.chunk_by(|a, b| a.0 == b.0) {
                let members: Vec<_> = group.iter().map(with_original).collect::<Result<_>>()?;
                look_alikes.add(self, members.into_iter())?;
            }
        }
        look_alikes.finish(self)
    }

    /// For each duplicate among some games, the copy that counts.
    pub(super) fn originals(&self, ids: &[u32]) -> Result<HashMap<u32, u32>> {
        let mut originals = HashMap::default();
        for copies in group_copies(&self.copies(ids)?) {
            if let Some(counted) = counted_copy(&copies) {
                let others = copies.iter().filter(|copy| copy.id != counted);
                originals.extend(others.map(|copy| (copy.id, counted)));
            }
        }
        Ok(originals)
    }

    fn copies(&self, ids: &[u32]) -> Result<Vec<GameCopy>> {
        let aliases = self.aliases()?;
        let sql = "SELECT id FROM sources WHERE kind = ?";
        let course_files = self.all(sql, [Kind::CourseGames.as_str()], |row| row.get(0))?;
        let course_files: HashSet<SourceId> = course_files.into_iter().collect();
        let read = |batch: &Batch| {
            let copies = batch.games().map(|row| {
                let row = row?;
                let players = row.players.map(|name| aliases.player(name));
                let course_file = course_files.get(&row.source).copied();
                Ok(GameCopy::new(row.id, &row.game, players, course_file))
            });
            copies.collect::<Result<Vec<_>>>()
        };
        let mut copies = Vec::with_capacity(ids.len());
        map_batches(&self.connection, ids, read, |more| {
            copies.extend(more);
            Ok(())
        })?;
        Ok(copies)
    }

    /// Hashes every game again, since a migration or an edit by hand may have outdated its fingerprint.
    pub(super) fn refresh_fingerprints(&self) -> Result<()> {
        self.fit_cache_to_size()?;
        let aliases = self.aliases()?;
        let hash = |batch: &Batch| {
            let hashed = batch.games().map(|row| {
                let row = row?;
                let players = row.players.map(|name| aliases.player(name));
                Ok((row.game.mainline.fingerprint(players), row.id))
            });
            hashed.collect::<Result<Vec<_>>>()
        };
        let sql = "UPDATE games SET fingerprint = ?1 WHERE id = ?2 AND fingerprint IS NOT ?1";
        map_batches(&self.connection, &self.game_ids()?, hash, |hashed| {
            hashed.into_iter().try_for_each(|game| self.run(sql, game))
        })
    }

    /// How many of a source's games have no copy in another.
    pub fn games_missing_from(&self, source: SourceId, other: Option<SourceId>) -> Result<u64> {
        // Most games come again with the very same tags, and need not be parsed.
        let hasher = foldhash::quality::RandomState::default();
        let games_of = |source: Option<SourceId>| {
            let sql = "SELECT id, fingerprint, tags FROM games WHERE source_id = ? ORDER BY id";
            self.all(sql, [source], |row| {
                let (id, fingerprint): (u32, i64) = (row.get(0)?, row.get(1)?);
                Ok((id, fingerprint, hasher.hash_one(text(row, 2)?)))
            })
        };
        let (mut old, mut new) = (games_of(Some(source))?, games_of(other)?);
        let kept: HashSet<_> = new.iter().map(|&(_, play, tags)| (play, tags)).collect();
        old.retain(|&(_, play, tags)| !kept.contains(&(play, tags)));
        let in_doubt: HashSet<i64> = old.iter().map(|&(_, play, _)| play).collect();
        new.retain(|(_, play, _)| in_doubt.contains(play));
        if new.is_empty() || self.are_games_damaged()? {
            return Ok(old.len() as u64);
        }

        let [old, new] = [old, new].map(|games| Vec::from_iter(games.iter().map(|game| game.0)));
        let mut copies = self.copies(&new)?;
        copies.extend(self.copies(&old)?);
        let games = group_copies(&copies).into_iter();
        let missing = games.filter(|copies| !has(&new, copies[0].id));
        Ok(missing.flatten().count() as u64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::{Game, Mainline, Outcome};
    use crate::store::{GameRows, SourceChange};

    #[test]
    fn several_passes_find_the_duplicates_that_one_does() {
        let store = Store::in_memory().unwrap();
        let mut games = GameRows::default();
        for line in 0..100 {
            let white = format!("p{}", line % 60);
            let game = Game {
                tags: [("White", white.as_str())].into_iter().collect(),
                outcome: Outcome::Draw,
                mainline: Mainline::default(),
                annotations: Default::default(),
            };
            games.push((line, game));
        }
        let mut change = SourceChange::begin(&store).unwrap();
        let source = change.start_source(Kind::Pgn).unwrap();
        change.add_games(source, &games).unwrap();
        change.keep().unwrap();

        for passes in [1, 3] {
            store.run("DELETE FROM duplicate_games", []).unwrap();
            store
                .group_in_passes(passes_over(passes * GAMES_A_PASS))
                .unwrap();
            let expected = Vec::from_iter((61..=100).map(|id| (id, id - 60)));
            assert_eq!(store.duplicates().unwrap(), expected);
        }
    }
}
