use std::fmt;

use shakmaty::{Chess, Color, Position};

/// Where a ply stands on a score sheet. It shows as `12.` or `12...`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveNumber {
    pub number: u64,
    pub mover: Color,
}

impl MoveNumber {
    pub const FIRST: MoveNumber = MoveNumber {
        number: 1,
        mover: Color::White,
    };

    /// The number of the ply that is to be made.
    pub fn of(position: &Chess) -> MoveNumber {
        MoveNumber {
            number: position.fullmoves().get().into(),
            mover: position.turn(),
        }
    }

    pub fn next(self) -> MoveNumber {
        self.after(1)
    }

    pub fn after(self, plies: usize) -> MoveNumber {
        let from_white = plies as u64 + u64::from(self.mover.is_black());
        MoveNumber {
            number: self.number + from_white / 2,
            mover: Color::from_white(from_white.is_multiple_of(2)),
        }
    }

    /// How many rows of a score sheet some plies take, starting with this one.
    pub fn rows(self, plies: usize) -> usize {
        let is_first_row_half_empty = plies > 0 && self.mover.is_black();
        (plies + usize::from(is_first_row_half_empty)).div_ceil(2)
    }
}

impl Default for MoveNumber {
    fn default() -> MoveNumber {
        MoveNumber::FIRST
    }
}

impl fmt::Display for MoveNumber {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.number, self.mover.fold_wb(".", "..."))
    }
}
