//! The worst moves, as a table.

use anyhow::Result;

use super::text::evaluation;
use crate::answers::chess::{Mistake, Mistakes};
use crate::chess::Letters;
use crate::render::Align::{Left, Right};
use crate::render::{Output, Render, Text};

impl Render for Mistakes {
    fn render(self, out: &mut Output) -> Result<()> {
        let columns = [
            ("Partida", Right),
            ("Jugador", Left),
            ("Jugada", Left),
            ("Antes", Right),
            ("Después", Right),
            ("Pierde", Right),
            ("Mejor", Left),
        ];
        out.list(&self.moves, || {
            let rows = self.moves.iter().map(|mistake| row(mistake, self.letters));
            let mut text = Text::table_or("Ningún error.", &columns, rows);
            if self.moves.len() < self.total {
                text.line(format!(
                    "Se muestran {} de {}.",
                    self.moves.len(),
                    self.total
                ));
            }
            text
        })
    }
}

fn row(mistake: &Mistake, letters: Letters) -> Vec<String> {
    let [before, after] = mistake
        .evaluations
        .map(|both| both.map(evaluation))
        .unwrap_or_default();
    vec![
        mistake.game.to_string(),
        mistake.mover.clone(),
        format!("{} {}", mistake.number, letters.spell(&mistake.san)),
        before,
        after,
        format!("{:.2}", mistake.before - mistake.after),
        mistake
            .better
            .first()
            .map(|san| letters.spell(san))
            .unwrap_or_default(),
    ]
}
