//! The games that match a filter. Indexes narrow them down, cards decide most, and a few are replayed.

use std::ops::ControlFlow;
use std::rc::Rc;

use shakmaty::{ByColor, Color};

use super::lookup::Person;
use super::upkeep::note_duplicates;
use super::visits::{games_of, matching_visits};
use crate::answers::Result;
use crate::answers::database::Inquiry;
use crate::chess::{Aliases, Card, GameFilter, Visit};
use crate::store::{self, Catalogued, Store, Wanted, ids};

pub(super) struct Selection<'f> {
    filter: &'f GameFilter,
    pub aliases: Aliases,
    pub player: Person,
    rival: Person,
    /// To the filter's position, in those games that may match.
    pub visits: Vec<Visit>,
    /// Those of the player against the rival, or `None` if neither is named.
    pairings: Option<Vec<u32>>,
}

pub(super) struct Match<'a> {
    pub id: u32,
    pub number: u64,
    pub card: &'a Card<'a>,
    /// Those that are the player's or, if none is named, that the other conditions allow to be.
    pub sides: ByColor<bool>,
}

impl Match<'_> {
    pub fn colors(&self) -> impl Iterator<Item = Color> {
        Color::ALL.into_iter().filter(|&color| self.sides[color])
    }
}

impl<'f> Selection<'f> {
    pub fn new(inquiry: &mut Inquiry, filter: &'f GameFilter) -> Result<Self> {
        let aliases = inquiry.store.aliases()?;
        let player = Person::named(inquiry, &aliases, &filter.players)?;
        let rival = Person::named(inquiry, &aliases, &filter.rivals)?;
        let store = &inquiry.store;
        let pairings = both(player.games(store)?, rival.games(store)?);
        let mut visits = Vec::new();
        if let Some(situation) = filter.situation {
            visits = matching_visits(store, situation, pairings.as_deref())?;
        }
        Ok(Selection {
            filter,
            aliases,
            player,
            rival,
            visits,
            pairings,
        })
    }

    /// In import order.
    pub fn each(&self, inquiry: &mut Inquiry, mut visit: impl FnMut(Match)) -> Result<()> {
        self.each_until(inquiry, |game| {
            visit(game);
            Ok(ControlFlow::Continue(()))
        })
    }

    /// The same, until `visit` breaks. It notes how many of the games were duplicates.
    pub fn each_until(
        &self,
        inquiry: &mut Inquiry,
        mut visit: impl FnMut(Match) -> store::Result<ControlFlow<()>>,
    ) -> Result<()> {
        let store = Rc::clone(&inquiry.store);
        let duplicates = store.duplicate_ids()?;
        let mut duplicates = ids::Walk::new(&duplicates);
        let are_excluded = store.excludes_duplicates()?;
        let mut counted_duplicates = 0;
        let reaching = self
            .filter
            .situation
            .map(|_| Vec::from_iter(games_of(&self.visits)));
        let candidates = reaching.as_deref().or(self.pairings.as_deref());
        let wanted = candidates.map_or(Wanted::All, Wanted::Ids);
        store.each_card(wanted, &self.filter.searches, |game| {
            let Some(sides) = self.sides_if_matching(&store, game)? else {
                return Ok(ControlFlow::Continue(()));
            };
            let is_duplicate = duplicates.has(game.id);
            if is_duplicate && are_excluded {
                return Ok(ControlFlow::Continue(()));
            }
            counted_duplicates += u64::from(is_duplicate);
            visit(Match {
                id: game.id,
                number: game.number,
                card: &game.card,
                sides,
            })
        })?;
        note_duplicates(inquiry, counted_duplicates)
    }

    fn sides_if_matching(
        &self,
        store: &Store,
        game: &Catalogued,
    ) -> store::Result<Option<ByColor<bool>>> {
        let card = &game.card;
        if !self.filter.admits(card) {
            return Ok(None);
        }
        let allowed = self.filter.sides(card.outcome);
        let sides = ByColor::new_with(|side| {
            allowed[side]
                && self.player.may_be(card.players[side])
                && self.rival.may_be(card.players[!side])
        });
        if !sides.white && !sides.black {
            return Ok(None);
        }
        for search in &self.filter.searches {
            if !search.is_met(game.trace, || store.play(game.id))? {
                return Ok(None);
            }
        }
        Ok(Some(sides))
    }
}

/// The games in both sets, where `None` has them all.
fn both(some: Option<Vec<u32>>, others: Option<Vec<u32>>) -> Option<Vec<u32>> {
    match (some, others) {
        (Some(some), Some(others)) => Some(ids::common(&some, &others)),
        (some, others) => some.or(others),
    }
}
