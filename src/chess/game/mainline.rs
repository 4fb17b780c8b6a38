use std::convert::Infallible;
use std::ops::ControlFlow;

use shakmaty::fen::Fen;
use shakmaty::{Chess, EnPassantMode, Move, Position};

use super::replay::Turn;
use crate::chess::board::Board;
use crate::chess::board::mailbox::Mailbox;
use crate::chess::board::ply::Ply;
use crate::chess::board::position::{is_checkmate, start_position};
use crate::chess::notation::line::Line;
use crate::chess::notation::move_number::MoveNumber;
use crate::chess::search::board_query::BoardQuery;
use crate::text::count_byte;

/// Two squares, as in `e2e4`. A promotion adds a letter.
const UCI_LENGTH: usize = 4;

/// What happened on the board in a game, in the form that is stored.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Mainline {
    /// A FEN, unless the game starts as usual.
    pub start: Option<String>,
    /// The plies in UCI notation, between spaces.
    pub moves: String,
    /// Instead of `moves` where the boards follow no legal moves: those after the start, between spaces.
    pub boards: Option<String>,
}

/// A stored game that can't be replayed, which only an edit by hand can cause.
#[derive(Debug, thiserror::Error)]
#[error(
    "una partida de la tabla games tiene jugadas ilegibles; corríjala, o vuelva a importar su fichero"
)]
pub struct Damaged;

impl Mainline {
    pub fn from_plies(start: &Chess, plies: &[Ply]) -> Mainline {
        let mut moves = Vec::with_capacity((plies.len() + 1) * (UCI_LENGTH + 1));
        for stretch in plies.split_inclusive(|ply| !ply.is_two_squares()) {
            // Moves of one length are written in a tight loop.
            let (last, plain) = stretch.split_last().unwrap_or((&Ply::NULL, &[]));
            let start = moves.len();
            moves.resize(start + plain.len() * (UCI_LENGTH + 1), b' ');
            let (words, _) = moves[start..].as_chunks_mut::<{ UCI_LENGTH + 1 }>();
            for ([squares @ .., _], ply) in words.iter_mut().zip(plain) {
                *squares = ply.squares();
            }
            last.write_uci(&mut moves);
            moves.push(b' ');
        }
        moves.pop();
        let mut fen = None;
        if *start != Chess::default() {
            fen = Some(Fen::from_position(start, EnPassantMode::Legal).to_string());
        }
        Mainline {
            start: fen,
            // UCI notation is all ASCII.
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
        count_byte(steps.as_bytes(), b' ') + 1
    }

    /// The first two moves of each side, if the game starts as usual and has them.
    pub fn opening(&self) -> Option<&str> {
        if self.start.is_some() {
            return None;
        }
        self.moves.get(.."e2e4 e7e5 g1f3 b8c6".len())
    }

    /// Whether it is legal moves from the usual start.
    pub fn is_usual(&self) -> bool {
        self.start.is_none() && self.boards.is_none()
    }

    /// Visits every board, the start included, and returns the last.
    #[inline(always)]
    pub fn replay(&self, mut visit: impl FnMut(Turn)) -> Result<Turn, Damaged> {
        let plies: &[Ply] = &self.parse_moves()?;
        let mut start = self.first_turn()?;
        let mut boards = self.boards.iter().flat_map(|boards| boards.split(' '));
        // Each stored board is a start with no moves. Called from one place, `visit` is inlined.
        loop {
            let following = boards.next();
            let step = following.map(|_| Ply::UNKNOWN);
            let plies = if step.is_some() { &[] } else { plies };
            let ControlFlow::Continue(last) = start.replay(plies.iter().copied(), |&turn| {
                let next = turn.next.or(step);
                visit(Turn { next, ..turn });
                ControlFlow::<Infallible>::Continue(())
            });
            let Some(symbols) = following else {
                return Ok(last);
            };
            let board = Board::from_symbols(symbols.as_bytes()).ok_or(Damaged)?;
            start = Turn::new(board, !start.mover);
        }
    }

    pub fn ends_in_mate(&self) -> Result<bool, Damaged> {
        let mut last_ply = None;
        let last = self.replay(|turn| {
            last_ply = turn.next.filter(|&ply| ply != Ply::UNKNOWN).or(last_ply);
        })?;
        let passed = last_ply.and_then(Ply::square_between);
        Ok(is_checkmate(&last.board, last.mover, passed))
    }

    /// The first moves in SAN, or `None` if the boards follow no legal moves.
    pub fn sans(&self, count: usize) -> Result<Option<Vec<String>>, Damaged> {
        if self.boards.is_some() {
            return Ok(None);
        }
        let mut line = self.start_line()?;
        let plies = self.parse_moves()?.into_iter().take(count);
        let sans: Option<_> = plies.map(|ply| line.play(ply)).collect();
        sans.ok_or(Damaged).map(Some)
    }

    /// The game up to a ply, counted from 1, and that ply in SAN.
    pub fn line_before(&self, ply: usize) -> Result<(Line, String), Damaged> {
        self.lines_before([ply])?.pop().ok_or(Damaged)
    }

    /// The same for several plies, which must ascend, in one pass over the game.
    pub fn lines_before(
        &self,
        plies: impl IntoIterator<Item = usize>,
    ) -> Result<Vec<(Line, String)>, Damaged> {
        let mut line = self.start_line()?;
        let mut unplayed = (1..).zip(self.parse_moves()?);
        let mut play_to = |wanted| loop {
            let (place, ply) = unplayed.next()?;
            let san = line.play(ply)?;
            if place == wanted {
                return Some((line.branch()?, san));
            }
        };
        let found = plies.into_iter().map(|ply| play_to(ply).ok_or(Damaged));
        found.collect()
    }

    pub fn start_line(&self) -> Result<Line, Damaged> {
        self.start_position().map(Line::new)
    }

    /// Its moves as a player counts them: one of each side makes one.
    pub fn score_sheet_rows(&self) -> Result<usize, Damaged> {
        Ok(self.first_number()?.rows(self.plies()))
    }

    pub fn first_number(&self) -> Result<MoveNumber, Damaged> {
        match self.start {
            None => Ok(MoveNumber::FIRST),
            Some(_) => Ok(MoveNumber::of(&self.start_position()?)),
        }
    }

    /// The SAN of a move that the game played from a board.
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
            return Ok(Turn::INITIAL);
        };
        let board_query: BoardQuery = fen.parse().map_err(|_| Damaged)?;
        let mover = board_query.turn.ok_or(Damaged)?;
        let mut turn = Turn::new(board_query.board, mover);
        turn.rights = board_query.rights.unwrap_or(turn.rights);
        Ok(turn)
    }

    pub(in crate::chess) fn start_position(&self) -> Result<Chess, Damaged> {
        match &self.start {
            Some(fen) => start_position(fen).ok_or(Damaged),
            None => Ok(Chess::default()),
        }
    }

    pub(in crate::chess) fn parse_moves(&self) -> Result<Vec<Ply>, Damaged> {
        let mut plies = Vec::with_capacity(self.most_plies());
        self.each_ply(|ply| plies.push(ply))?;
        Ok(plies)
    }

    /// A bound that needs no counting.
    pub(in crate::chess) fn most_plies(&self) -> usize {
        self.moves.len().div_ceil(UCI_LENGTH + 1)
    }

    #[inline(always)]
    pub(in crate::chess) fn each_ply(&self, mut visit: impl FnMut(Ply)) -> Result<(), Damaged> {
        let mut unread = self.moves.as_bytes();
        while !unread.is_empty() {
            // Nearly every move is two squares, and a space follows it.
            let plain = match unread.split_first_chunk::<{ UCI_LENGTH + 1 }>() {
                Some((&[squares @ .., b' '], rest)) => Ply::from_squares(squares).zip(Some(rest)),
                _ => None,
            };
            let ply;
            (ply, unread) = plain.or_else(|| first_ply(unread)).ok_or(Damaged)?;
            visit(ply);
        }
        Ok(())
    }
}

/// The first of some moves in UCI notation, and the rest.
#[cold]
fn first_ply(moves: &[u8]) -> Option<(Ply, &[u8])> {
    let (word, rest) = match moves {
        [_, _, _, _, b' ', rest @ ..] => (&moves[..UCI_LENGTH], rest),
        [_, _, _, _, _, _, rest @ ..] => (&moves[..=UCI_LENGTH], rest),
        last => (last, &[][..]),
    };
    Some((Ply::from_uci(word)?, rest))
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
    let mailbox = Mailbox::of(&before);
    position.legal_moves().into_iter().find(|&legal| {
        let (mut mailbox, mut tried) = (mailbox, before);
        mailbox.play_on(&mut tried, Ply::from_move(legal));
        tried == after
    })
}

#[cfg(test)]
mod tests {
    use rand::Rng;
    use rand_pcg::Pcg32;

    use super::*;
    use crate::chess::board::rights::Rights;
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
