//! What was played from a board.

use serde::Serialize;

use super::lookup::{PlayedGames, matching_visits};
use super::results::Outcomes;
use super::upkeep::inquire;
use crate::answers::{Answer, Database, Result};
use crate::chess::{Board, Continuation, Situation, Visit, continuations};
use crate::store::Store;

/// Stands for a step between two boards that is no legal move.
const LAWLESS_STEP: &str = "?";

pub struct ExplorerQuery {
    /// `None` for the usual start.
    pub situation: Option<Situation>,
    /// The spellings of one person's name, or none for everyone's games.
    pub players: Vec<String>,
}

pub struct Exploration {
    pub situation: Situation,
    /// How many games reach it.
    pub games: usize,
    /// As they are stored.
    pub players: Vec<String>,
    /// The player's before the opponents', White's before Black's, and the most played first.
    pub moves: Vec<NextMove>,
}

#[derive(Default, Serialize)]
pub struct NextMove {
    /// `None` for the games that ended on the board.
    #[serde(rename = "jugada")]
    pub san: Option<String>,
    #[serde(rename = "turno")]
    pub mover: &'static str,
    /// Whether the player who was asked about made it.
    #[serde(rename = "propia")]
    pub is_own: Option<bool>,
    #[serde(flatten)]
    pub outcomes: Outcomes,
}

pub fn explore(database: &Database, query: &ExplorerQuery) -> Result<Answer<Exploration>> {
    let situation = query.situation.unwrap_or(Situation::INITIAL);
    let mut inquiry = inquire(database)?;
    let played = PlayedGames::if_named(&mut inquiry, &query.players)?;
    let store = &inquiry.store;
    let visits = matching_visits(store, situation, played.as_ref())?;
    let games = visits.chunk_by(|a, b| a.game() == b.game()).count();

    let groups = match &played {
        None => vec![(None, visits)],
        Some(played) => {
            let is_own = |visit: &Visit| played.has_as(visit.game(), visit.mover());
            let (own, opponents) = visits.into_iter().partition(is_own);
            vec![(Some(true), own), (Some(false), opponents)]
        }
    };
    let mut moves = Vec::new();
    for (is_own, visits) in groups {
        for next in continuations(visits) {
            moves.push(NextMove {
                san: san(store, situation.board, &next)?,
                mover: next.mover.fold_wb("blancas", "negras"),
                is_own,
                outcomes: next.results.into(),
            });
        }
    }
    Ok(inquiry.answer(Exploration {
        situation,
        games,
        players: played.map(|played| played.names).unwrap_or_default(),
        moves,
    }))
}

/// A board does not say how a move is written, but a game that played it does.
fn san(store: &Store, board: Board, next: &Continuation) -> Result<Option<String>> {
    let Some(ply) = next.ply else {
        return Ok(None);
    };
    let game = store.game(next.first_game)?.game;
    let san = game.play.san_of(board, ply)?;
    Ok(Some(san.unwrap_or_else(|| LAWLESS_STEP.to_owned())))
}
