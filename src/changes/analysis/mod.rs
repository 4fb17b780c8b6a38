//! Having an engine evaluate positions. Unlike other changes, these store their work as they go, in
//! short transactions, and keep it if they are stopped.

mod exercises;
mod forget;
mod games;
mod session;

use std::path::PathBuf;

use crate::text::quoted;

pub use exercises::find_exercises;
pub use forget::{Forgotten, Unwanted, forget_evaluations};
pub use games::{Analysed, analyse};

/// Stockfish takes about a third of a second for so many, and sees the mistakes of club games.
pub const USUAL_NODES: u64 = 200_000;
/// Few positions are tried as exercises, and a wrong one is worse than a rough evaluation.
pub const USUAL_EXERCISE_NODES: u64 = 1_000_000;
/// It is over half an hour for one position.
const MOST_NODES: u64 = 2_000_000_000;

/// Which engine to run, and how hard.
#[derive(Clone)]
pub struct EngineChoice {
    /// `None` if the user has none.
    pub path: Option<PathBuf>,
    /// For each position. `None` for the usual number.
    pub nodes: Option<u64>,
    /// `None` for all of them.
    pub cores: Option<usize>,
}

/// Reads a number of nodes as a user types it.
pub fn read_nodes(text: &str) -> Result<u64, String> {
    let nodes = text.parse().ok();
    let nodes = nodes.filter(|nodes| (1..=MOST_NODES).contains(nodes));
    nodes.ok_or_else(|| {
        let text = quoted(text);
        format!("{text} debe ser un número entero, de 1 a {MOST_NODES}, sin puntos ni espacios")
    })
}
