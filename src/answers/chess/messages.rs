//! What a chess question can fail with, or add to its answer.

use std::path::PathBuf;

#[derive(Debug, thiserror::Error)]
pub enum ChessError {
    #[error("several players are called {typed}")]
    AmbiguousPlayer { typed: String, names: Vec<String> },
    #[error("{path} is an imported file")]
    OverwritesImported { path: PathBuf },
}

pub enum ChessNotice {
    EditedGames,
    UnknownPlayer { typed: String, nearest: Vec<String> },
}
