//! All that one replay of a game tells the index.

use shakmaty::Color;

use super::signature::Signature;
use crate::chess::board::Board;
use crate::chess::board::material::Material;
use crate::chess::board::ply::Ply;
use crate::chess::board::position::is_checkmate;
use crate::chess::board::rights::Rights;
use crate::chess::game::mainline::{Damaged, Mainline, Turn};

pub struct GameDigest<'a> {
    mainline: &'a Mainline,
    /// Only a game with legal moves from the usual start has one.
    pub trace: Option<Trace>,
    /// In order. There is at least one.
    pub stretches: Vec<Stretch>,
    pub last_board: Board,
    to_move: Color,
    last_ply: Option<Ply>,
}

/// Boards in a row that share a score.
#[derive(Clone, Copy)]
pub struct Stretch {
    pub score: i32,
    pub boards: u32,
}

/// A game in the form that searches go through.
pub struct Trace {
    pub signature: Signature,
    /// Each capture or promotion, as [`Material::apply`] takes it.
    pub changes: Vec<u8>,
    pub plies: Vec<Ply>,
}

impl<'a> GameDigest<'a> {
    pub fn of(mainline: &'a Mainline) -> Result<Self, Damaged> {
        match mainline.usual_plies()? {
            Some(plies) => Ok(GameDigest::of_usual(mainline, plies)),
            None => GameDigest::of_any(mainline),
        }
    }

    /// Nearly all the work is done only when the material changes, which is at one ply in five.
    fn of_usual(mainline: &'a Mainline, plies: Vec<Ply>) -> Self {
        const USUAL_CHANGES: usize = 32;
        let mut board = Board::INITIAL;
        let mut material = Material::INITIAL;
        let mut signature = Signature::departures_of(&plies);
        let mut changes = Vec::with_capacity(USUAL_CHANGES);
        let mut stretches = Vec::with_capacity(USUAL_CHANGES);
        let mut stretch = Stretch::starting(0);
        for &ply in &plies {
            let exchange = board.play(ply);
            if !exchange.changes_material() {
                stretch.boards += 1;
                continue;
            }
            stretches.push(stretch);
            stretch = Stretch::starting(stretch.score + exchange.change_in_score());
            let change = Material::change_of(exchange);
            changes.push(change);
            material.apply(change);
            signature.fewest = signature.fewest.fewer(&material);
        }
        stretches.push(stretch);
        GameDigest {
            mainline,
            stretches,
            last_board: board,
            to_move: Color::from_white(plies.len().is_multiple_of(2)),
            last_ply: plies.last().copied(),
            trace: Some(Trace {
                signature,
                changes,
                plies,
            }),
        }
    }

    fn of_any(mainline: &'a Mainline) -> Result<Self, Damaged> {
        let mut stretches: Vec<Stretch> = Vec::new();
        let mut last_ply = None;
        let last = mainline.replay(|turn| {
            last_ply = turn.next.or(last_ply);
            match stretches.last_mut() {
                Some(stretch) if stretch.score == turn.score => stretch.boards += 1,
                _ => stretches.push(Stretch::starting(turn.score)),
            }
        })?;
        Ok(GameDigest {
            mainline,
            trace: None,
            stretches,
            last_board: last.board,
            to_move: last.mover,
            last_ply,
        })
    }

    pub fn boards(&self) -> u64 {
        let counts = self.stretches.iter().map(|stretch| stretch.boards);
        counts.map(u64::from).sum()
    }

    pub fn ends_in_mate(&self) -> bool {
        is_checkmate(
            &self.last_board,
            self.to_move,
            self.last_ply.and_then(Ply::square_between),
        )
    }

    /// Visits the boards that have so many pieces or more.
    pub fn each_turn(
        &self,
        fewest_pieces: u32,
        mut visit: impl FnMut(&Turn),
    ) -> Result<(), Damaged> {
        if let Some(trace) = &self.trace {
            replay_down_to(fewest_pieces, trace.plies.iter().copied(), visit);
            return Ok(());
        }
        self.mainline.replay(|turn| {
            if turn.board.pieces() >= fewest_pieces {
                visit(&turn);
            }
        })?;
        Ok(())
    }
}

impl Stretch {
    fn starting(score: i32) -> Stretch {
        Stretch { score, boards: 1 }
    }
}

/// Replays legal moves from the usual start, for as long as the board has so many pieces.
pub(super) fn replay_down_to(
    fewest_pieces: u32,
    mut plies: impl Iterator<Item = Ply>,
    mut visit: impl FnMut(&Turn),
) {
    let board = Board::INITIAL;
    let mut turn = Turn {
        board,
        score: 0,
        mover: Color::White,
        rights: Rights::apparent(&board),
        next: None,
    };
    loop {
        turn.next = plies.next();
        visit(&turn);
        let Some(ply) = turn.next else { return };
        turn.rights = turn.rights.after(&turn.board, ply);
        turn.mover = !turn.mover;
        let exchange = turn.board.play(ply);
        if exchange.changes_material() {
            turn.score += exchange.change_in_score();
            if turn.board.pieces() < fewest_pieces {
                return;
            }
        }
    }
}
