//! The games that an engine is to go through.

use crate::answers::chess::index::read_games;
use crate::answers::chess::selection::{Match, Selection};
use crate::answers::{Answer, Database, Result};
use crate::chess::GameFilter;
use crate::database::Snapshot;

pub struct GameToAnalyse {
    pub id: u32,
    /// It has so many, or one fewer.
    pub most_positions: u64,
    pub has_evaluations: bool,
}

impl GameToAnalyse {
    pub(super) fn of(game: &Match) -> GameToAnalyse {
        GameToAnalyse {
            id: game.id,
            most_positions: 2 * u64::from(game.header.moves) + 1,
            has_evaluations: game.header.has_evaluations,
        }
    }
}

pub fn games_to_analyse(
    database: &Database,
    filter: &GameFilter,
) -> Result<Answer<Vec<GameToAnalyse>>> {
    let mut snapshot = read_games(database)?;
    let games = games_to_analyse_in(&mut snapshot, filter)?;
    Ok(snapshot.answer(games))
}

pub fn games_to_analyse_in(
    snapshot: &mut Snapshot,
    filter: &GameFilter,
) -> Result<Vec<GameToAnalyse>> {
    let mut games = Vec::new();
    let selection = Selection::new(snapshot, filter)?;
    selection.each(snapshot, |game| games.push(GameToAnalyse::of(&game)))?;
    Ok(games)
}
