//! Finding certain pieces, pawns or a whole board in a game, by replaying it.

pub mod board_query;
pub mod digest;
pub mod filter;
pub mod group;
pub mod occurrence;
pub mod signature;
pub mod tag_filter;
pub mod trace;

use std::ops::ControlFlow;

use zerocopy::little_endian::U16;

use super::board::Board;
use super::board::material::{Material, MaterialPattern};
use super::game::mainline::{Damaged, Mainline};
use super::game::replay::{Turn, replay_down_to};
use signature::{HomePawns, Signature};
use trace::{PackedTrace, unmarked};

#[derive(Clone, Debug)]
pub enum BoardSearch {
    /// Any one of these.
    Material(Vec<MaterialPattern>),
    /// The target's board has nothing but pawns on it.
    Pawns(Target),
    Board(Target),
    /// Every board with so many pieces or more.
    AtLeast(u32),
}

/// A board, with what a game must do to reach it.
#[derive(Clone, Debug)]
pub struct Target {
    board: Board,
    material: MaterialPattern,
    home: HomePawns,
}

impl Target {
    fn new(board: Board) -> Target {
        Target {
            board,
            material: MaterialPattern::of(&board),
            home: HomePawns::of(&board),
        }
    }

    /// Replays a game until `judge` gives a verdict, or one of the target's home pawns goes.
    fn is_reached(&self, plies: &[U16], mut judge: impl FnMut(&Turn) -> Option<bool>) -> bool {
        let ending = Turn::INITIAL.replay(unmarked(plies), |turn| match (judge(turn), turn.next) {
            (Some(verdict), _) => ControlFlow::Break(verdict),
            (_, Some(ply)) if self.home.are_disturbed_by(ply) => ControlFlow::Break(false),
            _ => ControlFlow::Continue(()),
        });
        ending.break_value() == Some(true)
    }

    fn are_pawns_reached(&self, plies: &[U16]) -> bool {
        let is_it = |board: &Board| board.pawns() == self.board;
        is_it(&Board::INITIAL)
            || self.is_reached(plies, |turn| {
                (turn.reached_by.involves_a_pawn() && is_it(&turn.board)).then_some(true)
            })
    }

    fn is_board_reached(&self, plies: &[U16]) -> bool {
        let mut captures_to_go =
            i64::from(Board::INITIAL.pieces()) - i64::from(self.board.pieces());
        self.is_reached(plies, |turn| {
            captures_to_go -= i64::from(turn.reached_by.is_capture());
            match captures_to_go {
                ..0 => Some(false),
                0 => (turn.board == self.board).then_some(true),
                _ => None,
            }
        })
    }
}

impl BoardSearch {
    pub fn exactly(board: Board) -> BoardSearch {
        BoardSearch::Board(Target::new(board))
    }

    pub fn pawns_of(board: &Board) -> BoardSearch {
        BoardSearch::Pawns(Target {
            material: MaterialPattern::with_pawns_of(board),
            ..Target::new(board.pawns())
        })
    }

    /// Material needs only a game's captures and promotions.
    pub fn needs_plies(&self) -> bool {
        !matches!(self, BoardSearch::Material(_))
    }

    /// Whether a game's signature, captures and promotions leave it a chance to fit.
    pub fn may_be_met(&self, signature: &Signature, changes: &[u8]) -> bool {
        let is_low_enough = |pattern: &MaterialPattern| signature.fewest.is_within(&pattern.most);
        match self {
            BoardSearch::Material(patterns) => patterns.iter().any(is_low_enough),
            BoardSearch::Pawns(target) | BoardSearch::Board(target) => {
                is_low_enough(&target.material)
                    && signature.passes_through(target.home)
                    && has_material(&[target.material], changes)
            }
            BoardSearch::AtLeast(_) => true,
        }
    }

    /// Whether some board of a game fits. `mainline` is called if the trace is not enough.
    pub fn is_met<E: From<Damaged>>(
        &self,
        trace: Option<PackedTrace>,
        mainline: impl FnOnce() -> Result<Mainline, E>,
    ) -> Result<bool, E> {
        if let Some(is_met) = trace.and_then(|trace| self.is_met_by(trace)) {
            return Ok(is_met);
        }
        let mut is_met = false;
        self.each_fit(trace, mainline, |_| is_met = true)?;
        Ok(is_met)
    }

    /// Visits each board of a game that fits.
    pub fn each_fit<E: From<Damaged>>(
        &self,
        trace: Option<PackedTrace>,
        mainline: impl FnOnce() -> Result<Mainline, E>,
        mut visit: impl FnMut(&Turn),
    ) -> Result<(), E> {
        let mut offer = |turn: &Turn| {
            if self.fits(&turn.board) {
                visit(turn);
            }
        };
        match trace.and_then(|trace| Some((self.is_met_by(trace)?, trace.plies?))) {
            Some((true, plies)) => replay_down_to(self.fewest_pieces(), unmarked(plies), offer),
            Some((false, _)) => {}
            None => drop(mainline()?.replay(|turn| offer(&turn))?),
        }
        Ok(())
    }

    /// `None` if it needs the plies, and they have not been read.
    fn is_met_by(&self, trace: PackedTrace) -> Option<bool> {
        Some(match self {
            BoardSearch::Material(patterns) => has_material(patterns, trace.changes),
            BoardSearch::Pawns(target) => target.are_pawns_reached(trace.plies?),
            BoardSearch::Board(target) => target.is_board_reached(trace.plies?),
            &BoardSearch::AtLeast(pieces) => pieces <= Board::INITIAL.pieces(),
        })
    }

    fn fewest_pieces(&self) -> u32 {
        match self {
            BoardSearch::Board(target) => target.board.pieces(),
            &BoardSearch::AtLeast(pieces) => pieces,
            _ => 0,
        }
    }

    fn fits(&self, board: &Board) -> bool {
        match self {
            BoardSearch::Material(patterns) => any_fits(patterns, &Material::of(board)),
            BoardSearch::Pawns(target) => board.pawns() == target.board,
            BoardSearch::Board(target) => *board == target.board,
            &BoardSearch::AtLeast(pieces) => pieces == 0 || board.pieces() >= pieces,
        }
    }
}

fn any_fits(patterns: &[MaterialPattern], material: &Material) -> bool {
    patterns.iter().any(|pattern| pattern.fits(material))
}

fn has_material(patterns: &[MaterialPattern], changes: &[u8]) -> bool {
    let mut material = Material::INITIAL;
    any_fits(patterns, &material)
        || changes.iter().any(|&change| {
            material.apply(change);
            any_fits(patterns, &material)
        })
}
