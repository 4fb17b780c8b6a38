//! The list of edits, and undoing one.

use anyhow::Result;

use super::Align::{Left, Right};
use super::{Front, Output, Render, Text};
use crate::answers::edits::{EditEntry, EditError};
use crate::changes::Undone;

impl Render for Vec<EditEntry> {
    fn render(self, out: &mut Output) -> Result<()> {
        let columns = [
            ("Número", Right),
            ("Fecha", Left),
            ("Tipo", Left),
            ("Cambio", Left),
        ];
        let rows = self.iter().map(|entry| {
            vec![
                entry.number.to_string(),
                entry.made_locally.clone(),
                entry.kind.to_owned(),
                entry.description.clone(),
            ]
        });
        out.list(&self, || Text::table_or("Ningún cambio.", &columns, rows))
    }
}

impl Render for Undone {
    fn render(self, out: &mut Output) -> Result<()> {
        let Undone(entry) = self;
        let line = format!(
            "Deshecho el cambio {}: {}.",
            entry.number, entry.description
        );
        out.object(&entry, line)
    }
}

pub fn error(error: &EditError, front: Front) -> String {
    match error {
        EditError::NothingToUndo => format!(
            "no hay ningún cambio que deshacer; para olvidar un fichero importado, {}",
            front.pick("use «tool quitar»", "quítelo en Inicio")
        ),
        EditError::NoSuchEdit { number } => format!(
            "no existe el cambio {number}; {}",
            front.pick(
                "«tool cambios» lista los que hay",
                "puede que ya esté deshecho"
            )
        ),
        EditError::HasDependents { number, later } => {
            let which = match later.len() {
                1 => "otro posterior depende",
                _ => "otros posteriores dependen",
            };
            let mut lines = vec![format!(
                "el cambio {number} no se puede deshacer, porque {which} de él:"
            )];
            lines.extend(
                later
                    .iter()
                    .map(|it| format!("  {}  {}", it.number, it.description)),
            );
            if let Some(last) = later.last() {
                lines.push(front.pick(
                    format!("Empiece por «tool deshacer {}».", last.number),
                    format!("Deshaga primero el {}.", last.number),
                ));
            }
            lines.join("\n")
        }
    }
}
