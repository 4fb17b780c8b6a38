//! Finding the opening of a position, or of a game.

use std::convert::Infallible;
use std::ops::ControlFlow;
use std::sync::LazyLock;

use foldhash::HashMap;
use shakmaty::{Chess, Color};

use super::{Opening, OpeningId, is_moves, table_rows};
use crate::chess::board::Board;
use crate::chess::board::ply::Ply;
use crate::chess::game::mainline::{Damaged, Mainline};
use crate::chess::game::replay::Turn;
use crate::chess::notation::read_moves;

static POSITIONS: LazyLock<Positions> = LazyLock::new(Positions::read);

struct Positions {
    named: HashMap<(Board, Color), OpeningId>,
    /// Pieces never come back, and neither do pawns to their first squares. A game that has fewer
    /// of either than every named position can't reach another.
    fewest_pieces: u32,
    fewest_unmoved_pawns: u32,
}

impl Positions {
    fn read() -> Positions {
        let lines = table_lines().filter_map(|(id, moves)| Some((position_after(moves)?, id)));
        let lines: Vec<_> = lines.collect();
        let boards = lines.iter().map(|((board, _), _)| board);
        Positions {
            fewest_pieces: boards.clone().map(Board::pieces).min().unwrap_or(0),
            fewest_unmoved_pawns: boards.map(Board::unmoved_pawns).min().unwrap_or(0),
            named: lines.into_iter().collect(),
        }
    }

    fn at(&self, board: Board, mover: Color) -> Option<OpeningId> {
        self.named.get(&(board, mover)).copied()
    }

    fn are_all_behind(&self, board: &Board) -> bool {
        board.unmoved_pawns() < self.fewest_unmoved_pawns || board.pieces() < self.fewest_pieces
    }
}

/// Each line of moves, with the heading above it.
fn table_lines() -> impl Iterator<Item = (OpeningId, &'static str)> {
    let mut headings = 0;
    table_rows().filter_map(move |row| {
        headings += u16::from(!is_moves(row));
        is_moves(row).then(|| (OpeningId(headings - 1), row))
    })
}

fn position_after(moves: &'static str) -> Option<(Board, Color)> {
    let unnumbered = |word: &'static str| {
        word.trim_start_matches(|mark: char| mark.is_ascii_digit() || mark == '.')
    };
    let sans: Vec<&str> = moves.split_ascii_whitespace().map(unnumbered).collect();
    let (plies, _) = read_moves(&Chess::default(), &sans).ok()?;
    let ControlFlow::Continue(last) = Turn::INITIAL.replay(plies.into_iter(), |_| {
        ControlFlow::<Infallible>::Continue(())
    });
    Some((last.board, last.mover))
}

impl Opening {
    /// The name of this very position, if it has one.
    pub fn at(board: Board, mover: Color) -> Option<&'static Opening> {
        POSITIONS.at(board, mover)?.opening()
    }

    /// The last named position that some moves from the usual start go through.
    pub fn after(plies: &[Ply]) -> Option<&'static Opening> {
        let positions = &*POSITIONS;
        let mut last = None;
        let _ = Turn::INITIAL.replay(plies.iter().copied(), |turn| {
            if positions.are_all_behind(&turn.board) {
                return ControlFlow::Break(());
            }
            last = positions.at(turn.board, turn.mover).or(last);
            ControlFlow::Continue(())
        });
        last?.opening()
    }

    /// The last named position of any game, wherever it starts.
    pub fn reached_by(mainline: &Mainline) -> Result<Option<&'static Opening>, Damaged> {
        let mut last = None;
        mainline.replay(|turn| last = Opening::at(turn.board, turn.mover).or(last))?;
        Ok(last)
    }
}

#[cfg(test)]
mod tests {
    use xxhash_rust::xxh3::Xxh3;

    use super::super::OPENINGS;
    use super::*;

    #[test]
    fn every_line_is_legal_and_no_position_has_two_names() {
        let mut seen = HashMap::default();
        let mut has_line = vec![false; OPENINGS.len()];
        for (id, moves) in table_lines() {
            let position = position_after(moves).expect(moves);
            assert_eq!(seen.insert(position, moves), None, "{moves}");
            has_line[usize::from(id.0)] = true;
        }
        assert!(has_line.iter().all(|&has_line| has_line));
    }

    #[test]
    fn the_places_that_databases_hold_have_not_moved() {
        let mut hasher = Xxh3::new();
        for (id, moves) in table_lines() {
            hasher.update(&id.0.to_le_bytes());
            hasher.update(moves.as_bytes());
        }
        let remedy = "have a migration set games_edited, and then update this number";
        assert_eq!(hasher.digest(), 16_333_496_730_566_989_985, "{remedy}");
    }
}
