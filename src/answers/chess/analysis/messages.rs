//! What analysis can fail with, or add to an answer.

use crate::answers::Error;
use crate::engine::EngineError;

/// `saved` counts the positions that had been evaluated by then, which are kept.
#[derive(Debug, thiserror::Error)]
pub enum AnalysisError {
    #[error("the user has no engine")]
    NoEngine,
    #[error("{error}")]
    Engine { error: EngineError, saved: u64 },
    #[error("the analysis was stopped")]
    Stopped { saved: u64 },
}

impl From<EngineError> for Error {
    fn from(error: EngineError) -> Error {
        AnalysisError::Engine { error, saved: 0 }.into()
    }
}

pub enum AnalysisNotice {
    /// The engine gave no exact score for so many.
    Unscored { positions: u64 },
    /// The engine can't castle as in Chess960.
    NoChess960 { positions: u64 },
    /// No engine has checked that a worksheet's answers are the only good ones.
    UncheckedAnswers,
    /// Games have been removed, and evaluations belong to positions.
    EvaluationsKept,
}
