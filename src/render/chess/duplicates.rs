//! The games that repeat an earlier one.

use anyhow::Result;

use crate::answers::Listing;
use crate::answers::chess::{Duplicates, Repeat};
use crate::render::{Output, Render};

impl Render for Duplicates {
    fn render(self, out: &mut Output) -> Result<()> {
        let state = if self.are_excluded {
            "No se cuentan; --incluir las devuelve."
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
