//! The report of an import: what became of each file, and how it was read.

use anyhow::Result;

use super::Align::{Left, Right};
use super::family::first_few;
use super::sources::files_table;
use super::{Output, Render, Text};
use crate::changes::{ImportReport, ImportedFile};
use crate::source::{ColumnUse, Kind};
use crate::text::{counted, quoted, shortened};

const LETTERS_IN_CELL: usize = 40;

impl Render for ImportReport {
    fn render(self, out: &mut Output) -> Result<()> {
        let mut text = files_table(self.files.iter().map(|file| &file.summary));
        for file in &self.files {
            let lines = how_it_was_read(file);
            if !file.is_news && file.first_records.is_empty() {
                continue;
            }
            if !lines.is_empty() || !file.first_records.is_empty() {
                text.end().heading(&file.summary.shown);
            }
            for line in lines {
                text.line(format!("  {line}"));
            }
            add_first_records(&mut text, file);
        }
        if self.is_dry_run {
            text.end()
                .line("Es solo una prueba: no se ha guardado nada.");
        }
        out.object(&self, text)
    }
}

pub(super) fn how_it_was_read(file: &ImportedFile) -> Vec<String> {
    let details = &file.details;
    let mut used = Vec::new();
    let mut kept = Vec::new();
    let mut unused = Vec::new();
    for column in &details.columns {
        match &column.role {
            Some(role) => used.push(format!("{role} = {}", column_name(column))),
            None if column.kept_as.is_some() => kept.push(column_name(column)),
            None => unused.push(column_name(column)),
        }
    }

    let mut lines = Vec::new();
    if let Some(old) = &file.summary.moved_from {
        lines.push(format!("Antes estaba en {old}"));
    }
    if !used.is_empty() {
        lines.push(format!("Columnas: {}", used.join(", ")));
    }
    if !kept.is_empty() {
        lines.push(format!("Otros datos: {}", first_few(&kept)));
    }
    if !unused.is_empty() {
        lines.push(format!("Sin usar: {}", unused.join(", ")));
    }
    if details.skipped > 0 {
        let rows = counted(details.skipped, "fila", "filas");
        lines.push(format!(
            "Sin datos: {rows} (títulos, comentarios o cabeceras repetidas)"
        ));
    }
    if let Some(encoding) = &details.encoding {
        lines.push(format!("Codificación: {encoding}"));
    }
    lines
}

fn column_name(column: &ColumnUse) -> String {
    match &column.header {
        Some(header) => format!("{} {}", column.number, quoted(header)),
        None => column.number.to_string(),
    }
}

pub(super) fn record_headings(kind: Kind) -> &'static [&'static str] {
    match kind {
        Kind::Words => &["Palabra", "Sílabas", "Definición"],
        Kind::Phrases => &["Frase", "Columnas", "Autor"],
        Kind::CourseGames | Kind::Pgn => &["Blancas", "Negras", "Resultado", "Fecha"],
        Kind::Links | Kind::Gedcom => &["Persona", "Sexo", "Progenitores"],
    }
}

fn add_first_records(text: &mut Text, file: &ImportedFile) {
    if file.first_records.is_empty() {
        return;
    }
    let headings = record_headings(file.summary.kind);
    let mut columns = vec![("  Línea", Right)];
    columns.extend(headings.iter().map(|&heading| (heading, Left)));
    let rows = file.first_records.iter().map(|(line, cells)| {
        let cells = cells.iter().map(|cell| shortened(cell, LETTERS_IN_CELL));
        [line.to_string()].into_iter().chain(cells).collect()
    });
    text.table(&columns, rows);
}
