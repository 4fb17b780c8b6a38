//! What an engine's verdicts on positions mean for the games that have them.

mod annotate;
pub mod game_evaluations;
pub mod solution;
pub mod stage;
pub mod verdict;
