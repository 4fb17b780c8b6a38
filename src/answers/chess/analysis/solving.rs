//! An exercise while it is being solved.

use super::exercises::MissedChance;
use crate::answers::Result;
use crate::answers::chess::{ExplorerQuery, LegalMove, legal_moves};
use crate::chess::{BoardQuery, Damaged, GameFilter, Letters, Line, start_position};

pub struct SolvingStep {
    /// How many plies of the solution are on the board.
    pub plies: usize,
    pub board_query: BoardQuery,
    /// In UCI notation.
    pub last_move: Option<String>,
    /// The move that is to be found, in SAN, or `None` once the exercise is solved.
    pub answer: Option<String>,
    /// There are none once it is solved.
    pub legal: Vec<LegalMove>,
}

impl MissedChance {
    /// After so many of the solver's moves, each with its reply.
    pub fn step(&self, solved: usize) -> Result<SolvingStep> {
        let plies = solved.saturating_mul(2).min(self.solution.len());
        let mut line = Line::new(start_position(&self.fen).ok_or(Damaged)?);
        let mut last_move = None;
        for san in &self.solution[..plies] {
            let ply = line.find(san.as_bytes(), Letters::English).ok_or(Damaged)?;
            line.play(ply);
            last_move = Some(ply.uci());
        }
        let board_query = BoardQuery::from(line.position());
        let answer = self.solution.get(plies).cloned();
        let query = ExplorerQuery {
            filter: GameFilter {
                board_query: Some(board_query),
                ..GameFilter::default()
            },
            letters: None,
        };
        let mut legal = legal_moves(&query)?.value.moves;
        legal.retain(|_| answer.is_some());
        Ok(SolvingStep {
            plies,
            board_query,
            last_move,
            answer,
            legal,
        })
    }
}
