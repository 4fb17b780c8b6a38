//! The answers about boards alone.

use anyhow::Result;

use super::text::diagram;
use crate::answers::Listing;
use crate::answers::chess::{
    CountedBoard, FirstBoard, HighestBoard, Median, Repetitions, ScoreCount, ScoreSearch,
    ScoredBoard,
};
use crate::chess::Board;
use crate::render::{Output, Render, Text};
use crate::text::counted;

const NO_BOARDS: &str = "Ningún tablero.";

impl Render for Listing<ScoredBoard> {
    fn render(self, out: &mut Output) -> Result<()> {
        out.stream(self, &ScoredBoard::default(), NO_BOARDS, ScoredBoard::line)
    }
}

impl Render for Listing<CountedBoard> {
    fn render(self, out: &mut Output) -> Result<()> {
        let line = |row: &CountedBoard| format!("{} {:>7}", row.board, row.times);
        out.stream(self, &CountedBoard::default(), NO_BOARDS, line)
    }
}

impl ScoreSearch {
    pub fn sentence(&self) -> String {
        let ScoreSearch { score, index, .. } = self;
        if self.is_found {
            format!("El primer tablero con puntuación {score} está en el índice {index}.")
        } else {
            format!("Ningún tablero tiene puntuación {score}; iría en el índice {index}.")
        }
    }
}

impl Render for ScoreSearch {
    fn render(self, out: &mut Output) -> Result<()> {
        out.object(&self, self.sentence())
    }
}

impl ScoredBoard {
    pub fn line(&self) -> String {
        format!("{} {:>4}", self.board, self.score)
    }
}

impl Render for ScoreCount {
    fn render(self, out: &mut Output) -> Result<()> {
        let text = format!("Tableros con puntuación {}: {}", self.score, self.boards);
        out.object(&self, text)
    }
}

impl Render for FirstBoard {
    fn render(self, out: &mut Output) -> Result<()> {
        let text = match self.board {
            Some(board) => drawn_and_spelled(board, out.with_color),
            None => format!("Ningún tablero tiene puntuación {}.", self.score).into(),
        };
        out.object(&self, text)
    }
}

impl Render for HighestBoard {
    fn render(self, out: &mut Output) -> Result<()> {
        let Some((board, score)) = self.board.zip(self.score) else {
            return out.object(&self, NO_BOARDS);
        };
        let mut text = drawn_and_spelled(board, out.with_color);
        text.line(format!("Puntuación: {score}"));
        out.object(&self, text)
    }
}

impl Render for Median {
    fn render(self, out: &mut Output) -> Result<()> {
        out.object(&self, median_line(self.score))
    }
}

impl Render for Repetitions {
    fn render(self, out: &mut Output) -> Result<()> {
        let mut text = diagram(self.board_query, out.with_color);
        text.line(format!(
            "Aparece {}.",
            counted(self.counted.times, "vez", "veces")
        ));
        out.list(&[self.counted], || text)
    }
}

pub(super) fn median_line(median: f64) -> String {
    format!("Puntuación mediana: {median}")
}

fn drawn_and_spelled(board: Board, with_color: bool) -> Text {
    let mut text = diagram(board.into(), with_color);
    text.line(format!("Tablero: {board}"));
    text
}
