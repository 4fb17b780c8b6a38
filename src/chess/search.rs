//! Finding certain pieces, pawns or a whole board in a game, by replaying it.

use super::board::Board;
use super::material::{Material, MaterialPattern};
use super::play::{Damaged, Play, Turn};
use super::ply::Ply;
use super::signature::{HomePawns, Signature};
use super::survey::replay_down_to;

#[derive(Clone, Debug)]
pub enum BoardSearch {
    /// Any one of these.
    Material(Vec<MaterialPattern>),
    /// Its board has nothing else on it.
    Pawns(Target),
    Board(Target),
}

/// A board, with what a game must do to reach it.
#[derive(Clone, Debug)]
pub struct Target {
    board: Board,
    most: Material,
    home: HomePawns,
}

/// A game's [`Trace`](super::Trace), as far as it has been read from where it is stored.
#[derive(Clone, Copy)]
pub struct PackedTrace<'a> {
    pub changes: &'a [u8],
    /// Little-endian.
    pub plies: Option<&'a [[u8; 2]]>,
}

impl Target {
    fn new(board: Board) -> Target {
        Target {
            board,
            most: Material::of(&board),
            home: HomePawns::of(&board),
        }
    }
}

impl BoardSearch {
    pub fn exactly(board: Board) -> BoardSearch {
        BoardSearch::Board(Target::new(board))
    }

    pub fn pawns_of(board: &Board) -> BoardSearch {
        BoardSearch::Pawns(Target {
            most: Material::any_with_pawns_of(board),
            ..Target::new(board.pawns())
        })
    }

    /// Material needs only a game's captures and promotions.
    pub fn needs_plies(&self) -> bool {
        !matches!(self, BoardSearch::Material(_))
    }

    pub fn may_be_met(&self, signature: &Signature) -> bool {
        match self {
            BoardSearch::Material(patterns) => patterns
                .iter()
                .any(|pattern| signature.fewest.is_within(&pattern.most)),
            BoardSearch::Pawns(target) | BoardSearch::Board(target) => {
                signature.fewest.is_within(&target.most) && signature.passes_through(target.home)
            }
        }
    }

    /// Whether some board of a game fits. `play` is called if the trace is not enough.
    pub fn is_met<E: From<Damaged>>(
        &self,
        trace: Option<PackedTrace>,
        play: impl FnOnce() -> Result<Play, E>,
    ) -> Result<bool, E> {
        if let (BoardSearch::Material(patterns), Some(trace)) = (self, trace) {
            return Ok(has_material(patterns, trace.changes));
        }
        let mut is_met = false;
        self.each_fit(trace, play, |_| is_met = true)?;
        Ok(is_met)
    }

    /// Visits each board of a game that fits.
    pub fn each_fit<E: From<Damaged>>(
        &self,
        trace: Option<PackedTrace>,
        play: impl FnOnce() -> Result<Play, E>,
        mut visit: impl FnMut(&Turn),
    ) -> Result<(), E> {
        let mut offer = |turn: &Turn| {
            if self.fits(&turn.board) {
                visit(turn);
            }
        };
        let (BoardSearch::Pawns(target) | BoardSearch::Board(target), Some(plies)) =
            (self, trace.and_then(|trace| trace.plies))
        else {
            play()?.replay(|turn| offer(&turn))?;
            return Ok(());
        };
        let mut plies = plies
            .iter()
            .map(|&bytes| Ply::from_bits(u16::from_le_bytes(bytes)));
        // The move that puts the target out of reach is still made, as the last board's next.
        let mut is_in_reach = true;
        let while_in_reach = std::iter::from_fn(|| {
            let ply = plies.next().filter(|_| is_in_reach)?;
            is_in_reach = !target.home.are_disturbed_by(ply);
            Some(ply)
        });
        replay_down_to(target.board.pieces(), while_in_reach, offer);
        Ok(())
    }

    fn fits(&self, board: &Board) -> bool {
        match self {
            BoardSearch::Material(patterns) => any_fits(patterns, &Material::of(board)),
            BoardSearch::Pawns(target) => board.pawns() == target.board,
            BoardSearch::Board(target) => *board == target.board,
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
