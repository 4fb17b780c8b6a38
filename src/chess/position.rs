//! Positions that no legal move leads to: a start from a FEN, and the one after a null move.

use shakmaty::fen::Fen;
use shakmaty::{CastlingMode, Chess, EnPassantMode, Position, PositionError, Setup};

pub const USUAL_START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/// The position that a `FEN` tag gives, in standard chess or Chess960.
pub fn start_position(fen: &str) -> Option<Chess> {
    let fen: Fen = fen.parse().ok()?;
    from_setup(fen.into_setup())
}

/// Gives the turn away. That is not possible in check.
pub(super) fn pass(position: &mut Chess) -> Option<()> {
    let mut setup = position.to_setup(EnPassantMode::Legal);
    if setup.turn.is_black() {
        setup.fullmoves = setup.fullmoves.saturating_add(1);
    }
    setup.swap_turn();
    *position = from_setup(setup)?;
    Some(())
}

/// Composed positions and stale castling rights are common in real files, and harmless.
fn from_setup(setup: Setup) -> Option<Chess> {
    let mode = CastlingMode::detect(&setup);
    setup
        .position(mode)
        .or_else(PositionError::ignore_invalid_castling_rights)
        .or_else(PositionError::ignore_invalid_ep_square)
        .or_else(PositionError::ignore_too_much_material)
        .or_else(PositionError::ignore_impossible_check)
        .ok()
}
