//! Exercises with one answer, from the chances that players missed.

use std::ops::ControlFlow;
use std::rc::Rc;

use foldhash::HashSet;
use serde::Serialize;
use shakmaty::Chess;

use super::evaluator::Evaluator;
use super::games::GameToAnalyse;
use crate::algo::merge_sort_by;
use crate::answers::chess::game::read_header;
use crate::answers::chess::index::read_games;
use crate::answers::chess::lines::its_row;
use crate::answers::chess::selection::{Match, Selection};
use crate::answers::{Answer, Database, Result};
use crate::chess::{BoardQuery, Evaluation, Game, GameFilter, Letters, Line, MoveNumber};
use crate::chess::{Ply, Solvability, solvability};
use crate::store::{self, Store};

pub struct ExercisesQuery {
    /// With a player, only the chances that this player missed.
    pub filter: GameFilter,
    pub offset: usize,
    pub limit: usize,
    pub letters: Option<Letters>,
}

pub struct Exercises {
    /// In the order of their games.
    pub found: Vec<MissedChance>,
    pub awaited: Awaited,
    pub letters: Letters,
}

#[derive(Default, Serialize)]
pub struct MissedChance {
    #[serde(rename = "numero")]
    pub game: u64,
    pub fen: String,
    /// In SAN, with the rival's replies. Each of the solver's moves is the only good one.
    #[serde(rename = "solucion")]
    pub solution: Vec<String>,
    #[serde(rename = "movimiento", serialize_with = "its_row")]
    pub number: MoveNumber,
    /// What was played instead.
    #[serde(rename = "jugada")]
    pub played: String,
    #[serde(rename = "jugador")]
    pub mover: String,
    #[serde(rename = "rival")]
    pub rival: String,
    #[serde(rename = "fecha")]
    pub date: Option<String>,
    /// The place of the move that was played among the plies, counted from 1.
    #[serde(rename = "indice")]
    pub ply: usize,
    /// After the best move.
    #[serde(skip)]
    pub evaluation: Option<Evaluation>,
}

/// What an engine must still do. Each game or position of it may give one more exercise.
#[derive(Default)]
pub struct Awaited {
    pub games: Vec<GameToAnalyse>,
    /// Each with whether its game is Chess960.
    pub positions: Vec<(Chess, bool)>,
}

/// What is worth waiting for an engine to do.
pub struct Pending<'a> {
    /// A position whose two best moves were found with fewer is to be searched again.
    pub nodes: u64,
    pub may_analyse: &'a dyn Fn(u32) -> bool,
    pub may_search: &'a dyn Fn(BoardQuery) -> bool,
}

const NOTHING_PENDING: Pending = Pending {
    nodes: 0,
    may_analyse: &|_| false,
    may_search: &|_| false,
};

/// Those that an engine has already checked.
pub fn exercises(database: &Database, query: &ExercisesQuery) -> Result<Answer<Exercises>> {
    exercises_so_far(database, query, &NOTHING_PENDING)
}

/// The one at a ply of a game, if there is one. It reads no other game.
pub fn exercise_at(
    database: &Database,
    number: u64,
    ply: usize,
) -> Result<Answer<Option<MissedChance>>> {
    let snapshot = read_games(database)?;
    let id = read_header(&snapshot.store, number, |id, _| id)?;
    let mainline = snapshot.store.mainline(id)?;
    let mut finder = Finder::new(&snapshot.store, &NOTHING_PENDING)?;
    if mainline.boards.is_none() && (1..=mainline.plies()).contains(&ply) {
        finder.takes((id, number), ply, &mainline.line_before(ply)?)?;
    }
    Ok(snapshot.answer(finder.found.pop()))
}

/// It stops once those that are found and those that are awaited would be enough.
pub fn exercises_so_far(
    database: &Database,
    query: &ExercisesQuery,
    pending: &Pending,
) -> Result<Answer<Exercises>> {
    let mut snapshot = read_games(database)?;
    let mut finder = Finder::new(&snapshot.store, pending)?;
    let enough = query.offset.saturating_add(query.limit);
    Selection::new(&mut snapshot, &query.filter)?.each_until(&mut snapshot, |game| {
        let Awaited { games, positions } = &finder.awaited;
        if finder.found.len() + games.len() + positions.len() >= enough {
            return Ok(ControlFlow::Break(()));
        }
        finder.look_at(&game).map(ControlFlow::Continue)
    })?;
    Ok(snapshot.answer(Exercises {
        found: finder.found.into_iter().skip(query.offset).collect(),
        awaited: finder.awaited,
        letters: query.filter.letters(query.letters),
    }))
}

struct Finder<'a> {
    store: Rc<Store>,
    evaluator: Evaluator,
    pending: &'a Pending<'a>,
    found: Vec<MissedChance>,
    awaited: Awaited,
    /// Several players may have fallen into one trap.
    taken: HashSet<Chess>,
}

impl<'a> Finder<'a> {
    fn new(store: &Rc<Store>, pending: &'a Pending) -> Result<Finder<'a>> {
        Ok(Finder {
            store: Rc::clone(store),
            evaluator: Evaluator::new(store)?,
            pending,
            found: Vec::new(),
            awaited: Awaited::default(),
            taken: HashSet::default(),
        })
    }

    fn look_at(&mut self, matched: &Match) -> store::Result<()> {
        let may_analyse = (self.pending.may_analyse)(matched.id);
        if !may_analyse && !self.evaluator.may_cover(matched.header) {
            return Ok(());
        }
        let game = self.evaluator.read(matched.id, matched.header)?;
        let evaluations = self.evaluator.of(&game)?;
        if may_analyse && evaluations.needs_analysis {
            self.awaited
                .games
                .push(GameToAnalyse::of(matched.id, matched.header));
            return Ok(());
        }
        let mut blunders = evaluations.blunders;
        blunders.retain(|blunder| matched.sides[blunder.number.mover]);
        if blunders.is_empty() || game.mainline.boards.is_some() {
            return Ok(());
        }
        let lines = (game.mainline).lines_before(blunders.iter().map(|blunder| blunder.ply))?;
        let candidates = Vec::from_iter(blunders.into_iter().zip(lines));
        let worst_first = merge_sort_by(candidates, |(a, _), (b, _)| b.loss().total_cmp(&a.loss()));
        for (blunder, played) in &worst_first {
            if self.takes((matched.id, matched.number), blunder.ply, played)? {
                break;
            }
        }
        Ok(())
    }

    /// Whether the position before a ply is the game's exercise, or may turn out to be.
    fn takes(
        &mut self,
        (id, number): (u32, u64),
        ply: usize,
        (before, san): &(Line, String),
    ) -> store::Result<bool> {
        let position = before.position();
        let played = before.find(san.as_bytes(), Letters::English);
        let Some(played) = played.filter(|&played| played != Ply::NULL) else {
            return Ok(false);
        };
        if self.taken.contains(position) {
            return Ok(false);
        }
        let may_search = |position: &Chess| (self.pending.may_search)(position.into());
        let best_move = |position: &Chess| -> store::Result<_> {
            let stored = self.store.best_move(&position.into())?;
            let is_deep = |nodes| nodes >= self.pending.nodes || !may_search(position);
            Ok(stored.filter(|best| is_deep(best.verdict.effort.nodes)))
        };
        match solvability(position, played, best_move, may_search)? {
            Solvability::NoExercise => return Ok(false),
            Solvability::Awaits(awaited) => {
                let is_chess960 = self.store.game(id)?.game.is_chess960()?;
                self.awaited.positions.push((awaited, is_chess960));
            }
            Solvability::OneAnswer { line, evaluation } => {
                self.found.push(MissedChance {
                    game: number,
                    ply,
                    solution: before.sans(&line),
                    evaluation: Some(evaluation),
                    ..describe(&self.store.game(id)?.game, before, san)
                });
                self.taken.insert(position.clone());
            }
        }
        Ok(true)
    }
}

fn describe(game: &Game, before: &Line, played: &str) -> MissedChance {
    let number = before.number();
    MissedChance {
        fen: before.fen(),
        number,
        played: played.to_owned(),
        mover: game.player(number.mover).to_owned(),
        rival: game.player(!number.mover).to_owned(),
        date: game.day_played().map(str::to_owned),
        ..MissedChance::default()
    }
}
