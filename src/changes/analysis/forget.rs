//! Deleting evaluations. Nothing else does, since hours of an engine's work should outlive a file.

use foldhash::HashSet;
use serde::Serialize;

use crate::answers::chess::{WhichGames, games_to_analyse_in, refuse_damaged_games};
use crate::answers::{Answer, Database, Result};
use crate::changes::transaction::Transaction;
use crate::chess::BoardQuery;
use crate::database::Snapshot;

#[derive(Serialize)]
pub struct Forgotten {
    #[serde(rename = "olvidadas")]
    pub positions: u64,
}

#[derive(Clone, Copy)]
pub enum Unwanted<'a> {
    /// With an empty filter, every evaluation.
    Of(WhichGames<'a>),
    /// Those of the positions that no stored game has.
    Strays,
}

pub fn forget_evaluations(database: &Database, unwanted: Unwanted) -> Result<Answer<Forgotten>> {
    Transaction::on(database).wiping().run(|snapshot| {
        refuse_damaged_games(&snapshot.store)?;
        let stored = HashSet::from_iter(snapshot.store.analysed_positions()?);
        let positions = match unwanted {
            Unwanted::Of(WhichGames::Matching(filter)) if filter.is_empty() => stored,
            Unwanted::Of(which) => {
                let games = games_to_analyse_in(snapshot, which)?;
                reached(snapshot, games.iter().map(|game| game.id), &stored)?
            }
            Unwanted::Strays => &stored - &reached(snapshot, snapshot.store.game_ids()?, &stored)?,
        };
        let positions = snapshot.store.forget_verdicts(&Vec::from_iter(positions))?;
        Ok(Forgotten { positions })
    })
}

/// Those of some positions that any of the games has.
fn reached(
    snapshot: &Snapshot,
    games: impl IntoIterator<Item = u32>,
    among: &HashSet<BoardQuery>,
) -> Result<HashSet<BoardQuery>> {
    let mut reached = HashSet::default();
    for id in games {
        let positions = snapshot.store.mainline(id)?.positions()?.into_iter();
        reached.extend(positions.filter(|position| among.contains(position)));
    }
    Ok(reached)
}
