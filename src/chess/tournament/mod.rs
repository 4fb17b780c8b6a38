//! Tournaments: what each game scores, the standings, and telling an event's editions apart.

pub mod editions;
pub mod pairing;
pub mod standings;
