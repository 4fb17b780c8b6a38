//! The games that are copies of another.

use anyhow::Result;

use crate::answers::Listing;
use crate::answers::chess::{Duplicates, Repeat};
use crate::render::{Front, Output, Render};
use crate::text::counted;

/// The notice after a change that leaves some.
pub fn duplicates_found(duplicates: &Duplicates, front: Front) -> String {
    let games = counted(duplicates.games, "partida duplicada", "partidas duplicadas");
    if duplicates.are_excluded {
        let list = front.pick(
            "«tool ajedrez duplicadas --lista»",
            "«Partidas duplicadas», en Cambios",
        );
        format!("hay {games}; cada partida cuenta una sola vez (véase {list})")
    } else {
        let how = front.pick("con «tool ajedrez duplicadas --incluir»", "en Cambios");
        format!("hay {games}; todas las copias cuentan, como se pidió {how}")
    }
}

impl Render for Duplicates {
    fn render(self, out: &mut Output) -> Result<()> {
        let state = if self.are_excluded {
            "No se cuentan; --incluir las cuenta."
        } else {
            "Se cuentan; --excluir las deja fuera."
        };
        out.object(
            &self,
            format!("Partidas duplicadas: {}. {state}", self.games),
        )
    }
}

impl Render for Listing<Repeat> {
    fn render(self, out: &mut Output) -> Result<()> {
        let line = |repeat: &Repeat| {
            format!(
                "La {} repite la {}: {} – {} ({}:{})",
                repeat.number,
                repeat.original,
                repeat.white,
                repeat.black,
                repeat.file,
                repeat.line
            )
        };
        out.stream(self, &Repeat::default(), "Ninguna partida duplicada.", line)
    }
}
