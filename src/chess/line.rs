use shakmaty::Chess;
use shakmaty::san::SanPlus;

use super::letters::Letters;
use super::notation::find_move;
use super::ply::Ply;
use super::position::pass;

/// A line of play that is being followed, which remembers enough to branch at its last move.
pub struct Line {
    position: Chess,
    before_last: Option<Chess>,
}

impl Line {
    pub fn new(start: Chess) -> Line {
        Line {
            position: start,
            before_last: None,
        }
    }

    pub(super) fn position(&self) -> &Chess {
        &self.position
    }

    pub fn has_moves(&self) -> bool {
        self.before_last.is_some()
    }

    /// A line from where the last move was made, if there was one.
    pub fn branch(&self) -> Option<Line> {
        self.before_last.clone().map(Line::new)
    }

    /// Gives the move in English SAN, or `None` if it is illegal.
    pub fn play(&mut self, ply: Ply) -> Option<String> {
        let before = self.position.clone();
        let san = if ply == Ply::NULL {
            pass(&mut self.position)?;
            "--".to_owned()
        } else {
            let legal = ply.to_move(&self.position)?;
            SanPlus::from_move_and_play_unchecked(&mut self.position, legal).to_string()
        };
        self.before_last = Some(before);
        Some(san)
    }

    /// The same for a move as someone wrote it.
    pub fn play_written(&mut self, written: &[u8], letters: Letters) -> Option<String> {
        let found = find_move(&self.position, written, letters).ok()?;
        self.play(found.map_or(Ply::NULL, Ply::from_move))
    }
}
