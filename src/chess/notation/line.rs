use shakmaty::fen::Fen;
use shakmaty::san::SanPlus;
use shakmaty::{Chess, EnPassantMode, Position};

use super::find_move;
use super::letters::Letters;
use super::move_number::MoveNumber;
use crate::chess::board::ply::Ply;
use crate::chess::board::position::pass;

/// A line of play that is being followed, which remembers enough to branch at its last move.
#[derive(Clone)]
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

    pub fn position(&self) -> &Chess {
        &self.position
    }

    pub fn fen(&self) -> String {
        Fen::from_position(&self.position, EnPassantMode::Legal).to_string()
    }

    /// The number of the ply that is to be made.
    pub fn number(&self) -> MoveNumber {
        MoveNumber::of(&self.position)
    }

    /// The moves that give mate at once, in SAN.
    pub fn mates(&self) -> Vec<String> {
        let legal = self.position.legal_moves().into_iter();
        let sans = legal.map(|legal| SanPlus::from_move(self.position.clone(), legal).to_string());
        sans.filter(|san| san.ends_with('#')).collect()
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

    /// Some moves from here in SAN, for as long as they are legal.
    pub fn sans(&self, plies: &[Ply]) -> Vec<String> {
        let mut line = self.clone();
        plies.iter().map_while(|&ply| line.play(ply)).collect()
    }

    /// Plays a move as someone wrote it.
    pub fn play_written(&mut self, written: &[u8], letters: Letters) -> Option<String> {
        self.play(self.find(written, letters)?)
    }

    pub fn find(&self, written: &[u8], letters: Letters) -> Option<Ply> {
        let found = find_move(&self.position, written, letters).ok()?;
        Some(found.map_or(Ply::NULL, Ply::from_move))
    }

    pub fn legal_plies(&self) -> Vec<Ply> {
        self.position
            .legal_moves()
            .into_iter()
            .map(Ply::from_move)
            .collect()
    }
}
