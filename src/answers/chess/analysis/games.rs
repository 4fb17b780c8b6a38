//! The games that an engine is to go through.

use crate::answers::chess::game::read_header;
use crate::answers::chess::index::read_games;
use crate::answers::chess::selection::Selection;
use crate::answers::{Answer, Database, Result};
use crate::chess::{GameFilter, GameHeader};
use crate::database::Snapshot;

pub struct GameToAnalyse {
    pub id: u32,
    /// It has so many, or one fewer.
    pub most_positions: u64,
    pub has_evaluations: bool,
}

#[derive(Clone, Copy)]
pub enum WhichGames<'a> {
    Matching(&'a GameFilter),
    Numbered(u64),
}

impl GameToAnalyse {
    pub(super) fn of(id: u32, header: &GameHeader) -> GameToAnalyse {
        GameToAnalyse {
            id,
            most_positions: 2 * u64::from(header.moves) + 1,
            has_evaluations: header.has_evaluations,
        }
    }
}

pub fn games_to_analyse(
    database: &Database,
    which: WhichGames,
) -> Result<Answer<Vec<GameToAnalyse>>> {
    let mut snapshot = read_games(database)?;
    let games = games_to_analyse_in(&mut snapshot, which)?;
    Ok(snapshot.answer(games))
}

pub fn games_to_analyse_in(
    snapshot: &mut Snapshot,
    which: WhichGames,
) -> Result<Vec<GameToAnalyse>> {
    let mut games = Vec::new();
    match which {
        WhichGames::Matching(filter) => {
            let selection = Selection::new(snapshot, filter)?;
            selection.each(snapshot, |game| {
                games.push(GameToAnalyse::of(game.id, game.header))
            })?;
        }
        WhichGames::Numbered(number) => {
            games.push(read_header(&snapshot.store, number, GameToAnalyse::of)?);
        }
    }
    Ok(games)
}
