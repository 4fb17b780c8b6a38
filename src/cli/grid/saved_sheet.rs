//! `tool grilla --hoja`.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{PuzzleArgs, deliver};
use crate::answers::grid::{self as answers, List, MadePuzzle, RowChange, SheetQuery};
use crate::cli::app::{App, print_notices};
use crate::cli::console::warn;
use crate::cli::values::count;
use crate::grid::Version;

#[derive(clap::Args, Default, PartialEq)]
pub struct SheetArgs {
    #[arg(
        long = "hoja",
        value_name = "FICHERO",
        conflicts_with_all = ["phrase", "author", "preferred", "phrases", "rows", "columns"],
        help = "Usa la hoja guardada en ese .txt; si tiene varias, -n elige una"
    )]
    pub file: Option<PathBuf>,
    #[arg(
        long = "version",
        id = "sheet_version",
        value_name = "LETRA",
        requires = "file",
        help = "Elige esa versión de la hoja"
    )]
    version: Option<Version>,
    #[arg(
        long = "alternativas",
        value_name = "FILA",
        value_parser = count,
        requires = "file",
        conflicts_with_all = ["output", "resume"],
        help = "Lista las otras palabras que caben en esa fila de la hoja"
    )]
    alternatives: Option<usize>,
    #[arg(
        long = "cambiar",
        value_name = "FILA=PALABRA|DEFINICIÓN",
        requires = "file",
        help = "Cambia esa fila de la hoja; se puede repetir, y --salida guarda el cambio"
    )]
    changes: Vec<RowChange>,
}

pub fn run(app: &mut App, path: &Path, args: PuzzleArgs) -> Result<()> {
    let query = SheetQuery {
        file: List::File(path.into()),
        number: args.number,
        version: args.sheet.version,
        changes: args.sheet.changes.clone(),
        words: args.words.options(),
        handout: args.handout.handout(),
    };
    let open = answers::open_sheet(&app.database, &query)?;
    let is_changed = !query.changes.is_empty();
    if is_changed && args.output.is_none() {
        warn("el cambio no se guarda en la hoja; para eso, nómbrela también en --salida");
    }
    if let Some(row) = args.sheet.alternatives {
        return app.show(answers::alternatives(
            &app.database,
            &open,
            &query.words,
            row,
        )?);
    }
    let sheet = print_notices(open.sheet(&app.database, args.resume, args.solution)?);
    // A booklet that is changed, or written over, must not lose its other sheets.
    let is_same_file = |output: &PathBuf| output.canonicalize().ok() == path.canonicalize().ok();
    let file = match is_changed || args.output.as_ref().is_some_and(is_same_file) {
        true => open.file,
        false => open.file.with_puzzles(vec![open.puzzle().clone()]),
    };
    deliver(app, MadePuzzle { sheet, file }, &args)
}
