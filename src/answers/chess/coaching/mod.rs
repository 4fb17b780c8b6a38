//! A player's games, reviewed and compared with a repertoire.

mod repertoire;
mod report;

pub use repertoire::*;
pub use report::*;
