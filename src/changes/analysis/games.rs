//! Evaluating the positions of games.

use serde::Serialize;
use shakmaty::Chess;

use super::session::Session;
use super::{EngineChoice, USUAL_NODES};
use crate::answers::chess::{Evaluator, GameToAnalyse, WhichGames, games_to_analyse};
use crate::answers::{Answer, Database, DatabaseError, Result};
use crate::chess::{Game, gaps_in_file};
use crate::engine::Settings;

/// More positions are queued whenever each engine has only so many left, so that none ever waits.
const QUEUED_EACH: usize = 1024;
/// The database is locked for reading while positions are queued, so that is done a little at a time.
const GAMES_A_READING: usize = 256;

#[derive(Serialize)]
pub struct Analysed {
    #[serde(rename = "partidas")]
    pub games: u64,
    #[serde(rename = "nuevas")]
    pub new_positions: u64,
    #[serde(rename = "motor")]
    pub engine: String,
    #[serde(rename = "nodos")]
    pub nodes: u64,
    /// How many of the games keep the evaluations of their file.
    #[serde(skip)]
    pub with_own: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Depth {
    pub nodes: u64,
    /// A position whose verdict had so many is not searched again.
    pub enough: u64,
}

/// With `prevails`, the engine's evaluations take the place of those that the games came with.
pub fn analyse(
    database: &Database,
    which: WhichGames,
    choice: &EngineChoice,
    prevails: bool,
) -> Result<Answer<Analysed>> {
    let Answer {
        value: games,
        notices,
    } = games_to_analyse(database, which)?;
    let nodes = choice.nodes.unwrap_or(USUAL_NODES);
    let with_own = games
        .iter()
        .filter(|game| game.has_evaluations && !prevails);
    Session::run(database, choice, |session| {
        session.prevails = prevails;
        evaluate(
            session,
            &games,
            Depth {
                nodes,
                enough: nodes,
            },
        )?;
        let value = Analysed {
            games: games.len() as u64,
            new_positions: session.scored,
            engine: session.engine_name().to_owned(),
            nodes,
            with_own: with_own.count(),
        };
        Ok(Answer { value, notices })
    })
}

pub(super) fn evaluate(session: &mut Session, games: &[GameToAnalyse], depth: Depth) -> Result<()> {
    let steps = games.iter().map(|game| game.most_positions).sum();
    session.database.progress.analysing(steps);
    // A lone game is shared among the engines.
    let parts = session.engines().div_ceil(games.len().max(1));
    let mut unread = games.iter();
    while unread.len() > 0 {
        queue_more(session, &mut unread, depth, parts)?;
        session.wait_until_left(QUEUED_EACH * session.engines())?;
    }
    session.finish_queue()
}

fn queue_more(
    session: &mut Session,
    unread: &mut std::slice::Iter<GameToAnalyse>,
    depth: Depth,
    parts: usize,
) -> Result<()> {
    let store = session.database.read()?.store;
    let mut evaluator = Evaluator::new(&store)?;
    for entry in unread.take(GAMES_A_READING) {
        let mut queued = 0;
        match store.game(entry.id) {
            // Its file has been removed meanwhile.
            Err(DatabaseError::LostGame) => {}
            stored => {
                let game = stored?.game;
                let settings = Settings {
                    nodes: depth.nodes,
                    is_chess960: game.is_chess960()?,
                    wants_second: false,
                };
                let positions = lacking(session, &mut evaluator, &game, depth.enough)?;
                queued = session.submit(positions, settings, parts)? as u64;
            }
        }
        let spared = entry.most_positions.saturating_sub(queued);
        session.database.progress.advanced(spared);
        if session.unanswered() > 2 * QUEUED_EACH * session.engines() {
            break;
        }
    }
    Ok(())
}

/// The game's positions that need the engine.
fn lacking(
    session: &mut Session,
    evaluator: &mut Evaluator,
    game: &Game,
    enough_nodes: u64,
) -> Result<Vec<Chess>> {
    let mut positions = Vec::new();
    if game.mainline.plies() == 0 {
        return Ok(positions);
    }
    let mut verdicts = evaluator.verdicts(&game.mainline)?.into_iter();
    for (stage, is_gap) in game.mainline.stages()?.zip(gaps_in_file(game)?) {
        match verdicts.next().flatten() {
            _ if !is_gap && !session.prevails => {}
            Some(verdict) if verdict.effort.nodes >= enough_nodes => {
                session.reuse(&stage.position, &verdict);
            }
            _ if stage.suits_an_engine() => positions.push(stage.position),
            _ => {}
        }
    }
    Ok(positions)
}
