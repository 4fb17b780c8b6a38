//! A player's report, and their games against a repertoire.

mod repertoire;
mod report;

pub use repertoire::{LISTED, ListedGames, Part, REPERTOIRE, repertoire};
pub use report::report;
