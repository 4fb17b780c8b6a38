//! What is stored, file by file.

use anyhow::Result;

use super::Align::{Left, Right};
use super::{Output, Render, Text};
use crate::answers::sources::{Contents, FileSummary, NoteKind, RecordNote, RecordNotes};
use crate::changes::{Copied, Removal};

impl Render for Contents {
    fn render(self, out: &mut Output) -> Result<()> {
        let counts = [
            ("Palabras", Some(self.words)),
            ("Frases", Some(self.phrases)),
            ("Partidas", Some(self.games)),
            ("Tableros distintos", self.boards),
            ("Personas", Some(self.people)),
            ("Vínculos", Some(self.links)),
        ];
        let rows = counts
            .into_iter()
            .filter_map(|(name, count)| Some(vec![name.to_owned(), count?.to_string()]));
        let mut text = Text::default();
        text.table(&[("Contenido", Left), ("Cantidad", Right)], rows);
        if let Some(games) = self.excluded_duplicates {
            text.line(format!("Partidas duplicadas, que no se cuentan: {games}"));
        }
        text.end().append(files_table(&self.files));
        out.object(&self, text)
    }
}

impl Render for RecordNotes {
    fn render(self, out: &mut Output) -> Result<()> {
        let when_empty = match self.kind {
            NoteKind::Rejected => "Ningún registro rechazado.",
            NoteKind::Mended => "Ningún registro reparado.",
        };
        let line = |note: &RecordNote| format!("{}:{}: {}", note.path, note.line, note.reason);
        out.stream(self.notes, &RecordNote::default(), when_empty, line)
    }
}

impl Render for Removal {
    fn render(self, out: &mut Output) -> Result<()> {
        let mut text = Text::default();
        for path in &self.paths {
            text.line(format!("Quitado: {path}"));
        }
        out.object(&self, text)
    }
}

impl Render for Copied {
    fn render(self, out: &mut Output) -> Result<()> {
        let text = if self.is_restoration {
            format!("Base de datos restaurada desde {}", self.from)
        } else {
            format!("Copia guardada en {}", self.to)
        };
        out.object(&self, text)
    }
}

pub(super) fn files_table<'a>(files: impl IntoIterator<Item = &'a FileSummary>) -> Text {
    let columns = [
        ("Fichero", Left),
        ("Tipo", Left),
        ("Estado", Left),
        ("Filas", Right),
        ("Reparadas", Right),
        ("Rechazadas", Right),
    ];
    let rows = files.into_iter().map(|file| {
        let status = match file.moved_from {
            Some(_) => "movida",
            None => file.status.as_str(),
        };
        vec![
            file.shown.clone(),
            file.kind.as_str().to_owned(),
            status.to_owned(),
            file.records.to_string(),
            file.mended.to_string(),
            file.rejected.to_string(),
        ]
    });
    Text::table_or("Ningún fichero importado.", &columns, rows)
}
