//! `tool import`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;

use super::app::App;
use super::output::{tell, warn};
use super::status::{file_json, files_table};
use crate::import::{EXAMPLES, Imported, Input, Listener, Options, gather, import};
use crate::source::{Kind, Rejection};
use crate::store::{Access, Store};
use crate::text::{counted, inert};

#[derive(clap::Args)]
pub struct Args {
    #[arg(
        value_name = "RUTA",
        required_unless_present = "examples",
        help = "Ficheros (también .gz, .zst o .zip), carpetas o «-»"
    )]
    paths: Vec<PathBuf>,
    #[arg(
        long = "ejemplos",
        conflicts_with = "kind",
        help = "Importa los datos de ejemplo que trae el programa"
    )]
    examples: bool,
    #[arg(
        long = "tipo",
        value_name = "TIPO",
        value_parser = PossibleValuesParser::new(Kind::ALL.map(Kind::as_str)).try_map(|name| Kind::parse(&name).ok_or(name)),
        hide_possible_values = true,
        help = "palabras, frases, partidas, pgn, parentesco o gedcom; si falta, se deduce"
    )]
    kind: Option<Kind>,
    #[arg(
        long = "estricto",
        help = "No importa nada si algún registro es rechazado"
    )]
    is_strict: bool,
}

/// indicatif draws nothing unless stderr is a terminal.
struct Bar(ProgressBar);

impl Bar {
    fn new(inputs: &[Input]) -> Bar {
        let style = ProgressStyle::with_template("{spinner} [{bar:30}] {percent:>3} % {wide_msg}");
        let bar = ProgressBar::new(inputs.iter().map(Input::bytes).sum());
        if let (false, Ok(style)) = (bar.is_hidden(), style) {
            bar.set_style(style.progress_chars("=> "));
            bar.enable_steady_tick(Duration::from_millis(120));
        }
        Bar(bar)
    }
}

impl Listener for Bar {
    fn reading(&self, file: &str) {
        self.0.set_message(inert(file).into_owned());
    }

    fn advanced(&self, bytes: u64) {
        self.0.inc(bytes);
    }

    fn indexing(&self) {
        self.0.set_message("creando los índices…");
    }

    fn warn(&self, message: &str) {
        self.0.suspend(|| warn(message));
    }
}

pub fn run(app: &mut App, args: &Args) -> Result<()> {
    let inputs = gather(&args.paths, args.examples, app.path())?;
    let store = app.open(Access::Create)?;
    let bar = Bar::new(&inputs);
    let imported = import(
        &store,
        &inputs,
        Options {
            kind: args.kind,
            is_strict: args.is_strict,
        },
        &bar,
    )
    .and_then(|imported| {
        let report = (
            advice(&store, &imported)?,
            store.duplicate_count()?,
            imported,
        );
        store.finish().map(|()| report)
    });
    bar.0.finish_and_clear();
    let (advice, duplicates, imported) = imported.inspect_err(|_| store.abandon())?;

    let files: Vec<_> = imported
        .iter()
        .map(|file| file_json(&file.report, file.status))
        .collect();
    let text = files_table(
        imported
            .iter()
            .map(|file| (file.shown.as_str(), &file.report, file.status)),
    );
    app.out
        .answer(&json!({"fuentes": files, "duplicadas": duplicates}), text)?;
    app.out.flush()?;
    advice.iter().for_each(|message| tell(message));
    Ok(())
}

/// What the user may want to do next.
fn advice(store: &Store, imported: &[Imported]) -> Result<Vec<String>> {
    let mut advice = Vec::new();
    for file in imported {
        store.each_rejection(file.report.source, Some(1), |Rejection { line, reason }| {
            let count = counted(
                file.report.rejected,
                "registro rechazado",
                "registros rechazados",
            );
            advice.push(format!(
                "aviso: {}: {count} (véase «tool rechazos»); línea {line}: {reason}",
                file.shown
            ));
            Ok(())
        })?;
    }
    let has_games = imported
        .iter()
        .any(|file| matches!(file.report.kind, Kind::Pgn | Kind::CourseGames));
    if has_games && store.duplicate_count()? > 0 && !store.excludes_duplicates()? {
        let count = counted(
            store.duplicate_count()?,
            "partida duplicada",
            "partidas duplicadas",
        );
        advice.push(format!("aviso: hay {count}; «tool ajedrez duplicadas --excluir» deja de contar las repeticiones"));
    }
    if imported
        .iter()
        .any(|file| !file.report.path.starts_with(EXAMPLES))
        && !store.paths_under(EXAMPLES)?.is_empty()
    {
        advice.push(
            "aviso: los ejemplos cuentan junto a sus datos; para olvidarlos, use «tool quitar --ejemplos»".to_owned(),
        );
    }
    Ok(advice)
}
