//! Moves from the usual start as a user typed them, and how to write one more.

use shakmaty::Chess;

use super::letters::Letters;
use super::{BadMove, read_mixed_moves};
use crate::chess::board::ply::Ply;
use crate::chess::game::mainline::{Damaged, Mainline};
use crate::chess::openings::Opening;
use crate::chess::search::board_query::BoardQuery;

#[derive(Clone)]
pub struct TypedLine {
    written: Vec<Vec<u8>>,
    plies: Vec<Ply>,
    /// `None` if no move names a piece by its letter.
    pub letters: Option<Letters>,
}

impl TypedLine {
    pub fn read(written: &[&[u8]]) -> Result<TypedLine, BadMove> {
        let (plies, letters) = read_mixed_moves(&Chess::default(), written)?;
        let is_piece =
            |&letter: &u8| letter.is_ascii_uppercase() && letters.role_of(letter).is_some();
        let names_piece = written.iter().any(|text| text.iter().any(is_piece));
        Ok(TypedLine {
            written: written.iter().map(|text| text.to_vec()).collect(),
            plies,
            letters: names_piece.then_some(letters),
        })
    }

    /// Each move as it was typed.
    pub fn words(&self) -> Vec<String> {
        let words = self
            .written
            .iter()
            .map(|word| String::from_utf8_lossy(word));
        words.map(String::from).collect()
    }

    /// The moves in UCI notation, between spaces.
    pub fn uci(&self) -> String {
        Mainline::from_plies(&Chess::default(), &self.plies).moves
    }

    /// The last named position that it goes through.
    pub fn opening(&self) -> Option<Opening> {
        let mainline = Mainline::from_plies(&Chess::default(), &self.plies);
        Opening::reached_by(&mainline).ok()?
    }

    pub fn last_uci(&self) -> Option<String> {
        self.plies.last().copied().map(Ply::uci)
    }

    pub fn board_query(&self) -> Result<BoardQuery, Damaged> {
        let last = Mainline::from_plies(&Chess::default(), &self.plies).replay(|_| ())?;
        Ok(last.board_query())
    }

    /// A next move, written so that it means the same when it is typed after these.
    /// `R` is a rook or the king, and where the line would be read the other way both squares are given.
    pub fn spell_next(&self, ply: Ply, san: &str, letters: Letters) -> String {
        let short = letters.spell(san);
        let piece = short.chars().next().filter(char::is_ascii_uppercase);
        let long = piece.into_iter().collect::<String>() + &ply.uci();
        let mut spellings = [short, long].into_iter();
        spellings
            .find(|text| self.is_followed_by(text, ply))
            .unwrap_or_else(|| ply.uci())
    }

    fn is_followed_by(&self, text: &str, ply: Ply) -> bool {
        let mut written: Vec<&[u8]> = self.written.iter().map(Vec::as_slice).collect();
        written.push(text.as_bytes());
        let read = read_mixed_moves(&Chess::default(), &written);
        read.is_ok_and(|(plies, _)| plies.split_last() == Some((&ply, &self.plies)))
    }
}
