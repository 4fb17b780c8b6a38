use crate::chess::board::ply::Ply;

/// The games that one figure of an answer counts. A name is as that answer gives it.
#[derive(Clone)]
pub enum GameGroup {
    Speed(String),
    Opening(String),
    Family(String),
    Month(String),
    Rival(String),
    /// Two moves of each side in this very order, in UCI notation.
    FirstMoves(String),
    /// What was played from the filter's position. `None` if the game ended there.
    Continuation(Option<Ply>),
    PlayedBy(String),
    WonBy(String),
    Evaluated,
    LostOnTime,
    /// The player was winning, and lost.
    ThrownAway,
}
