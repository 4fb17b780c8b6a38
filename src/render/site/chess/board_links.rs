//! The addresses of the boards around the one that the explorer shows.

use crate::answers::chess::LegalMove;
use crate::render::site::Address;

/// The boards before this one, where the start was pasted and no line of moves names them.
pub const EARLIER: &str = "antes";
/// The moves that were taken back, for going forward again.
const UNDONE: &str = "sigue";
pub const POSITION: [&str; 3] = ["jugadas", "tablero", EARLIER];

pub struct BoardLinks {
    here: Address,
    /// The moves as they were typed: those that were made, and then those that were taken back.
    line: Vec<String>,
    made: usize,
}

impl BoardLinks {
    pub fn new(address: &Address, moves: Vec<String>) -> BoardLinks {
        let undone = address.get(UNDONE).unwrap_or_default().split_whitespace();
        BoardLinks {
            here: address.without(&["pagina", "jugada", UNDONE]),
            made: moves.len(),
            line: moves.into_iter().chain(undone.map(String::from)).collect(),
        }
    }

    pub fn after(&self, legal: &LegalMove) -> Address {
        if let Some(fen) = self.here.get("tablero") {
            return self.here.with("tablero", &legal.fen).and(EARLIER, fen);
        }
        let mut moves = self.line[..self.made].to_vec();
        moves.push(legal.shown.clone());
        self.here.with("jugadas", moves.join(" "))
    }

    pub fn start(&self) -> Option<Address> {
        if self.here.get("tablero").is_some() {
            return Some(self.here.without(&POSITION));
        }
        self.along(0)
    }

    pub fn back(&self) -> Option<Address> {
        if let Some((previous, earlier)) = self.here.all(EARLIER).split_last() {
            let back = self.here.without(&[EARLIER]).with("tablero", previous);
            return Some(
                earlier
                    .iter()
                    .fold(back, |back, fen| back.and(EARLIER, fen)),
            );
        }
        self.along(self.made.checked_sub(1)?)
    }

    pub fn forward(&self) -> Option<Address> {
        self.along(self.made + 1)
    }

    pub fn end(&self) -> Option<Address> {
        self.along(self.line.len())
    }

    /// The address with so many of the line's moves made, if that is another board.
    fn along(&self, made: usize) -> Option<Address> {
        let (moves, undone) = self.line.split_at_checked(made)?;
        let address = self.here.with("jugadas", moves.join(" "));
        (made != self.made).then(|| address.with(UNDONE, undone.join(" ")))
    }
}

/// The address that follows a move from a pasted board.
pub fn after_move(address: &Address, legal: &LegalMove) -> Address {
    BoardLinks::new(address, Vec::new()).after(legal)
}
