//! The answers that are puzzles.

use std::path::Path;

use anyhow::Result;
use serde::Serialize;

use super::text::{opening, solution};
use crate::answers::grid::{Booklet, PuzzleSheet};
use crate::render::{Output, Render};
use crate::text::counted;

/// The text has the solution too. Without it, a puzzle is played instead.
impl Render for PuzzleSheet {
    fn render(self, out: &mut Output) -> Result<()> {
        let puzzle = &self.game.puzzle;
        let mut text = opening(puzzle, &vec![false; puzzle.rows.len()]);
        text.end().heading("SOLUCIÓN").append(solution(puzzle));
        text.end()
            .line(format!("Diccionario: {}", puzzle.fingerprint));
        out.object(&self, text)
    }
}

/// A puzzle that has been written to a file.
#[derive(Serialize)]
pub struct PuzzleFile {
    #[serde(flatten)]
    pub sheet: PuzzleSheet,
    #[serde(rename = "salida")]
    pub path: String,
}

impl Render for PuzzleFile {
    fn render(self, out: &mut Output) -> Result<()> {
        let number = self.sheet.game.puzzle.number;
        out.object(
            &self,
            format!("Algogrilla número {number} escrita en {}.", self.path),
        )
    }
}

/// A booklet that has been written to a file.
#[derive(Serialize)]
pub struct BookletFile {
    #[serde(rename = "salida")]
    path: String,
    #[serde(rename = "numeros")]
    numbers: Vec<u64>,
    #[serde(rename = "sin_colocar")]
    unplaced: Vec<String>,
}

impl BookletFile {
    pub fn new(booklet: Booklet, path: &Path) -> BookletFile {
        BookletFile {
            path: path.display().to_string(),
            numbers: booklet.puzzles.iter().map(|puzzle| puzzle.number).collect(),
            unplaced: booklet.unplaced,
        }
    }
}

impl Render for BookletFile {
    fn render(self, out: &mut Output) -> Result<()> {
        let puzzles = counted(self.numbers.len(), "algogrilla", "algogrillas");
        let first = self.numbers.first().copied().unwrap_or_default();
        let text = format!(
            "Cuaderno de {puzzles}, desde la número {first}, escrito en {}.",
            self.path
        );
        out.object(&self, text)
    }
}
