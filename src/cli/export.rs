//! `tool exportar`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use walkdir::WalkDir;

use super::app::App;
use super::files::check_output;
use super::interrupt;
use crate::answers::export::export;
use crate::render::parquet::{ParquetFolder, is_part, publish};

#[derive(clap::Args)]
pub struct Args {
    #[arg(
        long = "salida",
        value_name = "CARPETA",
        help = "Carpeta nueva, vacía o con otra exportación, que se sustituye"
    )]
    folder: PathBuf,
    #[arg(
        value_name = "FICHERO",
        help = "Partidas que convertir sin pasar por la base de datos; si faltan, se exporta esta"
    )]
    files: Vec<PathBuf>,
}

pub fn run(app: &mut App, args: &Args) -> Result<()> {
    // Ctrl-C then leaves time to remove what is half written.
    interrupt::defer();
    let answer = replace_folder(&args.folder, |folder| {
        let mut parquet = ParquetFolder::new(folder)?;
        let answer = export(&app.database, &args.files, &mut parquet)?;
        parquet.finish()?;
        publish(folder)?;
        Ok(answer)
    });
    interrupt::allow();
    app.show(answer?)
}

/// The folder is filled under a hidden name, and takes its own in one step.
fn replace_folder<T>(path: &Path, fill: impl FnOnce(&Path) -> Result<T>) -> Result<T> {
    let cannot_write = || format!("no se puede escribir {}", path.display());
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    check_replaceable(path, &target)?;
    check_output(path)?;
    let parent = target.parent().unwrap_or(&target);
    fs::create_dir_all(parent).with_context(cannot_write)?;
    let scratch = tempfile::Builder::new()
        .prefix(".exportando-")
        .tempdir_in(parent)
        .with_context(cannot_write)?;

    let fresh = scratch.path().join("nueva");
    let filled = fill(&fresh)?;
    // The folder may have gained files meanwhile.
    check_replaceable(path, &target)?;
    if target.exists() {
        fs::rename(&target, scratch.path().join("anterior")).with_context(cannot_write)?;
    }
    fs::rename(&fresh, &target).with_context(cannot_write)?;
    Ok(filled)
}

/// Nothing but an earlier export is ever removed.
fn check_replaceable(shown: &Path, target: &Path) -> Result<()> {
    let shown = shown.display();
    if std::env::current_dir().is_ok_and(|current| current.starts_with(target)) {
        bail!("{shown} es la carpeta de trabajo, o la contiene; indique una nueva en --salida");
    }
    if !target.exists() {
        return Ok(());
    }
    for entry in WalkDir::new(target) {
        let entry = entry.map_err(std::io::Error::from)?;
        let is_ours = match entry.depth() {
            0 | 1 => entry.file_type().is_dir(),
            _ => entry.file_type().is_file() && is_part(entry.file_name()),
        };
        if !is_ours {
            bail!(
                "{shown} ya existe, y {} no es de una exportación; indique otra carpeta en --salida",
                entry.path().display()
            );
        }
    }
    Ok(())
}
