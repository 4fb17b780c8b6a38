//! The rules of chess, and what is counted about a collection of games.

mod board;
mod explorer;
mod game;
mod notation;
mod order;
mod play;
mod players;
mod ply;
mod tally;
mod visit;

pub use board::{Board, Piece, Situation};
pub use explorer::{Continuation, continuations};
pub use game::{Game, NOBODY, Outcome, Results};
pub use notation::{read_moves, start_position};
pub use order::{Order, ScoreGroup, repetitions, sort_boards};
pub use play::{Damaged, Play};
pub use players::{Player, Spellings, by_games, by_win_rate, by_wins};
pub use tally::{GAMES_PER_BLOCK, Tally};
pub use visit::{Occurrence, Visit};
