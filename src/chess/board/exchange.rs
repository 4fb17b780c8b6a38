//! What a move takes off the board and puts on it.

use super::{BLACK_PAWN, EMPTY, WHITE_PAWN, symbol_of, value_of};

/// A set of codes, with a bit for each.
pub(super) const PAWNS: u16 = 1 << WHITE_PAWN | 1 << BLACK_PAWN;

/// The codes that a move took off the board and put on it.
#[derive(Clone, Copy)]
pub struct Exchange {
    pub moved: u8,
    /// Other than `moved` only in a promotion.
    pub placed: u8,
    pub taken: u8,
}

impl Exchange {
    pub const NONE: Exchange = Exchange {
        moved: EMPTY,
        placed: EMPTY,
        taken: EMPTY,
    };

    pub fn is_capture(self) -> bool {
        self.taken != EMPTY
    }

    pub fn involves_a_pawn(self) -> bool {
        (PAWNS >> self.moved | PAWNS >> self.taken) & 1 != 0
    }

    pub fn change_in_score(self) -> i32 {
        value_of(self.placed) - value_of(self.moved) - value_of(self.taken)
    }
}

/// The code of a pawn on the same side as a piece.
pub(super) const fn pawn_beside(code: u8) -> u8 {
    if symbol_of(code).is_ascii_uppercase() {
        WHITE_PAWN
    } else {
        BLACK_PAWN
    }
}
