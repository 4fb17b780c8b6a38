//! What a chess question can fail with, or add to its answer.

use std::path::PathBuf;

use super::tournament::EventEdition;
use crate::chess::MoveNumber;
use crate::source::Remark;

#[derive(Debug, thiserror::Error)]
pub enum ChessError {
    #[error("several players are called {typed}")]
    AmbiguousPlayer { typed: String, names: Vec<String> },
    #[error("{path} is an imported file")]
    OverwritesImported { path: PathBuf },
    #[error("there is no game {number} among {games}")]
    NoSuchGame { number: u64, games: usize },
    #[error("the game has {plies} plies")]
    NoSuchMove {
        plies: usize,
        last: Option<MoveNumber>,
    },
    #[error("no game could have the position")]
    IllegalPosition,
    #[error("the repertoire has no moves")]
    EmptyRepertoire,
    #[error("{file} is not PGN")]
    NotARepertoire { file: String },
    #[error("the games are of several tournaments")]
    SeveralTournaments(Vec<EventEdition>),
    #[error("a tournament has {games} games, and may have {most}")]
    TournamentTooLarge { games: usize, most: usize },
    #[error("an unknown player is nobody")]
    AliasOfNobody,
    #[error("{name} is both the player and the alias")]
    AliasOfItself { name: String },
    #[error("{typed} is no alias")]
    NotAnAlias { typed: String, nearest: Vec<String> },
}

pub enum ChessNotice {
    /// The figures about games are those from before an edit by hand.
    DamagedGames,
    UnknownPlayer {
        typed: String,
        nearest: Vec<String>,
    },
    UnknownEvent {
        typed: String,
        nearest: Vec<String>,
    },
    CountsDuplicates {
        games: u64,
    },
    /// So many of the games that are being written have annotations.
    AnnotationsLeftOut {
        games: usize,
    },
    /// An older reader dropped these files' annotations.
    AnnotationsNotRead {
        files: Vec<String>,
    },
    AliasWithoutGames {
        alias: String,
    },
    /// How many of the games that were searched for mistakes have evaluations.
    Evaluated {
        evaluated: u64,
        games: u64,
    },
    UnreadableEvaluations {
        count: usize,
        first_game: u64,
    },
    /// A repertoire's file has a variation that stops at an illegal move.
    IllegalVariation {
        file: String,
        first: Remark,
    },
    NoExercises,
    WorksheetCut {
        most: usize,
    },
}
