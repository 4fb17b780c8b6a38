use super::Game;
use super::evaluation::Evaluation::{self, Mate, Pawns};
use super::mainline::Damaged;
use crate::chess::board::ply::Ply;
use crate::chess::notation::move_number::MoveNumber;

/// A blunder loses at least this much of the mover's chances, which go from −1 to 1.
const SMALLEST_LOSS: f64 = 0.3;
/// With a lead of more pawns than this the game is decided, and a mate changes little.
const DECISIVE_PAWNS: f64 = 7.0;

/// A move that threw away much of the mover's chances.
pub struct Blunder {
    /// The move's place among the plies, counted from 1.
    pub ply: usize,
    pub number: MoveNumber,
    pub before: Evaluation,
    pub after: Evaluation,
    /// An engine's line instead of it. It is empty if there is none, or if the file's own stands.
    pub better: Vec<Ply>,
}

impl Blunder {
    pub fn loss(&self) -> f64 {
        self.before.chances(self.number.mover) - self.after.chances(self.number.mover)
    }

    /// These are Lichess's rules.
    fn is_serious(&self) -> bool {
        let mover = self.number.mover;
        match (self.before.seen_by(mover), self.after.seen_by(mover)) {
            (Pawns(_), Pawns(_)) => self.loss() >= SMALLEST_LOSS,
            (Pawns(before), Mate(after)) => after < 0 && before >= -DECISIVE_PAWNS,
            (Mate(before), Pawns(after)) => before > 0 && after <= DECISIVE_PAWNS,
            (Mate(before), Mate(after)) => before > 0 && after < 0,
        }
    }
}

/// Only a move with an evaluation just before it and just after it can be judged.
pub fn blunders(game: &Game, evaluations: &[Option<Evaluation>]) -> Result<Vec<Blunder>, Damaged> {
    let mut number = game.mainline.first_number()?;
    let mut found = Vec::new();
    for (ply, around) in (1..).zip(evaluations.windows(2)) {
        let judged = around[0].zip(around[1]).map(|(before, after)| Blunder {
            ply,
            number,
            before,
            after,
            better: Vec::new(),
        });
        found.extend(judged.filter(Blunder::is_serious));
        number = number.next();
    }
    Ok(found)
}
