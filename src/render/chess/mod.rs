//! Boards, games and counts of chess.

mod histogram;
mod pgn;
mod svg;
mod text;

pub use histogram::histogram;
pub use pgn::pgn;
pub use svg::svg;
pub use text::diagram;
