//! Counting games into the derived tables, and out of them. Every change is made of these two steps.

use super::blocks::replaying::TakenBlock;
use super::boards::runs::Runs;
use super::game_indexes::GameIndex;
use super::players::PendingPlayers;
use super::score_ends::ScoreEnds;
use super::totals::Direction;
use crate::chess::{Aliases, IndexEntry, Tally};
use crate::pipeline::map_ahead;
use crate::store::{Result, Store};

/// The other threads have this much to do while the one that reads makes an index.
const BLOCKS_AHEAD: usize = 128;
/// So many boards of a block have all their pieces, and a full index takes more.
const USUAL_ENTRIES: usize = 8000;
/// A block of huge games gives several runs, since only a million boards can be sorted as one.
const MOST_ENTRIES: usize = 500_000;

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

    /// The games must have their blocks, which are what is read.
    pub fn add(&mut self, counted: &[u32]) -> Result<()> {
        let runs = self.tally(counted, Direction::In)?;
        let new_boards = self.store.add_boards(runs)?;
        self.store.shift_total("boards", new_boards, Direction::In)
    }

    /// The games' blocks must still be as they were counted.
    pub fn remove(&mut self, counted: &[u32]) -> Result<()> {
        if counted.is_empty() {
            return Ok(());
        }
        let runs = self.tally(counted, Direction::Out)?;
        let lost_boards = self.store.remove_boards(runs, counted)?;
        self.store
            .shift_total("boards", lost_boards, Direction::Out)
    }

    /// Works out what can't be summed, once the games and their duplicates are as they will stay.
    pub fn finish(self) -> Result<()> {
        self.ends.finish()?;
        self.store.update_fewest_plies()
    }

    /// Does all but the boards, which it returns.
    fn tally(&mut self, mut ids: &[u32], direction: Direction) -> Result<Runs> {
        let Recount {
            store,
            aliases,
            ends,
        } = self;
        let pass = Pass {
            aliases,
            fewest_pieces: store.index_kind()?.fewest_pieces(),
            runs: Runs::new(store.path.as_deref()),
        };
        let mut players = PendingPlayers::new(store, direction);
        let mut sums = Tally::default();
        ends.start_pass()?;
        let mut absorbed = 0;
        let absorb = |tally: Result<Tally>| {
            // The indexes that an import dropped are made while the other threads have a full load in hand.
            match absorbed {
                0 => store.restore_game_index(&GameIndex::WHITE)?,
                BLOCKS_AHEAD => store.restore_game_index(&GameIndex::BLACK)?,
                _ => {}
            }
            absorbed += 1;
            let tally = tally?;
            sums.absorb_sums(&tally);
            ends.count(&tally);
            players.add(tally.players)
        };
        let next_block = || store.take_block(&mut ids);
        map_ahead(BLOCKS_AHEAD, next_block, |block| pass.over(&block), absorb)?;
        players.write()?;
        ends.end_pass(direction)?;
        store.shift_totals(&sums, direction)?;
        Ok(pass.runs)
    }
}

/// What the threads share in one reading of the games.
struct Pass<'a> {
    aliases: &'a Aliases,
    fewest_pieces: u32,
    runs: Runs,
}

impl Pass<'_> {
    /// The block's boards with enough pieces go to `runs`.
    fn over(&self, block: &TakenBlock) -> Result<Tally> {
        let mut tally = Tally::default();
        let mut entries = Vec::with_capacity(USUAL_ENTRIES);
        block.replay(|game| {
            if entries.len() > MOST_ENTRIES {
                self.runs.add(&std::mem::take(&mut entries))?;
            }
            let players = game.players.map(|name| self.aliases.player(name));
            tally.add(game.id, players, game.outcome, &game.digest);
            Ok(game.digest.each_turn(self.fewest_pieces, |turn| {
                entries.push(IndexEntry::new(game.id, game.outcome, turn));
            })?)
        })?;
        self.runs.add(&entries)?;
        Ok(tally)
    }
}
