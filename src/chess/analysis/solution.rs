//! Deciding whether a position is an exercise with one answer.

use shakmaty::{Chess, Position};

use super::stage::{after, is_sound};
use super::verdict::BestMove;
use crate::chess::{Evaluation, Ply};

/// The best move must leave the mover so much more of the chances than any other.
const SMALLEST_MARGIN: f64 = 0.3;
/// The best move must win, or at least hold: below these chances it is only the slowest way to lose.
const POOREST_CHANCES: f64 = -0.15;
const MOST_MOVES_TO_FIND: usize = 4;

pub enum Solvability {
    /// Each of the solver's moves is the only good one. The line ends with one of them.
    OneAnswer {
        line: Vec<Ply>,
        evaluation: Evaluation,
    },
    NoExercise,
    /// An engine has yet to look for the two best moves of this position.
    Awaits(Chess),
}

/// Follows the best line from a position where `played` was a mistake, for as long as the solver has no choice.
pub fn solvability<E>(
    start: &Chess,
    played: Ply,
    mut best_move: impl FnMut(&Chess) -> Result<Option<BestMove>, E>,
    may_search: impl Fn(&Chess) -> bool,
) -> Result<Solvability, E> {
    let Some(mut best) = best_move(start)? else {
        return Ok(match is_sound(start) && may_search(start) {
            true => Solvability::Awaits(start.clone()),
            false => Solvability::NoExercise,
        });
    };
    let evaluation = best.verdict.evaluation;
    let is_worth_finding = evaluation.chances(start.turn()) >= POOREST_CHANCES;
    let first = only_move(start, &best).filter(|&first| first != played && is_worth_finding);
    let Some(first) = first else {
        return Ok(Solvability::NoExercise);
    };
    let (mut line, mut position) = (vec![first], start.clone());
    for _ in 1..MOST_MOVES_TO_FIND {
        let Some((reply, next)) = after_reply(&position, &best) else {
            break;
        };
        let next_best = match best_move(&next)? {
            Some(next_best) => next_best,
            None if may_search(&next) => return Ok(Solvability::Awaits(next)),
            None => break,
        };
        let Some(only) = only_move(&next, &next_best) else {
            break;
        };
        line.extend([reply, only]);
        (position, best) = (next, next_best);
    }
    Ok(Solvability::OneAnswer { line, evaluation })
}

fn only_move(position: &Chess, best: &BestMove) -> Option<Ply> {
    let first = *best.verdict.line.first()?;
    (best.margin >= SMALLEST_MARGIN && first.to_move(position).is_some()).then_some(first)
}

/// The rival's reply to the best move, and the position that it leaves, unless that is the end.
fn after_reply(position: &Chess, best: &BestMove) -> Option<(Ply, Chess)> {
    let [own, reply, ..] = best.verdict.line[..] else {
        return None;
    };
    let next = after(&after(position, own)?, reply)?;
    is_sound(&next).then_some((reply, next))
}
