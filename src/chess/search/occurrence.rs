use shakmaty::Color;

use crate::chess::board::Board;
use crate::chess::board::ply::Ply;
use crate::chess::board::rights::Rights;
use crate::chess::game::outcome::Outcome;
use crate::chess::game::replay::Turn;

const GAME_SHIFT: u32 = 24;
const NEXT_SHIFT: u32 = 8;
const APPARENT_RIGHTS: u64 = 0b1000;
const BLACK_TO_MOVE: u64 = 0b100;
const OUTCOME_MASK: u64 = 0b11;
/// In place of the next move, on a game's last board.
const GAME_OVER: u16 = u16::MAX;

/// A game passing through a board, with all that the explorer needs to know of it. Visits sort by game.
///
/// From the top: 32 bits of game id, 16 of next move, 4 unused, 1 for apparent rights,
/// 1 for Black to move and 2 of outcome.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Occurrence(u64);

impl Occurrence {
    pub const BYTES: usize = 7;

    #[inline(always)]
    pub fn new(game: u32, outcome: Outcome, turn: &Turn) -> Occurrence {
        let next = turn.next.map_or(GAME_OVER, Ply::bits);
        let mut bits = u64::from(game) << GAME_SHIFT;
        bits |= u64::from(next) << NEXT_SHIFT;
        bits |= turn.mover.fold_wb(0, BLACK_TO_MOVE);
        bits |= u64::from(outcome.code());
        if turn.rights == Rights::apparent(&turn.board) {
            bits |= APPARENT_RIGHTS;
        }
        Occurrence(bits)
    }

    pub fn from_bytes(bytes: &[u8; Self::BYTES]) -> Occurrence {
        let mut whole = [0; 8];
        whole[1..].copy_from_slice(bytes);
        Occurrence(u64::from_be_bytes(whole))
    }

    pub fn bytes(self) -> [u8; Self::BYTES] {
        let [_, bytes @ ..] = self.0.to_be_bytes();
        bytes
    }

    pub fn game(self) -> u32 {
        (self.0 >> GAME_SHIFT) as u32
    }

    pub fn next(self) -> Option<Ply> {
        match self.next_bits() {
            GAME_OVER => None,
            bits => Some(Ply::from_bits(bits)),
        }
    }

    pub fn next_bits(self) -> u16 {
        (self.0 >> NEXT_SHIFT) as u16
    }

    /// Whether the game is known to have had the rights that the board suggests. Format 2 never says so.
    pub fn has_apparent_rights(self) -> bool {
        self.0 & APPARENT_RIGHTS != 0
    }

    /// Whether both are one game making one move.
    pub fn repeats(self, other: Occurrence) -> bool {
        self.0 | APPARENT_RIGHTS == other.0 | APPARENT_RIGHTS
    }

    pub fn mover(self) -> Color {
        Color::from_white(self.0 & BLACK_TO_MOVE == 0)
    }

    pub fn outcome(self) -> Outcome {
        Outcome::from_code((self.0 & OUTCOME_MASK) as u8)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct IndexEntry {
    pub board: Board,
    pub visit: Occurrence,
}
