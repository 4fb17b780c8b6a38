//! What is counted about a collection of games.

pub mod explorer;
pub mod order;
pub mod tally;
