//! Games, as a list or as PGN.

use std::io::Write;

use anyhow::Result;
use serde::Serialize;

use super::pgn::pgn;
use crate::answers::Listing;
use crate::answers::chess::{GameSummary, StoredGame};
use crate::chess::NOBODY;
use crate::render::{Output, Render};
use crate::text::counted;

impl Render for Listing<StoredGame> {
    fn render(self, out: &mut Output) -> Result<()> {
        out.stream(self, &GameSummary::default(), "Ninguna partida.", |game| {
            line(game.into())
        })
    }
}

fn line(game: GameSummary) -> String {
    let GameSummary {
        white,
        black,
        result,
        ..
    } = game;
    let date = game.date.unwrap_or(NOBODY);
    let length = counted(game.plies, "jugada", "jugadas");
    let place = game.url.or(game.event).unwrap_or_default();
    let line = format!("{date:<10}  {white:<22}  {black:<22}  {result:<7}  {length:>11}  {place}");
    line.trim_end().to_owned()
}

/// Returns how many games were written. `warn` hears of those that PGN can't express.
pub fn write_pgn(
    games: Listing<StoredGame>,
    is_annotated: bool,
    out: &mut dyn Write,
    warn: impl Fn(&str),
) -> Result<u64> {
    let mut written = 0;
    games.try_for_each(|StoredGame { game, file, line }| {
        match pgn(&game, is_annotated)? {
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
