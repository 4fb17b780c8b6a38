//! Counting games into the derived tables, and out of them. Every change is made of these two steps.

use super::batches::{Filed, map_batches, surveyed};
use super::board_runs::Runs;
use super::ids::{has, union};
use super::players::PendingPlayers;
use super::score_ends::ScoreEnds;
use super::shelving::{pack, shelve};
use super::totals::Direction;
use crate::chess::{Aliases, Occurrence, Survey, Tally, Visit};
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

    /// Counts some games, and in the same reading shelves those of some sources.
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
        let runs = Runs::new(store.path.as_deref());
        let fewest_pieces = store.index_kind()?.fewest_pieces();
        let mut players = PendingPlayers::new(store, direction);
        let mut sums = Tally::default();
        ends.start_pass()?;
        let work = |batch: Vec<Filed>| {
            let mut games = surveyed(&batch)?;
            let shelves = pack(&games, unshelved)?;
            games.retain(|(filed, _)| has(counted, filed.id));
            Ok((shelves, count(&games, aliases, fewest_pieces, &runs)?))
        };
        map_batches(
            &store.connection,
            &union(counted, unshelved),
            work,
            |(shelves, tally)| {
                shelve(&store.connection, shelves)?;
                sums.absorb_sums(&tally);
                ends.count(tally.scores);
                players.add(tally.players)
            },
        )?;
        players.write()?;
        ends.end_pass(direction)?;
        store.shift_totals(&sums, direction)?;
        Ok(runs)
    }
}

/// Counts some games, and adds their boards with enough pieces to `runs`, as one run.
fn count(
    games: &[(&Filed, Survey)],
    aliases: &Aliases,
    fewest_pieces: u32,
    runs: &Runs,
) -> Result<Tally> {
    let mut tally = Tally::default();
    let most_boards: u64 = games.iter().map(|(_, survey)| survey.boards()).sum();
    let mut occurrences = Vec::with_capacity(most_boards as usize);
    for (filed, survey) in games {
        let outcome = filed.game.outcome;
        tally.add(
            filed.id,
            filed.players().map(|name| aliases.player(name)),
            outcome,
            survey,
        );
        survey.each_turn(fewest_pieces, |turn| {
            occurrences.push(Occurrence {
                board: turn.board,
                visit: Visit::new(filed.id, outcome, turn),
            });
        })?;
    }
    runs.add(&occurrences)?;
    Ok(tally)
}
