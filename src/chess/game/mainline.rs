use std::fmt;

use shakmaty::fen::Fen;
use shakmaty::{Chess, Color, EnPassantMode, Move, Position};

use crate::chess::board::Board;
use crate::chess::board::ply::Ply;
use crate::chess::board::position::start_position;
use crate::chess::board::rights::Rights;
use crate::chess::notation::line::Line;
use crate::chess::notation::move_number::MoveNumber;
use crate::chess::search::board_query::BoardQuery;

/// Two squares, as in `e2e4`. A promotion adds a letter.
const UCI_LENGTH: usize = 4;

/// What happened on the board in a game, in the form that is stored.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Mainline {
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
    pub rights: Rights,
    /// `None` on the last board.
    pub next: Option<Ply>,
}

impl Turn {
    fn new(board: Board, mover: Color) -> Turn {
        Turn {
            board,
            score: board.score(),
            mover,
            rights: Rights::apparent(&board),
            next: None,
        }
    }

    pub fn board_query(&self) -> BoardQuery {
        let board_query = BoardQuery {
            board: self.board,
            turn: Some(self.mover),
            rights: Some(self.rights),
        };
        // A pinned pawn can't take en passant, which only the full rules can tell.
        if self.rights.has_en_passant() {
            return board_query.fen().parse().unwrap_or(board_query);
        }
        board_query
    }

    fn followed_by(self, ply: Ply) -> Turn {
        Turn {
            next: Some(ply),
            ..self
        }
    }
}

/// A stored game that can't be replayed, which only an edit by hand can cause.
#[derive(Debug)]
pub struct Damaged;

impl fmt::Display for Damaged {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(
            "una partida de la tabla games tiene jugadas ilegibles; \
             corríjala, o vuelva a importar su fichero",
        )
    }
}

impl std::error::Error for Damaged {}

impl Mainline {
    pub fn from_plies(start: &Chess, plies: &[Ply]) -> Mainline {
        let mut moves = Vec::with_capacity((plies.len() + 1) * (UCI_LENGTH + 1));
        for ply in plies {
            ply.write_uci(&mut moves);
            moves.push(b' ');
        }
        moves.pop();
        let mut fen = None;
        if *start != Chess::default() {
            fen = Some(Fen::from_position(start, EnPassantMode::Legal).to_string());
        }
        Mainline {
            start: fen,
            // It is all ASCII.
            moves: String::from_utf8(moves).unwrap_or_default(),
            boards: None,
        }
    }

    /// A game from the boards after each ply. It is kept as moves if legal moves lead through them.
    pub fn from_boards(boards: &[Board]) -> Mainline {
        if let Some(plies) = plies_through(boards) {
            return Mainline::from_plies(&Chess::default(), &plies);
        }
        let boards: Vec<String> = boards.iter().map(Board::to_string).collect();
        Mainline {
            boards: Some(boards.join(" ")),
            ..Mainline::default()
        }
    }

    pub fn plies(&self) -> usize {
        let steps = self.boards.as_ref().unwrap_or(&self.moves);
        if steps.is_empty() {
            return 0;
        }
        let spaces = memchr::memchr_iter(b' ', steps.as_bytes()).count();
        spaces + 1
    }

    /// The first two moves of each side, if the game starts as usual and has them.
    pub fn opening(&self) -> Option<&str> {
        if self.start.is_some() {
            return None;
        }
        self.moves.get(.."e2e4 e7e5 g1f3 b8c6".len())
    }

    /// Visits every board, the start included, and returns the last.
    pub fn replay(&self, mut visit: impl FnMut(Turn)) -> Result<Turn, Damaged> {
        let mut turn = self.first_turn()?;
        if let Some(boards) = &self.boards {
            for symbols in boards.split(' ') {
                visit(turn.followed_by(Ply::UNKNOWN));
                let board = Board::from_symbols(symbols.as_bytes()).ok_or(Damaged)?;
                turn = Turn::new(board, !turn.mover);
            }
        }
        for ply in self.each_ply() {
            let ply = ply?;
            visit(turn.followed_by(ply));
            turn.rights = turn.rights.after(&turn.board, ply);
            turn.score += turn.board.play(ply).change_in_score();
            turn.mover = !turn.mover;
        }
        visit(turn);
        Ok(turn)
    }

    /// The first moves in SAN, or `None` if the boards follow no legal moves.
    pub fn sans(&self, count: usize) -> Result<Option<Vec<String>>, Damaged> {
        if self.boards.is_some() {
            return Ok(None);
        }
        let mut line = self.start_line()?;
        let mut sans = Vec::new();
        for ply in self.each_ply().take(count) {
            sans.push(line.play(ply?).ok_or(Damaged)?);
        }
        Ok(Some(sans))
    }

    pub fn start_line(&self) -> Result<Line, Damaged> {
        self.start_position().map(Line::new)
    }

    /// Its moves as a player counts them: one of each side makes one.
    pub fn score_sheet_rows(&self) -> Result<usize, Damaged> {
        Ok(self.first_number()?.rows(self.plies()))
    }

    /// `None` unless they are legal moves from the usual start.
    pub fn usual_plies(&self) -> Result<Option<Vec<Ply>>, Damaged> {
        if self.start.is_some() || self.boards.is_some() {
            return Ok(None);
        }
        let mut plies = Vec::with_capacity(self.moves.len() / UCI_LENGTH);
        for ply in self.each_ply() {
            plies.push(ply?);
        }
        Ok(Some(plies))
    }

    pub fn first_number(&self) -> Result<MoveNumber, Damaged> {
        match self.start {
            None => Ok(MoveNumber::FIRST),
            Some(_) => Ok(MoveNumber::of(&self.start_position()?)),
        }
    }

    /// In SAN, a move that the game played from a board.
    pub fn san_of(&self, board: Board, ply: Ply) -> Result<Option<String>, Damaged> {
        let mut fits = Vec::new();
        self.replay(|turn| fits.push(turn.board == board && turn.next == Some(ply)))?;
        let Some(index) = fits.iter().position(|&fits| fits) else {
            return Ok(None);
        };
        let sans = self.sans(index + 1)?;
        Ok(sans.and_then(|mut sans| sans.pop()))
    }

    fn first_turn(&self) -> Result<Turn, Damaged> {
        let Some(fen) = &self.start else {
            return Ok(Turn::new(Board::INITIAL, Color::White));
        };
        let board_query: BoardQuery = fen.parse().map_err(|_| Damaged)?;
        let mover = board_query.turn.ok_or(Damaged)?;
        let mut turn = Turn::new(board_query.board, mover);
        turn.rights = board_query.rights.unwrap_or(turn.rights);
        Ok(turn)
    }

    fn start_position(&self) -> Result<Chess, Damaged> {
        match &self.start {
            Some(fen) => start_position(fen).ok_or(Damaged),
            None => Ok(Chess::default()),
        }
    }

    pub fn each_ply(&self) -> impl Iterator<Item = Result<Ply, Damaged>> {
        UciPlies(self.moves.as_bytes())
    }
}

/// What is left to read of some moves.
struct UciPlies<'a>(&'a [u8]);

impl Iterator for UciPlies<'_> {
    type Item = Result<Ply, Damaged>;

    /// Moves have one of two lengths, so there is no need to search for the spaces.
    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let (ply, rest) = match self.0 {
            [] => return None,
            [_, _, _, _, b' ', rest @ ..] => (Ply::from_uci(&self.0[..UCI_LENGTH]), rest),
            [_, _, _, _, _promotion, _, rest @ ..] => (Ply::from_uci(&self.0[..=UCI_LENGTH]), rest),
            last => (Ply::from_uci(last), &[][..]),
        };
        self.0 = rest;
        Some(ply.ok_or(Damaged))
    }
}

/// The legal moves that lead from the usual start through each board in turn.
fn plies_through(boards: &[Board]) -> Option<Vec<Ply>> {
    let mut position = Chess::default();
    let mut previous = Board::INITIAL;
    let mut plies = Vec::with_capacity(boards.len());
    for &board in boards {
        let found = move_between(&position, previous, board)?;
        position.play_unchecked(found);
        plies.push(Ply::from_move(found));
        previous = board;
    }
    Some(plies)
}

/// `before` is the board of `position`.
fn move_between(position: &Chess, before: Board, after: Board) -> Option<Move> {
    position.legal_moves().into_iter().find(|&legal| {
        let mut tried = before;
        tried.play(Ply::from_move(legal));
        tried == after
    })
}

#[cfg(test)]
mod tests {
    use rand::Rng;
    use rand_pcg::Pcg32;

    use super::*;
    use crate::chess::{Letters, read_moves};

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
            let mut position = start.clone();
            let mut plies = Vec::new();
            let mut expected = vec![start.board().to_string()];
            let mut rights = vec![Rights::of(&start)];
            while plies.len() < 150 && !position.is_game_over() {
                let legal = position.legal_moves();
                let chosen = legal[random.next_u32() as usize % legal.len()];
                position.play_unchecked(chosen);
                plies.push(Ply::from_move(chosen));
                rights.push(Rights::of(&position));
                expected.push(position.board().to_string());
            }
            let mainline = Mainline::from_plies(&start, &plies);
            let mut boards = Vec::new();
            mainline
                .replay(|turn| {
                    assert_eq!(turn.score, turn.board.score());
                    assert_eq!(turn.board_query().rights, Some(rights[boards.len()]));
                    boards.push(turn.board);
                })
                .unwrap();
            assert_eq!(
                boards.iter().map(Board::placement).collect::<Vec<_>>(),
                expected
            );
            assert_eq!(
                read_moves(&start, &mainline.sans(usize::MAX).unwrap().unwrap()),
                Ok((plies, Letters::English))
            );
            assert!(mainline.start.is_some() || Mainline::from_boards(&boards[1..]) == mainline);
        }
    }
}
