//! The answers that are puzzles.

use std::path::Path;

use anyhow::Result;
use serde::Serialize;

use super::text::{ANY_WIDTH, with_solution};
use crate::answers::grid::{Booklet, PuzzleSheet};
use crate::grid::Puzzle;
use crate::render::{Output, Render};
use crate::text::counted;

/// The text has the solution too. Without it, a puzzle is played instead.
impl Render for PuzzleSheet {
    fn render(self, out: &mut Output) -> Result<()> {
        out.object(&self, with_solution(&self.game.puzzle, ANY_WIDTH))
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
        let puzzle = &self.sheet.game.puzzle;
        let mut text = format!(
            "Algogrilla número {} escrita en {}.",
            puzzle.number, self.path
        );
        text.extend(ListedRows::of(std::slice::from_ref(puzzle)).map(|rows| rows.sentence()));
        out.object(&self, text)
    }
}

/// How much of some sheets comes from their lesson's list.
#[derive(Serialize)]
struct ListedRows {
    #[serde(rename = "filas")]
    all: usize,
    #[serde(rename = "filas_del_vocabulario")]
    listed: usize,
}

impl ListedRows {
    fn of(puzzles: &[Puzzle]) -> Option<ListedRows> {
        let listed = puzzles.iter().map(|it| Some(it.lesson.as_ref()?.rows));
        Some(ListedRows {
            listed: listed.sum::<Option<usize>>()?,
            all: puzzles.iter().map(|puzzle| puzzle.rows.len()).sum(),
        })
    }

    fn sentence(&self) -> String {
        format!(" Filas del vocabulario: {} de {}.", self.listed, self.all)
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
    #[serde(flatten)]
    rows: Option<ListedRows>,
}

impl BookletFile {
    pub fn new(booklet: Booklet, path: &Path) -> BookletFile {
        BookletFile {
            path: path.display().to_string(),
            numbers: booklet.puzzles.iter().map(|puzzle| puzzle.number).collect(),
            rows: ListedRows::of(&booklet.puzzles),
            unplaced: booklet.unplaced,
        }
    }
}

impl Render for BookletFile {
    fn render(self, out: &mut Output) -> Result<()> {
        let puzzles = counted(self.numbers.len(), "algogrilla", "algogrillas");
        let first = self.numbers.first().copied().unwrap_or_default();
        let mut text = format!(
            "Cuaderno de {puzzles}, desde la número {first}, escrito en {}.",
            self.path
        );
        text.extend(self.rows.as_ref().map(ListedRows::sentence));
        out.object(&self, text)
    }
}
