use compact_str::CompactString;
use shakmaty::uci::UciMove;
use shakmaty::{Chess, Position};

use crate::chess::{Evaluation, Ply};

/// The end of an engine's line is mostly guesswork.
const MOST_PLIES_KEPT: usize = 10;

/// What an engine made of a position, whichever game it came from.
#[derive(Clone)]
pub struct Verdict {
    pub evaluation: Evaluation,
    /// The best play for both sides. It is empty if the engine gave no legal move.
    pub line: Vec<Ply>,
    pub effort: Effort,
    /// Whether the user has asked for it to take the place of a file's own evaluation.
    pub prevails: bool,
}

#[derive(Clone, PartialEq, Eq)]
pub struct Effort {
    pub engine: CompactString,
    pub nodes: u64,
}

/// A verdict from a search for the two best moves.
#[derive(Clone)]
pub struct BestMove {
    pub verdict: Verdict,
    /// The mover's chances with the best move, less those with the second. It is 0 if there is no second.
    pub margin: f64,
}

/// Reads the moves that an engine has written, for as long as they are legal.
pub fn legal_line(start: &Chess, moves: &[String]) -> Vec<Ply> {
    let mut position = start.clone();
    let played = moves.iter().map_while(|written| {
        let legal = written.parse::<UciMove>().ok()?.to_move(&position).ok()?;
        position.play_unchecked(legal);
        Some(Ply::from_move(legal))
    });
    played.take(MOST_PLIES_KEPT).collect()
}
