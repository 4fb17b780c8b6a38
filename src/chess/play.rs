use std::fmt;

use shakmaty::fen::Fen;
use shakmaty::san::SanPlus;
use shakmaty::{Chess, Color, EnPassantMode, Position};

use super::board::{Board, Situation};
use super::notation::start_position;
use super::ply::{Ply, pass};

/// What happened on the board in a game, in the form that is stored.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Play {
    /// A FEN, unless the game starts as usual.
    pub start: Option<String>,
    /// In UCI notation, between spaces.
    pub moves: String,
    /// Instead of `moves` where the boards follow no legal moves: those after the start, between spaces.
    pub boards: Option<String>,
}

/// A board of a game, and what was played from it.
#[derive(Clone, Copy)]
pub struct Turn {
    pub board: Board,
    pub score: i32,
    pub mover: Color,
    /// `None` on the last board.
    pub next: Option<Ply>,
}

/// A stored game that can't be replayed, which only an edit by hand can cause.
#[derive(Debug)]
pub struct Damaged;

impl fmt::Display for Damaged {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("una partida de la tabla games tiene jugadas ilegibles; quite su fichero y vuelva a importarlo")
    }
}

impl std::error::Error for Damaged {}

impl Play {
    pub fn from_plies(start: &Chess, plies: &[Ply]) -> Play {
        let mut moves = String::with_capacity(plies.len() * 5);
        for ply in plies {
            ply.write_uci(&mut moves);
            moves.push(' ');
        }
        moves.pop();
        let fen = (*start != Chess::default())
            .then(|| Fen::from_position(start, EnPassantMode::Legal).to_string());
        Play {
            start: fen,
            moves,
            boards: None,
        }
    }

    /// A game from the boards after each ply. It is kept as moves if legal moves lead through them.
    pub fn from_boards(boards: &[Board]) -> Play {
        let (mut position, mut previous) = (Chess::default(), Board::INITIAL);
        let find_move = |&board: &Board| {
            let leads_there = |ply| {
                let mut tried = previous;
                tried.play(ply);
                tried == board
            };
            let found = position
                .legal_moves()
                .into_iter()
                .find(|&legal| leads_there(Ply::from_move(legal)))?;
            position.play_unchecked(found);
            previous = board;
            Some(Ply::from_move(found))
        };
        match boards.iter().map(find_move).collect::<Option<Vec<Ply>>>() {
            Some(plies) => Play::from_plies(&Chess::default(), &plies),
            None => {
                let boards = boards
                    .iter()
                    .map(Board::to_string)
                    .collect::<Vec<_>>()
                    .join(" ");
                Play {
                    boards: Some(boards),
                    ..Play::default()
                }
            }
        }
    }

    pub fn plies(&self) -> usize {
        let steps = self.boards.as_ref().unwrap_or(&self.moves);
        memchr::memchr_iter(b' ', steps.as_bytes()).count() + usize::from(!steps.is_empty())
    }

    /// The first two moves of each side, if the game starts as usual and has them.
    pub fn opening(&self) -> Option<&str> {
        self.moves
            .get(.."e2e4 e7e5 g1f3 b8c6".len())
            .filter(|_| self.start.is_none())
    }

    /// Visits every board, the start included, and returns the last.
    pub fn replay(&self, mut visit: impl FnMut(Turn)) -> Result<Turn, Damaged> {
        let mut turn = Turn {
            board: Board::INITIAL,
            score: 0,
            mover: Color::White,
            next: None,
        };
        if let Some(fen) = &self.start {
            let Situation { board, turn: mover } = fen.parse().map_err(|_| Damaged)?;
            turn = Turn {
                board,
                score: board.score(),
                mover: mover.ok_or(Damaged)?,
                next: None,
            };
        }
        for symbols in self.boards.iter().flat_map(|boards| boards.split(' ')) {
            visit(Turn {
                next: Some(Ply::UNKNOWN),
                ..turn
            });
            let board = Board::from_symbols(symbols.as_bytes()).ok_or(Damaged)?;
            turn = Turn {
                board,
                score: board.score(),
                mover: !turn.mover,
                next: None,
            };
        }
        for ply in self.each_ply() {
            let ply = ply?;
            visit(Turn {
                next: Some(ply),
                ..turn
            });
            turn.score += turn.board.play(ply);
            turn.mover = !turn.mover;
        }
        visit(turn);
        Ok(turn)
    }

    /// The first moves in SAN, or `None` if the boards follow no legal moves.
    fn sans(&self, count: usize) -> Result<Option<Vec<String>>, Damaged> {
        if self.boards.is_some() {
            return Ok(None);
        }
        let mut position = self.start_position()?;
        let san = |ply: Result<Ply, Damaged>| match ply? {
            Ply::NULL => pass(&mut position).map(|()| "--".to_owned()).ok_or(Damaged),
            ply => {
                let legal = ply.to_move(&position).ok_or(Damaged)?;
                Ok(SanPlus::from_move_and_play_unchecked(&mut position, legal).to_string())
            }
        };
        self.each_ply()
            .take(count)
            .map(san)
            .collect::<Result<_, _>>()
            .map(Some)
    }

    /// The moves as a score sheet has them, each with its number where one is due: `1. e4`, `e5`.
    pub fn numbered_sans(&self) -> Result<Option<Vec<String>>, Damaged> {
        let start = self.start_position()?;
        let before = u64::from(start.fullmoves().get()) * 2 + start.turn().fold_wb(0, 1);
        let numbered = |(san, ply): (String, u64)| match ply % 2 {
            0 => format!("{}. {san}", ply / 2),
            _ if ply == before => format!("{}... {san}", ply / 2),
            _ => san,
        };
        Ok(self
            .sans(usize::MAX)?
            .map(|sans| sans.into_iter().zip(before..).map(numbered).collect()))
    }

    /// In SAN, a move that the game played from a board.
    pub fn san_of(&self, board: Board, ply: Ply) -> Result<Option<String>, Damaged> {
        let mut fits = Vec::new();
        self.replay(|turn| fits.push(turn.board == board && turn.next == Some(ply)))?;
        let Some(index) = fits.iter().position(|&fits| fits) else {
            return Ok(None);
        };
        Ok(self.sans(index + 1)?.and_then(|mut sans| sans.pop()))
    }

    fn start_position(&self) -> Result<Chess, Damaged> {
        self.start.as_deref().map_or_else(
            || Ok(Chess::default()),
            |fen| start_position(fen).ok_or(Damaged),
        )
    }

    fn each_ply(&self) -> impl Iterator<Item = Result<Ply, Damaged>> {
        let mut rest = self.moves.as_bytes();
        std::iter::from_fn(move || {
            let length = if rest.get(4).is_some_and(|&fifth| fifth != b' ') {
                5
            } else {
                rest.len().min(4)
            };
            let uci = &rest[..length];
            rest = rest.get(length + 1..).unwrap_or_default();
            (length > 0).then(|| Ply::from_uci(uci).ok_or(Damaged))
        })
    }
}

#[cfg(test)]
mod tests {
    use rand::Rng;
    use rand_pcg::Pcg32;

    use super::*;
    use crate::chess::read_moves;

    #[test]
    fn replaying_random_games_agrees_with_the_rules() {
        let starts = [
            "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
            "r3k2r/pppppppp/8/8/8/8/PPPPPPPP/R3K2R b KQkq - 0 7",
            "1r3kr1/pppppppp/8/8/8/8/PPPPPPPP/1R3KR1 w GBgb - 0 1",
            "rk5r/pppppppp/8/8/8/8/PPPPPPPP/RK5R w HAha - 0 1",
        ];
        let mut random = Pcg32::new(1, 1);
        for fen in starts.iter().cycle().take(120) {
            let start = start_position(fen).unwrap();
            let (mut position, mut plies, mut expected) =
                (start.clone(), Vec::new(), vec![start.board().to_string()]);
            while plies.len() < 150 && !position.is_game_over() {
                let legal = position.legal_moves();
                let chosen = legal[random.next_u32() as usize % legal.len()];
                position.play_unchecked(chosen);
                plies.push(Ply::from_move(chosen));
                expected.push(position.board().to_string());
            }
            let play = Play::from_plies(&start, &plies);
            let mut boards = Vec::new();
            play.replay(|turn| {
                assert_eq!(turn.score, turn.board.score());
                boards.push(turn.board);
            })
            .unwrap();
            assert_eq!(
                boards.iter().map(Board::placement).collect::<Vec<_>>(),
                expected
            );
            assert_eq!(
                read_moves(&start, &play.sans(usize::MAX).unwrap().unwrap()),
                Ok(plies)
            );
            assert!(play.start.is_some() || Play::from_boards(&boards[1..]) == play);
        }
    }
}
