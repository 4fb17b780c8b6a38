use shakmaty::Color;

use super::board::Board;
use super::game::Outcome;
use super::play::Turn;
use super::ply::Ply;

/// A game passing through a board, with all that the explorer needs to know of it. Visits sort by game.
///
/// From the top: 32 bits of game id, 16 of next move, 5 unused, 1 for Black to move and 2 of outcome.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Visit(u64);

impl Visit {
    pub const BYTES: usize = 7;
    const GAME_OVER: u16 = u16::MAX;

    pub(super) fn new(game: u32, outcome: Outcome, turn: &Turn) -> Visit {
        let next = turn.next.map_or(Self::GAME_OVER, |ply| ply.0);
        Visit(
            u64::from(game) << 24
                | u64::from(next) << 8
                | turn.mover.fold_wb(0, 4)
                | outcome as u64,
        )
    }

    pub fn from_bytes(bytes: &[u8; Self::BYTES]) -> Visit {
        let mut whole = [0; 8];
        whole[1..].copy_from_slice(bytes);
        Visit(u64::from_be_bytes(whole))
    }

    pub fn bytes(self) -> [u8; Self::BYTES] {
        let [_, bytes @ ..] = self.0.to_be_bytes();
        bytes
    }

    pub fn game(self) -> u32 {
        (self.0 >> 24) as u32
    }

    pub fn next(self) -> Option<Ply> {
        Some((self.0 >> 8) as u16)
            .filter(|&code| code != Self::GAME_OVER)
            .map(Ply)
    }

    pub fn mover(self) -> Color {
        Color::from_white(self.0 & 4 == 0)
    }

    pub fn outcome(self) -> Outcome {
        Outcome::ALL[(self.0 & 3) as usize]
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Occurrence {
    pub board: Board,
    pub visit: Visit,
}
