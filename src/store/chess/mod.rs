//! Games, and the tables that are derived from them.

mod board_index;
mod board_key;
mod board_runs;
mod boards;
mod games;
mod index;
mod order;
mod players;
mod totals;

pub use games::{GameRow, StoredGame};
pub use players::Career;
