//! `tool familia fusionar` and `tool familia unir`.

use std::path::PathBuf;

use anyhow::Result;

use super::PERSON;
use crate::answers::family as answers;
use crate::changes;
use crate::cli::app::{App, print_notices};
use crate::cli::files::check_extension;
use crate::import::List;
use crate::render::family::WrittenPairs;
use crate::render::{Format, Output, Render};

#[derive(clap::Args)]
pub struct MergeArgs {
    #[arg(value_name = "A", help = "Un árbol ya importado, por su fichero")]
    a: PathBuf,
    #[arg(value_name = "B", help = "El otro árbol")]
    b: PathBuf,
    #[arg(
        long = "salida",
        value_name = "FICHERO",
        help = "Escribe los pares en un .csv, para revisarlos y dárselos a «unir --pares»"
    )]
    output: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct JoinArgs {
    #[arg(
        value_name = "A",
        required_unless_present = "pairs",
        allow_hyphen_values = true,
        help = PERSON
    )]
    a: Option<String>,
    #[arg(
        value_name = "B",
        required_unless_present = "pairs",
        allow_hyphen_values = true,
        help = "El otro registro"
    )]
    b: Option<String>,
    #[arg(
        long = "pares",
        value_name = "FICHERO",
        conflicts_with = "a",
        help = "Une en un solo cambio los pares de una tabla: la de «fusionar», o dos personas por fila"
    )]
    pairs: Option<PathBuf>,
}

pub fn merge(app: &mut App, args: MergeArgs) -> Result<()> {
    if let Some(path) = &args.output {
        check_extension(path, "csv")?;
    }
    let merge = &print_notices(answers::merge(&app.database, [&args.a, &args.b])?);
    let Some(path) = &args.output else {
        return merge.render(&mut app.out);
    };
    let format = match app.out.format {
        Format::Excel => Format::Excel,
        _ => Format::Csv,
    };
    app.save(path, |file| {
        merge.render(&mut Output::new(file, format, false))
    })?;
    WrittenPairs { merge, path }.render(&mut app.out)
}

pub fn join(app: &mut App, args: JoinArgs) -> Result<()> {
    if let Some(file) = args.pairs {
        return app.show(changes::join_listed(&app.database, &List::File(file))?);
    }
    let [a, b] = [args.a, args.b].map(Option::unwrap_or_default);
    app.show(changes::join(&app.database, &a, &b)?)
}
