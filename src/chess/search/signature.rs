//! What rules a game out of a search without replaying it.

use crate::chess::board::Board;
use crate::chess::board::material::Material;
use crate::chess::board::ply::Ply;

const BITS_PER_PAWN: u32 = 4;
const PAWN_MASK: u64 = (1 << BITS_PER_PAWN) - 1;
/// The pawns' first squares, counted from a8.
const HOME_SQUARES: [usize; 16] = [8, 9, 10, 11, 12, 13, 14, 15, 48, 49, 50, 51, 52, 53, 54, 55];

/// Only a game with legal moves from the usual start has one. Captures and pawn moves can't be undone.
#[derive(Clone, Copy)]
pub struct Signature {
    /// The fewest of each piece that any board of the game has.
    pub fewest: Material,
    /// The pawns in the order that they left home, from the lowest bits up.
    pub departures: u64,
    /// How many pawns left home.
    pub departed: u8,
}

/// The pawns that a board has on their first squares.
#[derive(Clone, Copy, Debug)]
pub(in crate::chess) struct HomePawns {
    /// A bit for the square of each.
    squares: u64,
    /// A bit for each of the sixteen that is not there.
    pub gone: u16,
}

impl HomePawns {
    pub fn of(board: &Board) -> HomePawns {
        let mut home = HomePawns {
            squares: 0,
            gone: 0,
        };
        for (pawn, square) in HOME_SQUARES.into_iter().enumerate() {
            if board.symbol_at(square) == Board::INITIAL.symbol_at(square) {
                home.squares |= 1 << square;
            } else {
                home.gone |= 1 << pawn;
            }
        }
        home
    }

    /// A pawn that leaves home, or is taken there, never comes back.
    pub fn are_disturbed_by(self, ply: Ply) -> bool {
        self.squares & touched_by(ply) != 0
    }
}

/// The pawns that have left home so far, in order.
#[derive(Default)]
pub(super) struct Departures {
    /// Both have a bit for each pawn, as [`Ply::pawn_homes`] does.
    gone: u16,
    vacated: [u16; 2 * Signature::PAWNS as usize],
    count: u8,
}

impl Departures {
    /// Every ply is noted, and the next overwrites one that takes no pawn from its home. That spares a branch.
    #[inline(always)]
    pub fn note(&mut self, ply: Ply) {
        let home = ply.pawn_homes() & !self.gone;
        self.vacated[usize::from(self.count) % self.vacated.len()] = home;
        self.count += u8::from(home != 0);
        self.gone |= home;
    }
}

impl Signature {
    pub const PAWNS: u8 = 16;

    /// `changes` are the game's captures and promotions, as [`Material::apply`] takes them.
    pub(super) fn of(pawns: &Departures, changes: &[u8]) -> Signature {
        let mut signature = Signature {
            fewest: Material::INITIAL,
            departures: 0,
            departed: pawns.count,
        };
        let mut material = Material::INITIAL;
        for &change in changes {
            // Only a promotion makes a count rise.
            if Material::is_promotion(change) {
                signature.fewest = signature.fewest.fewer(&material);
            }
            material.apply(change);
        }
        signature.fewest = signature.fewest.fewer(&material);
        for home in pawns.vacated[..pawns.count.into()].iter().rev() {
            let pawn = u64::from(home.trailing_zeros());
            signature.departures = signature.departures << BITS_PER_PAWN | pawn;
        }
        signature
    }

    /// Whether the game ever had just these pawns at home.
    pub(super) fn passes_through(&self, home: HomePawns) -> bool {
        let count = home.gone.count_ones();
        let is_gone = |place: u32| {
            let pawn = self.departures >> (place * BITS_PER_PAWN) & PAWN_MASK;
            home.gone & 1 << pawn != 0
        };
        count <= self.departed.into() && (0..count).all(is_gone)
    }
}

fn touched_by(ply: Ply) -> u64 {
    1 << ply.from() | 1 << ply.to()
}
