//! `analizar` and `ejercicios`, with the engine of `support/engine.rs`.

mod evaluations;
mod exercises;
mod faulty_engines;
mod site;

use crate::support::{Sandbox, game};

const SCHOLARS_MATE: &str = "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#";
const ANALYSE: &str = "ajedrez analizar --motor sound";

/// With the games imported, and the sound engine at hand.
fn club(games: &[String]) -> Sandbox {
    let sandbox = Sandbox::with(&[("a.pgn", &games.concat())]);
    sandbox.engine("sound");
    sandbox
}

fn played(moves: &str) -> String {
    game("Ana", "Beto", moves, "*")
}

fn set_up(fen: &str, moves: &str) -> String {
    format!("[FEN \"{fen}\"]\n{}", played(moves))
}
