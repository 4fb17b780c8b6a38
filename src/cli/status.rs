//! `tool estado` and `tool rechazos`.

use anyhow::Result;
use foldhash::HashSet;
use serde_json::{Value, json};

use super::app::App;
use crate::import::Status;
use crate::render::Align::{Left, Right};
use crate::render::Text;
use crate::source::Rejection;
use crate::store::FileReport;

pub fn file_json(file: &FileReport, status: Status) -> Value {
    json!({
        "ruta": file.path,
        "tipo": file.kind.as_str(),
        "estado": status.as_str(),
        "filas": file.records,
        "reparadas": file.mended,
        "rechazadas": file.rejected,
    })
}

/// Each file under the name to show for it.
pub fn files_table<'a>(files: impl Iterator<Item = (&'a str, &'a FileReport, Status)>) -> Text {
    let row = |(name, file, status): (&str, &FileReport, Status)| {
        let counts = [file.records, file.mended, file.rejected].map(|count| count.to_string());
        [
            &[name, file.kind.as_str(), status.as_str()].map(String::from)[..],
            &counts,
        ]
        .concat()
    };
    let rows: Vec<_> = files.map(row).collect();
    if rows.is_empty() {
        return "Ningún fichero importado.".into();
    }
    let mut text = Text::default();
    text.table(
        &[
            ("Fichero", Left),
            ("Tipo", Left),
            ("Estado", Left),
            ("Filas", Right),
            ("Reparadas", Right),
            ("Rechazadas", Right),
        ],
        rows,
    );
    text
}

/// A file is a copy if an earlier one has its content.
fn with_status(files: Vec<FileReport>) -> Vec<(FileReport, Status)> {
    let mut seen = HashSet::default();
    let status = |file: FileReport| {
        let status = if seen.insert(file.source) {
            Status::Imported
        } else {
            Status::Copy
        };
        (file, status)
    };
    files.into_iter().map(status).collect()
}

pub fn contents(app: &mut App) -> Result<()> {
    let store = app.read()?;
    let counts = [
        ("palabras", "Palabras", store.word_count()?),
        ("frases", "Frases", store.phrase_count()?),
        ("partidas", "Partidas", store.results()?.games()),
        ("tableros", "Tableros distintos", store.board_count()?),
        ("personas", "Personas", store.person_count()?),
        ("vinculos", "Vínculos", store.graph()?.edge_count() as u64),
    ];
    let files = with_status(store.files()?);
    let mut answer: Value = counts.iter().map(|&(key, _, count)| (key, count)).collect();
    answer["fuentes"] = files
        .iter()
        .map(|(file, status)| file_json(file, *status))
        .collect();

    let mut text = Text::default();
    text.table(
        &[("Contenido", Left), ("Cantidad", Right)],
        counts.map(|(_, name, count)| vec![name.into(), count.to_string()]),
    );
    if store.excludes_duplicates()? {
        text.line(format!(
            "Partidas duplicadas, que no se cuentan: {}",
            store.duplicate_count()?
        ));
    }
    text.end().append(files_table(
        files
            .iter()
            .map(|(file, status)| (file.path.as_str(), file, *status)),
    ));
    app.out.answer(&answer, text)
}

pub fn rejections(app: &mut App) -> Result<()> {
    let store = app.read()?;
    let mut list = app.out.list(&["ruta", "linea", "motivo"])?;
    for (file, _) in with_status(store.files()?)
        .iter()
        .filter(|(_, status)| *status != Status::Copy)
    {
        store.each_rejection(file.source, None, |Rejection { line, reason }| {
            list.row(
                || json!([file.path, line, reason]),
                || format!("{}:{line}: {reason}", file.path),
            )
        })?;
    }
    list.finish("Ningún registro rechazado.")
}
