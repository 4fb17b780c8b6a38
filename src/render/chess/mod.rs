//! Boards, games and counts of chess.

mod boards;
mod explorer;
mod games;
mod histogram;
mod messages;
mod pgn;
mod players;
mod svg;
mod text;
mod totals;

pub use games::{PgnFile, write_pgn};
pub use messages::{error, notice};
#[cfg(any(fuzzing, test))]
pub use pgn::pgn;
pub use svg::svg;
