//! Going through the games' headers, in import order.

use std::ops::{ControlFlow, Range};

use super::GameBlock;
use super::traces::{TracePlace, signatures};
use crate::chess::{BoardSearch, GameHeader, PackedTrace, Signature};
use crate::store::chess::ids::{Walk, starting_at};
use crate::store::{Error, Result, Store, blob, text};

/// Fewer games than this are quicker to read from their own rows than with all their block's plies.
const FEWEST_TO_READ_PLIES: usize = 8;

/// Which games to go through. Duplicates are among them, counted or not.
#[derive(Clone, Copy)]
pub enum Wanted<'a> {
    All,
    /// The ids must be ascending.
    Ids(&'a [u32]),
    Number(u64),
}

pub struct BlockGame<'a> {
    pub id: u32,
    /// Its place in import order, from 1.
    pub number: u64,
    pub header: GameHeader<'a>,
    /// Whether another copy of it is the one that counts, unless duplicates are included.
    pub is_duplicate: bool,
    /// The game's trace, if it has one and there are searches.
    pub trace: Option<PackedTrace<'a>>,
}

/// The games of one block.
struct Extent {
    first: u32,
    last: u32,
    numbers: Range<u64>,
}

impl Wanted<'_> {
    /// The part of it that a block may have, if any.
    fn within(self, extent: &Extent) -> Option<Self> {
        match self {
            Wanted::All => Some(self),
            Wanted::Number(number) => extent.numbers.contains(&number).then_some(self),
            Wanted::Ids(ids) => {
                let ids = starting_at(ids, extent.first);
                let is_on_block = ids.first().is_some_and(|&id| id <= extent.last);
                is_on_block.then_some(Wanted::Ids(ids))
            }
        }
    }

    /// Whether a game is wanted. They must be offered in order.
    fn takes(&mut self, id: u32, number: u64) -> bool {
        match self {
            Wanted::All => true,
            Wanted::Number(wanted) => *wanted == number,
            Wanted::Ids(ids) => {
                let mut walk = Walk::new(ids);
                let is_wanted = walk.has(id);
                *ids = walk.rest();
                is_wanted
            }
        }
    }
}

impl Store {
    /// Visits the wanted games, but not those whose signature shows that they fail one of the searches.
    pub fn each_header(
        &self,
        wanted: Wanted,
        searches: &[BoardSearch],
        mut visit: impl FnMut(&BlockGame) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let sql = "SELECT first_game, last_game, games FROM game_shelves ORDER BY first_game";
        let blocks: Vec<(u32, u32, u64)> = self.all(sql, [], |row| row.try_into())?;
        let mut next_number = 1;
        for (first, last, games) in blocks {
            let extent = Extent {
                first,
                last,
                numbers: next_number..next_number + games,
            };
            next_number += games;
            if let Some(wanted) = wanted.within(&extent)
                && self
                    .read_block(extent, wanted, searches, &mut visit)?
                    .is_break()
            {
                break;
            }
        }
        Ok(())
    }

    fn read_block(
        &self,
        extent: Extent,
        mut wanted: Wanted,
        searches: &[BoardSearch],
        visit: &mut impl FnMut(&BlockGame) -> Result<ControlFlow<()>>,
    ) -> Result<ControlFlow<()>> {
        let sql = match searches {
            [] => {
                "SELECT texts, cards, figures, x'', x''
                   FROM game_shelves JOIN game_figures USING (first_game) WHERE first_game = ?"
            }
            _ => {
                "SELECT texts, cards, figures, signatures, changes
                  FROM game_shelves JOIN game_figures USING (first_game) WHERE first_game = ?"
            }
        };
        let mut statement = self.connection.prepare_cached(sql)?;
        let mut rows = statement.query([extent.first])?;
        let row = rows.next()?.ok_or(Error::LostGame)?;
        let block = GameBlock::new(text(row, 0)?, blob(row, 1)?, blob(row, 2)?);
        let changes = blob(row, 4)?;

        let mut signatures = signatures(blob(row, 3)?);
        let mut taken: Vec<(usize, Option<TracePlace>)> = Vec::with_capacity(block.cards.len());
        for (index, number) in extent.numbers.clone().enumerate() {
            let signed = signatures.next().flatten();
            if !wanted.takes(extent.first + index as u32, number) {
                continue;
            }
            let may_match = |(signature, place): (Signature, TracePlace)| {
                let changes = place
                    .in_blobs(changes, &[])
                    .map_or(&[][..], |trace| trace.changes);
                searches
                    .iter()
                    .all(|search| search.may_be_met(&signature, changes))
            };
            if signed.is_none_or(may_match) {
                taken.push((index, signed.map(|(_, place)| place)));
            }
        }
        let wants_plies =
            taken.len() >= FEWEST_TO_READ_PLIES && searches.iter().any(BoardSearch::needs_plies);
        let sql = "SELECT plies FROM game_shelves WHERE first_game = ?";
        let mut statement = self.connection.prepare_cached(sql)?;
        let mut rows = statement.query([wants_plies.then_some(extent.first)])?;
        let plies = rows.next()?.map_or(Ok(&[][..]), |row| blob(row, 0))?;

        for (index, place) in taken {
            let header = block.header(index)?;
            let game = BlockGame {
                id: extent.first + index as u32,
                number: extent.numbers.start + index as u64,
                is_duplicate: block.figures[index].is_duplicate(),
                header,
                trace: place.and_then(|place| place.in_blobs(changes, plies)),
            };
            if visit(&game)?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }
}
