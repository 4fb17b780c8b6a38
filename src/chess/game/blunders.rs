use super::Game;
use super::evaluation::Evaluation;
use super::mainline::Damaged;
use crate::chess::notation::move_number::MoveNumber;

/// A blunder loses at least this much of the mover's chances, which go from −1 to 1.
const SMALLEST_LOSS: f64 = 0.3;

/// A move that threw away much of the mover's chances.
pub struct Blunder {
    /// The move's place among the plies, counted from 1.
    pub ply: usize,
    pub number: MoveNumber,
    pub before: Evaluation,
    pub after: Evaluation,
}

impl Blunder {
    pub fn loss(&self) -> f64 {
        self.before.chances(self.number.mover) - self.after.chances(self.number.mover)
    }
}

/// Only a move with an evaluation just before it and just after it can be judged.
pub fn blunders(game: &Game) -> Result<Vec<Blunder>, Damaged> {
    let mut evaluations = game.annotations.by_ply().map(|notes| notes.evaluation());
    let mut previous = evaluations.next().flatten();
    let mut number = game.mainline.first_number()?;
    let mut found = Vec::new();
    for (ply, evaluation) in (1..=game.mainline.plies()).zip(evaluations) {
        let judged = previous.zip(evaluation).map(|(before, after)| Blunder {
            ply,
            number,
            before,
            after,
        });
        found.extend(judged.filter(|blunder| blunder.loss() >= SMALLEST_LOSS));
        previous = evaluation;
        number = number.next();
    }
    Ok(found)
}
