use std::str::FromStr;

use shakmaty::Color;

use super::board::Board;
use crate::text::quoted;

/// A board as a user names it. Only a FEN, or `inicial`, says whose turn it is.
#[derive(Clone, Copy, Debug)]
pub struct Situation {
    pub board: Board,
    pub turn: Option<Color>,
}

impl Situation {
    /// As much of a FEN as is known: a board says nothing of castling rights.
    pub fn fen(&self) -> String {
        let turn = match self.turn {
            Some(Color::White) => " w",
            Some(Color::Black) => " b",
            None => "",
        };
        self.board.placement() + turn
    }

    fn read(text: &str) -> Option<Situation> {
        let mut fields = text.split_whitespace();
        let first = fields.next()?;
        if first.eq_ignore_ascii_case("inicial") {
            return Some(Situation {
                board: Board::INITIAL,
                turn: Some(Color::White),
            });
        }
        let board =
            Board::from_symbols(first.as_bytes()).or_else(|| Board::from_placement(first))?;
        let turn = match fields.next() {
            None => None,
            Some("w") => Some(Color::White),
            Some("b") => Some(Color::Black),
            Some(_) => return None,
        };
        Some(Situation { board, turn })
    }
}

impl From<Board> for Situation {
    fn from(board: Board) -> Situation {
        Situation { board, turn: None }
    }
}

impl FromStr for Situation {
    type Err = String;

    fn from_str(text: &str) -> Result<Situation, String> {
        Situation::read(text).ok_or_else(|| {
            format!(
                "{} no es un tablero: escriba 64 caracteres de a8 a h1 \
                 (KQRBNP, kqrbnp y «.»), un FEN o «inicial»",
                quoted(text)
            )
        })
    }
}
