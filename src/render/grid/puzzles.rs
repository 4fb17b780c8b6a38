//! The answers that are puzzles.

use std::path::Path;

use anyhow::Result;
use serde::Serialize;

use super::text::{ANY_WIDTH, with_solution};
use crate::answers::grid::{Alternative, Alternatives, Booklet, PuzzleSheet};
use crate::grid::Puzzle;
use crate::render::{Align, Format, Output, Render, Text};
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
            puzzle.numbering(),
            self.path
        );
        text.extend(ListedRows::of(std::slice::from_ref(puzzle)).map(|rows| rows.sentence()));
        out.object(&self, text)
    }
}

impl Render for Alternatives {
    fn render(self, out: &mut Output) -> Result<()> {
        out.list(&self.words, || {
            let mut text = Text::default();
            text.line(format!(
                "La fila {} necesita una palabra {}.",
                self.row, self.need
            ));
            if self.words.is_empty() {
                text.line("No hay ninguna otra a mano; puede escribir la suya con --cambiar.");
                return text;
            }
            let columns = ["Palabra", "Es de", "Definición"].map(|it| (it, Align::Left));
            let cells = |it: &Alternative| vec![it.word.clone(), origin(it), it.clue.clone()];
            text.table(&columns, self.words.iter().map(cells));
            text
        })
    }
}

/// Why a word comes as early as it does among the alternatives.
pub fn origin(word: &Alternative) -> String {
    match word.grade {
        _ if word.is_in_lesson => "la lección".to_owned(),
        Some(grade) => grade.to_string(),
        None => String::new(),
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
    #[serde(rename = "hojas")]
    sheets: Vec<PuzzleSheet>,
}

impl BookletFile {
    pub fn new(booklet: Booklet, path: &Path, format: Format) -> BookletFile {
        BookletFile {
            path: path.display().to_string(),
            numbers: booklet
                .file
                .puzzles
                .iter()
                .map(|puzzle| puzzle.number)
                .collect(),
            rows: ListedRows::of(&booklet.file.puzzles),
            // The text is one line, which a long lesson must not make slow.
            sheets: match format {
                Format::Text => Vec::new(),
                _ => booklet.sheets(),
            },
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
