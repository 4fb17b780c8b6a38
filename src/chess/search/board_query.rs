use std::str::FromStr;

use shakmaty::{Chess, Color, Position};

use crate::chess::board::Board;
use crate::chess::board::position::start_position;
use crate::chess::board::rights::Rights;
use crate::text::quoted;

/// A board as a user names it. Only a FEN, or `inicial`, says whose turn it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BoardQuery {
    pub board: Board,
    pub turn: Option<Color>,
    /// Given by moves, or by a FEN that has their fields.
    pub rights: Option<Rights>,
}

impl BoardQuery {
    pub const INITIAL: BoardQuery = BoardQuery {
        board: Board::INITIAL,
        turn: Some(Color::White),
        rights: None,
    };

    /// Whether its rights are those that its board suggests.
    pub fn has_apparent_rights(&self) -> bool {
        self.rights == Some(Rights::apparent(&self.board))
    }

    /// With White to move and the rights that the board suggests, unless it says otherwise.
    pub fn completed(self) -> BoardQuery {
        BoardQuery {
            turn: self.turn.or(Some(Color::White)),
            rights: self.rights.or(Some(Rights::apparent(&self.board))),
            ..self
        }
    }

    /// As much of a FEN as is known.
    pub fn fen(&self) -> String {
        let turn = match self.turn {
            Some(Color::White) => " w",
            Some(Color::Black) => " b",
            None => "",
        };
        let fen = self.board.placement() + turn;
        match self.rights.zip(self.turn) {
            Some((rights, mover)) => format!("{fen} {}", rights.fields(mover)),
            None => fen,
        }
    }

    fn read(text: &str) -> Option<BoardQuery> {
        let mut fields = text.split_whitespace();
        let first = fields.next()?;
        if first.eq_ignore_ascii_case("inicial") {
            return Some(BoardQuery::INITIAL);
        }
        let board =
            Board::from_symbols(first.as_bytes()).or_else(|| Board::from_placement(first))?;
        let turn = match fields.next() {
            None => None,
            Some("w") => Some(Color::White),
            Some("b") => Some(Color::Black),
            Some(_) => return None,
        };
        let mut board_query = BoardQuery {
            board,
            turn,
            rights: None,
        };
        if let Some(castling) = fields.next() {
            let en_passant = fields.next().unwrap_or("-");
            let position =
                start_position(&format!("{} {castling} {en_passant}", board_query.fen()));
            board_query.rights = position.as_ref().map(Rights::of);
        }
        Some(board_query)
    }
}

impl From<Board> for BoardQuery {
    fn from(board: Board) -> BoardQuery {
        BoardQuery {
            board,
            turn: None,
            rights: None,
        }
    }
}

impl From<&Chess> for BoardQuery {
    fn from(position: &Chess) -> BoardQuery {
        BoardQuery {
            board: Board::from_placement(&position.board().to_string()).unwrap_or_default(),
            turn: Some(position.turn()),
            rights: Some(Rights::of(position)),
        }
    }
}

impl FromStr for BoardQuery {
    type Err = String;

    fn from_str(text: &str) -> Result<BoardQuery, String> {
        BoardQuery::read(text).ok_or_else(|| {
            format!(
                "{} no es un tablero: escriba 64 caracteres de a8 a h1 \
                 (KQRBNP, kqrbnp y «.»), un FEN o «inicial»",
                quoted(text)
            )
        })
    }
}
