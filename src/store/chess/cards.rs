//! Going through the games' cards, in import order.

use std::ops::{ControlFlow, Range};

use super::batches::Filed;
use super::ids::Walk;
use super::shelf::{PackedPlies, Shelf, id_of};
use crate::algo::binary_search_by;
use crate::chess::Card;
use crate::store::{Error, Result, Store, blob, text};

/// Which games to go through. Duplicates are among them, counted or not.
#[derive(Clone, Copy)]
pub enum Wanted<'a> {
    All,
    /// Ascending.
    Ids(&'a [u32]),
    Number(u64),
}

pub struct Catalogued<'a> {
    pub id: u32,
    /// Its place in import order, from 1.
    pub number: u64,
    pub card: Card<'a>,
    /// If they were asked for, and are at hand.
    pub plies: Option<PackedPlies<'a>>,
}

/// The games of one shelf.
struct Extent {
    first: u32,
    last: u32,
    numbers: Range<u64>,
}

impl Wanted<'_> {
    /// The part of it that a shelf may have, if any.
    fn within(self, extent: &Extent) -> Option<Self> {
        match self {
            Wanted::All => Some(self),
            Wanted::Number(number) => extent.numbers.contains(&number).then_some(self),
            Wanted::Ids(ids) => {
                let (Ok(start) | Err(start)) = binary_search_by(ids, |id| id.cmp(&extent.first));
                let is_on_shelf = ids.get(start).is_some_and(|&id| id <= extent.last);
                is_on_shelf.then(|| Wanted::Ids(&ids[start..]))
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
    pub fn each_card(
        &self,
        wanted: Wanted,
        with_plies: bool,
        mut visit: impl FnMut(Catalogued) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let sql = "SELECT first_game, last_game, games FROM game_shelves ORDER BY first_game";
        let shelves: Vec<(u32, u32, u64)> = self.all(sql, [], |row| row.try_into())?;
        // An old database that can only be read has no shelves.
        if shelves.is_empty() || self.are_games_edited()? {
            return self.each_card_from_games(wanted, visit);
        }
        let mut next_number = 1;
        for (first, last, games) in shelves {
            let extent = Extent {
                first,
                last,
                numbers: next_number..next_number + games,
            };
            next_number += games;
            if let Some(wanted) = wanted.within(&extent)
                && self
                    .read_shelf(extent, wanted, with_plies, &mut visit)?
                    .is_break()
            {
                break;
            }
        }
        Ok(())
    }

    fn read_shelf(
        &self,
        extent: Extent,
        mut wanted: Wanted,
        with_plies: bool,
        visit: &mut impl FnMut(Catalogued) -> Result<ControlFlow<()>>,
    ) -> Result<ControlFlow<()>> {
        let plies = if with_plies { "plies" } else { "x''" };
        let sql = format!("SELECT texts, cards, {plies} FROM game_shelves WHERE first_game = ?");
        let mut statement = self.connection.prepare_cached(&sql)?;
        let mut rows = statement.query([extent.first])?;
        let row = rows.next()?.ok_or(Error::LostGame)?;
        let shelf = Shelf::new(text(row, 0)?, blob(row, 1)?, blob(row, 2)?);
        for (packed, number) in shelf.cards.iter().zip(extent.numbers) {
            let id = id_of(packed);
            if !wanted.takes(id, number) {
                continue;
            }
            let Some((card, plies)) = shelf.unpack(packed) else {
                return Err(Error::Corrupt);
            };
            if visit(Catalogued {
                id,
                number,
                card,
                plies,
            })?
            .is_break()
            {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// The same answers, far more slowly.
    fn each_card_from_games(
        &self,
        mut wanted: Wanted,
        mut visit: impl FnMut(Catalogued) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let numbered = self.game_ids()?.into_iter().zip(1..);
        for (id, number) in numbered.filter(|&(id, number)| wanted.takes(id, number)) {
            let filed = Filed::with_id(&self.connection, id)?;
            let (card, _) = filed.card()?;
            if visit(Catalogued {
                id,
                number,
                card,
                plies: None,
            })?
            .is_break()
            {
                break;
            }
        }
        Ok(())
    }
}
