//! Making the blocks: of new games as they are read, or of those in `games`.

use std::mem;

use shakmaty::ByColor;

use super::Packer;
use super::traces::TracePacker;
use crate::chess::{Damaged, Game, GameHeader, Trace};
use crate::store::chess::batches::{Batch, GAMES_A_BATCH, map_batches};
use crate::store::chess::ids::starting_at;
use crate::store::{Result, SourceId, Store, id_list};

/// A block of huge games is closed early, which bounds the memory that it takes to replay.
const MOST_PLIES: u64 = 400_000;
/// Each has a row for each block. The last says whose the block is, and so is emptied last.
pub const BLOCK_TABLES: [&str; 3] = ["game_figures", "game_fingerprints", "game_shelves"];

/// Some games in the form of a block, with no ids yet.
#[derive(Default)]
pub struct PackedGames {
    headers: Packer,
    traces: TracePacker,
    plies: u64,
}

impl PackedGames {
    pub fn add(&mut self, game: &Game, players: ByColor<&str>) -> Result<(), Damaged> {
        let trace = Trace::of(&game.mainline)?;
        self.headers.add(&GameHeader {
            players,
            ..GameHeader::of(game, trace.as_ref())?
        });
        self.traces.add(trace.as_ref());
        self.plies += game.mainline.plies() as u64;
        Ok(())
    }

    fn count(&self) -> usize {
        self.headers.games as usize
    }
}

/// A row of `game_shelves`. Its games are of one source, so that it comes and goes with it,
/// and their ids are consecutive, which the view `game_numbers` relies on.
#[derive(Default)]
pub struct NewBlock {
    first_game: u32,
    source: SourceId,
    games: PackedGames,
}

impl NewBlock {
    fn next_game(&self) -> u32 {
        self.first_game + self.games.headers.games
    }

    /// Adds the games that a source has just given, from an id on. The block is stored each time that it fills.
    pub fn fill(
        &mut self,
        store: &Store,
        source: SourceId,
        first_game: u32,
        new: &PackedGames,
    ) -> Result<()> {
        let mut taken = 0;
        while taken < new.count() {
            if self.games.count() == 0 {
                (self.first_game, self.source) = (first_game + taken as u32, source);
            }
            let some = taken..new.count().min(taken + GAMES_A_BATCH - self.games.count());
            taken = some.end;
            self.games.headers.append(&new.headers, some.clone());
            self.games.traces.append(&new.traces, some);
            // It may not have taken them all, but this is only a bound.
            self.games.plies += new.plies;
            if self.games.count() == GAMES_A_BATCH || self.games.plies > MOST_PLIES {
                mem::take(self).insert(store)?;
            }
        }
        Ok(())
    }

    /// It does nothing if the block has no games.
    pub fn insert(self, store: &Store) -> Result<()> {
        if self.games.count() == 0 {
            return Ok(());
        }
        let last_game = self.next_game() - 1;
        let PackedGames {
            headers, traces, ..
        } = self.games;
        // An edit by hand may have left a block whose games are gone.
        let sql = "INSERT OR REPLACE INTO game_shelves VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)";
        let row = (
            self.first_game,
            last_game,
            headers.games,
            self.source,
            headers.texts,
            headers.cards,
            traces.signatures,
            traces.changes,
            traces.plies,
        );
        store.run(sql, row)?;
        store.put_prints(self.first_game, last_game)?;
        store.put_figures(self.first_game, headers.figures)
    }
}

fn blocks_of(batch: &Batch) -> Result<Vec<NewBlock>> {
    let mut blocks: Vec<NewBlock> = Vec::new();
    for row in batch.games() {
        let row = row?;
        let block = match blocks.last_mut() {
            Some(block) if block.source == row.source && block.next_game() == row.id => block,
            _ => blocks.push_mut(NewBlock {
                first_game: row.id,
                source: row.source,
                games: PackedGames::default(),
            }),
        };
        block.games.add(&row.game, row.players)?;
    }
    Ok(blocks)
}

impl Store {
    /// Makes the blocks of stored games that have none. They must be all or none of each source's.
    pub(in crate::store::chess) fn pack_games(&self, ids: &[u32]) -> Result<()> {
        map_batches(&self.connection, ids, blocks_of, |blocks| {
            blocks.into_iter().try_for_each(|block| block.insert(self))
        })
    }

    /// The first and last game of each block that has one of some games.
    pub(super) fn blocks_having(&self, mut ids: &[u32]) -> Result<Vec<(u32, u32)>> {
        let sql = "SELECT first_game, last_game FROM game_shelves
                   WHERE first_game <= ? ORDER BY first_game DESC LIMIT 1";
        let mut blocks = Vec::new();
        // From the last game back, since the block that is found also covers those just before it.
        while let Some(&last) = ids.last()
            && let Some((first_game, last_game)) = self.first(sql, [last], |row| row.try_into())?
        {
            blocks.push((first_game, last_game));
            ids = &ids[..ids.len() - starting_at(ids, first_game).len()];
        }
        Ok(blocks)
    }

    pub(in crate::store::chess) fn delete_blocks(&self, sources: &[SourceId]) -> Result<()> {
        if sources.is_empty() {
            return Ok(());
        }
        for table in BLOCK_TABLES {
            let sql = format!(
                "DELETE FROM {table}
                 WHERE first_game IN (SELECT first_game FROM game_shelves WHERE source_id IN ({}))",
                id_list(sources)
            );
            self.run(&sql, [])?;
        }
        Ok(())
    }
}
