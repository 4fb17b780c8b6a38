//! Games, as a list or as PGN.

use std::io::Write;

use anyhow::Result;
use serde::Serialize;

use crate::answers::Listing;
use crate::answers::chess::{GameCount, GameSummary, NumberedGame, StoredGame};
use crate::chess::NOBODY;
use crate::formats::pgn;
use crate::render::{Output, Render};
use crate::text::counted;

impl Render for Listing<NumberedGame> {
    fn render(self, out: &mut Output) -> Result<()> {
        out.stream(self, &GameSummary::default(), "Ninguna partida.", |game| {
            line(game.summary())
        })
    }
}

impl Render for GameCount {
    fn render(self, out: &mut Output) -> Result<()> {
        out.object(&self, format!("Partidas: {}", self.games))
    }
}

fn line(game: GameSummary) -> String {
    let GameSummary {
        number,
        white,
        black,
        result,
        ..
    } = game;
    let date = game.date.unwrap_or(NOBODY);
    let length = counted(game.moves, "movimiento", "movimientos");
    let place = game.url.or(game.event).unwrap_or_default();
    let line = format!(
        "{number:>6}  {date:<10}  {white:<22}  {black:<22}  {result:<7}  {length:>15}  {place}"
    );
    line.trim_end().to_owned()
}

/// Returns how many games were written. `warn` hears of those that PGN can't express.
pub fn write_pgn(
    games: Listing<NumberedGame>,
    is_annotated: bool,
    out: &mut dyn Write,
    warn: impl Fn(&str),
) -> Result<u64> {
    let mut written = 0;
    games.try_for_each(|numbered| {
        let StoredGame { game, file, line } = numbered.stored;
        match pgn::write(&game, is_annotated)? {
            Some(text) => {
                out.write_all(text.as_bytes())?;
                written += 1;
            }
            None => warn(&format!(
                "se omite la partida de {file}:{line}: sus tableros no siguen jugadas legales"
            )),
        }
        anyhow::Ok(())
    })?;
    Ok(written)
}

/// Games that have been written to a file.
#[derive(Serialize)]
pub struct PgnFile {
    #[serde(rename = "salida")]
    pub path: String,
    #[serde(rename = "partidas")]
    pub games: u64,
}

impl Render for PgnFile {
    fn render(self, out: &mut Output) -> Result<()> {
        let written = counted(self.games, "partida escrita", "partidas escritas");
        out.object(&self, format!("{written} en {}.", self.path))
    }
}

/// Exercises that have been written to a file. With none, there is no file.
#[derive(Serialize)]
pub struct WorksheetFile {
    #[serde(rename = "salida")]
    pub path: Option<String>,
    #[serde(rename = "ejercicios")]
    pub exercises: usize,
}

impl Render for WorksheetFile {
    fn render(self, out: &mut Output) -> Result<()> {
        let written = counted(self.exercises, "ejercicio escrito", "ejercicios escritos");
        let text = match &self.path {
            Some(path) => format!("{written} en {path}."),
            None => "Ningún ejercicio.".to_owned(),
        };
        out.object(&self, text)
    }
}
