//! Finding certain pieces, pawns or a whole board in a game, by replaying it.

use shakmaty::Color;

use super::board::Board;
use super::material::{Material, MaterialPattern};
use super::play::{Damaged, Play, Turn};
use super::ply::Ply;
use super::rights::Rights;
use super::signature::{HomePawns, Signature};

#[derive(Clone, Debug)]
pub enum BoardSearch {
    /// Any one of these.
    Material(Vec<MaterialPattern>),
    /// Its board has nothing else on it.
    Pawns(Target),
}

/// A board, with what a game must do to reach it.
#[derive(Clone, Debug)]
pub struct Target {
    board: Board,
    most: Material,
    home: HomePawns,
}

impl Target {
    pub fn new(board: Board) -> Target {
        Target {
            board,
            most: Material::of(&board),
            home: HomePawns::of(&board),
        }
    }

    pub fn may_be_reached(&self, signature: &Signature) -> bool {
        signature.fewest.is_within(&self.most) && signature.passes_through(self.home)
    }

    /// Each time that legal moves from the usual start stand on the board.
    pub fn each_visit(&self, mut plies: impl Iterator<Item = Ply>, mut visit: impl FnMut(Turn)) {
        let pieces = self.board.pieces();
        let mut board = Board::INITIAL;
        let mut rights = Rights::apparent(&board);
        let mut mover = Color::White;
        loop {
            let next = plies.next();
            if board == self.board {
                visit(Turn {
                    board,
                    score: board.score(),
                    mover,
                    rights,
                    next,
                });
            }
            let Some(ply) = next.filter(|&ply| !self.home.are_disturbed_by(ply)) else {
                return;
            };
            rights = rights.after(&board, ply);
            mover = !mover;
            if board.play(ply).changes_material() && board.pieces() < pieces {
                return;
            }
        }
    }

    fn are_pawns_reached(&self, plies: impl Iterator<Item = Ply>) -> bool {
        let mut board = Board::INITIAL;
        for ply in plies {
            if board.pawns() == self.board || self.home.are_disturbed_by(ply) {
                break;
            }
            board.play(ply);
        }
        board.pawns() == self.board
    }
}

impl BoardSearch {
    pub fn pawns_of(board: &Board) -> BoardSearch {
        BoardSearch::Pawns(Target {
            most: Material::any_with_pawns_of(board),
            ..Target::new(board.pawns())
        })
    }

    pub fn may_be_met(&self, signature: &Signature) -> bool {
        match self {
            BoardSearch::Material(patterns) => patterns
                .iter()
                .any(|pattern| signature.fewest.is_within(&pattern.most)),
            BoardSearch::Pawns(target) => target.may_be_reached(signature),
        }
    }

    /// For any game, by looking at every board.
    pub fn is_met_in(&self, play: &Play) -> Result<bool, Damaged> {
        let mut is_met = false;
        play.replay(|turn| {
            is_met |= match self {
                BoardSearch::Material(patterns) => any_fits(patterns, &Material::of(&turn.board)),
                BoardSearch::Pawns(target) => turn.board.pawns() == target.board,
            };
        })?;
        Ok(is_met)
    }

    /// The same, much faster, for legal moves from the usual start.
    pub fn is_met_by(&self, plies: impl Iterator<Item = Ply>) -> bool {
        match self {
            BoardSearch::Material(patterns) => has_material(patterns, plies),
            BoardSearch::Pawns(target) => target.are_pawns_reached(plies),
        }
    }
}

fn any_fits(patterns: &[MaterialPattern], material: &Material) -> bool {
    patterns.iter().any(|pattern| pattern.fits(material))
}

fn has_material(patterns: &[MaterialPattern], plies: impl Iterator<Item = Ply>) -> bool {
    let mut board = Board::INITIAL;
    let mut material = Material::INITIAL;
    let exchanges = plies.map(|ply| board.play(ply));
    let mut changes = exchanges.filter(|exchange| exchange.changes_material());
    any_fits(patterns, &material)
        || changes.any(|exchange| {
            material.apply(exchange);
            any_fits(patterns, &material)
        })
}
