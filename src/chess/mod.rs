//! The rules of chess, and what is counted about a collection of games.

mod board;
mod explorer;
mod game;
mod notation;
mod order;
mod outcome;
mod piece;
mod play;
mod players;
mod ply;
mod position;
mod rights;
mod situation;
mod spellings;
mod tally;
mod visit;
mod written_move;

pub use board::Board;
pub use explorer::{Continuation, continuations};
pub use game::{Game, NOBODY};
pub use notation::read_moves;
pub use order::{Order, ScoreGroup, repetitions, sort_boards};
pub use outcome::{Outcome, Results};
pub use piece::Piece;
pub use play::{Damaged, Play};
pub use players::{Player, by_games, by_win_rate, by_wins};
pub use position::{USUAL_START, start_position};
pub use situation::Situation;
pub use spellings::Spellings;
pub use tally::{GAMES_PER_BLOCK, Tally};
pub use visit::{Occurrence, Visit};
