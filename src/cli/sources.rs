//! `tool import` and `tool quitar`.

use std::path::PathBuf;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::app::App;
use super::console::warn;
use crate::answers::sources::{self, ImportQuery, Options};
use crate::render::{self, Render};
use crate::source::Kind;

#[derive(clap::Args)]
pub struct ImportArgs {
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
        value_parser = kind_parser(),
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

#[derive(clap::Args)]
pub struct RemoveArgs {
    #[arg(
        value_name = "RUTA",
        required_unless_present = "examples",
        help = "Ficheros o carpetas, aunque ya no existan"
    )]
    paths: Vec<PathBuf>,
    #[arg(long = "ejemplos", help = "Quita los datos de ejemplo")]
    examples: bool,
}

fn kind_parser() -> impl TypedValueParser<Value = Kind> {
    let names = PossibleValuesParser::new(Kind::ALL.map(Kind::as_str));
    names.try_map(|name| Kind::parse(&name).ok_or(name))
}

pub fn import(app: &mut App, args: ImportArgs) -> Result<()> {
    let query = ImportQuery {
        paths: args.paths,
        with_examples: args.examples,
        options: Options {
            kind: args.kind,
            is_strict: args.is_strict,
        },
    };
    let answer = sources::import(&app.database, &query)?;
    // The notices go last, where they are seen, and even if nobody reads the report.
    let shown = answer
        .value
        .render(&mut app.out)
        .and_then(|()| app.out.flush());
    for notice in &answer.notices {
        warn(&render::notice(notice));
    }
    shown
}

pub fn remove(app: &mut App, args: &RemoveArgs) -> Result<()> {
    app.show(sources::remove(&app.database, &args.paths, args.examples)?)
}
