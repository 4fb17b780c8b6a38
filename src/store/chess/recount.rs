//! Counting games into the derived tables, and out of them. Every change is made of these two steps.

use super::batches::{Batch, map_batches};
use super::blocks::building::NewBlocks;
use super::boards::runs::Runs;
use super::ids::{has, union};
use super::players::PendingPlayers;
use super::score_ends::ScoreEnds;
use super::totals::Direction;
use crate::chess::{Aliases, IndexEntry, Tally};
use crate::store::{Result, Store};

pub(super) struct Recount<'a> {
    store: &'a Store,
    aliases: Aliases,
    ends: ScoreEnds<'a>,
}

impl<'a> Recount<'a> {
    pub fn begin(store: &'a Store) -> Result<Self> {
        Ok(Recount {
            store,
            aliases: store.aliases()?,
            ends: ScoreEnds::new(store),
        })
    }

    /// Counts some games, and in the same reading blocks those of some sources.
    pub fn add(&mut self, counted: &[u32], unshelved: &[u32]) -> Result<()> {
        let runs = self.tally(counted, unshelved, Direction::In)?;
        let new_boards = self.store.add_boards(runs)?;
        self.store.shift_total("boards", new_boards, Direction::In)
    }

    /// The games must still be stored as they were counted.
    pub fn remove(&mut self, counted: &[u32]) -> Result<()> {
        if counted.is_empty() {
            return Ok(());
        }
        let runs = self.tally(counted, &[], Direction::Out)?;
        let lost_boards = self.store.remove_boards(runs, counted)?;
        self.store
            .shift_total("boards", lost_boards, Direction::Out)
    }

    /// Works out what can't be summed, once the games and their duplicates are as they will stay.
    pub fn finish(self) -> Result<()> {
        self.ends.mend()?;
        self.store.settle_lengths()
    }

    /// Does all but the boards, which it returns.
    fn tally(&mut self, counted: &[u32], unshelved: &[u32], direction: Direction) -> Result<Runs> {
        let Recount {
            store,
            aliases,
            ends,
        } = self;
        let pass = Pass {
            counted,
            unshelved,
            aliases,
            fewest_pieces: store.index_kind()?.fewest_pieces(),
            runs: Runs::new(store.path.as_deref()),
        };
        let mut players = PendingPlayers::new(store, direction);
        let mut sums = Tally::default();
        ends.start_pass()?;
        let absorb = |(blocks, tally): (NewBlocks, Tally)| {
            blocks.insert(&store.connection)?;
            sums.absorb_sums(&tally);
            ends.count(tally.scores);
            players.add(tally.players)
        };
        let ids = union(counted, unshelved);
        map_batches(&store.connection, &ids, |batch| pass.over(batch), absorb)?;
        players.write()?;
        ends.end_pass(direction)?;
        store.shift_totals(&sums, direction)?;
        Ok(pass.runs)
    }
}

/// What the threads share in one reading of the games.
struct Pass<'a> {
    counted: &'a [u32],
    /// All or none of each source's games.
    unshelved: &'a [u32],
    aliases: &'a Aliases,
    fewest_pieces: u32,
    runs: Runs,
}

impl Pass<'_> {
    /// The batch's boards with enough pieces go to `runs`, as one run.
    fn over(&self, batch: &Batch) -> Result<(NewBlocks, Tally)> {
        let mut blocks = NewBlocks::default();
        let mut tally = Tally::default();
        let mut entries = Vec::new();
        for filed in batch.games() {
            let filed = filed?;
            let digest = filed.digest()?;
            if has(self.unshelved, filed.id) {
                blocks.add(&filed, &digest)?;
            }
            if !has(self.counted, filed.id) {
                continue;
            }
            let outcome = filed.game.outcome;
            let players = filed.players.map(|name| self.aliases.player(name));
            tally.add(filed.id, players, outcome, &digest);
            digest.each_turn(self.fewest_pieces, |turn| {
                entries.push(IndexEntry::new(filed.id, outcome, turn));
            })?;
        }
        self.runs.add(&entries)?;
        Ok((blocks, tally))
    }
}
