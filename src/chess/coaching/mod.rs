//! What a coach looks for in a player's games.

pub mod repertoire;
pub mod review;
