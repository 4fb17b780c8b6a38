//! Having an engine find the exercises in some games.

use foldhash::HashSet;

use super::games::{Depth, evaluate};
use super::session::Session;
use super::{EngineChoice, USUAL_EXERCISE_NODES, USUAL_NODES};
use crate::answers::chess::{Exercises, ExercisesQuery, Pending, exercises_so_far};
use crate::answers::{Answer, Database, Result};
use crate::engine::Settings;

/// It goes in rounds, since each result decides what is to be searched next, and stops at the query's limit.
pub fn find_exercises(
    database: &Database,
    query: &ExercisesQuery,
    choice: &EngineChoice,
) -> Result<Answer<Exercises>> {
    let nodes = choice.nodes.unwrap_or(USUAL_EXERCISE_NODES);
    // Any evaluation will do to find a game's mistakes.
    let depth = Depth {
        nodes: choice.nodes.unwrap_or(USUAL_NODES),
        enough: 0,
    };
    Session::run(database, choice, |session| {
        session.require_second_moves()?;
        let mut tried_games = HashSet::default();
        loop {
            let pending = Pending {
                nodes,
                may_analyse: &|id| !tried_games.contains(&id),
                may_search: &|position| !session.has_asked_for_best_move(position),
            };
            let answer = exercises_so_far(&session.database, query, &pending)?;
            let awaited = &answer.value.awaited;
            if awaited.games.is_empty() && awaited.positions.is_empty() {
                return Ok(answer);
            }
            evaluate(session, &awaited.games, depth)?;
            tried_games.extend(awaited.games.iter().map(|game| game.id));

            database.progress.analysing(awaited.positions.len() as u64);
            for (position, is_chess960) in &awaited.positions {
                let settings = Settings {
                    nodes,
                    is_chess960: *is_chess960,
                    wants_second: true,
                };
                session.submit(vec![position.clone()], settings, 1)?;
            }
            session.finish_queue()?;
        }
    })
}
