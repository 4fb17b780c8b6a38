//! Naming a position by the moves that lead to it.

use shakmaty::Chess;

use crate::chess::{Play, Situation, read_moves};
use crate::import::{decode, moves_of};
use crate::text::quoted;

/// The position after some moves from the usual start, or what is wrong with them.
pub fn after_moves(text: &str) -> Result<Situation, String> {
    let start = Chess::default();
    let moves = moves_of(text.as_bytes());
    let (plies, _) = read_moves(&start, &moves).map_err(|bad| {
        let written = format!("{} {}", bad.number, decode(moves[bad.index]));
        format!("la jugada {} {}", quoted(&written), bad.reason)
    })?;
    let last = Play::from_plies(&start, &plies).replay(|_| ());
    let last = last.map_err(|damaged| damaged.to_string())?;
    Ok(last.situation())
}
