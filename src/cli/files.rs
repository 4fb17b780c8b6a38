//! The files of `--salida`.

use std::fs;
use std::io::{BufWriter, IntoInnerError, Write};
use std::path::Path;

use anyhow::{Context, Result};

use super::app::App;
use super::usage::WrongUsage;
use crate::answers::Error;
use crate::import::database_files;
use crate::text::{listed, quoted};

/// What goes with a path's extension, out of some that a command can write.
pub fn by_extension<T: Copy>(path: &Path, known: &[(&str, T)]) -> Result<T, WrongUsage> {
    let given = path.extension().unwrap_or_default();
    if let Some(&(_, found)) = known
        .iter()
        .find(|(known, _)| given.eq_ignore_ascii_case(known))
    {
        return Ok(found);
    }
    let endings: Vec<String> = known.iter().map(|(known, _)| format!(".{known}")).collect();
    Err(WrongUsage(format!(
        "error: --salida {} debe terminar en {}",
        quoted(&path.to_string_lossy()),
        listed(&endings, "o")
    )))
}

pub fn check_extension(path: &Path, wanted: &str) -> Result<(), WrongUsage> {
    by_extension(path, &[(wanted, ())])
}

/// Refuses to write over the database, or over a file that SQLite keeps beside it.
pub fn check_output(path: &Path) -> Result<(), Error> {
    if database_files::includes(path) {
        return Err(Error::OverwritesDatabase { path: path.into() });
    }
    Ok(())
}

impl App<'_> {
    /// Writes a whole file or none, and never over the database.
    pub fn save<T>(
        &self,
        path: &Path,
        fill: impl FnOnce(&mut dyn Write) -> Result<T>,
    ) -> Result<T> {
        check_output(path)?;
        replace(path, fill).with_context(|| format!("no se puede escribir {}", path.display()))
    }

    pub fn save_bytes(&self, path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
        self.save(path, |file| Ok(file.write_all(bytes.as_ref())?))
    }
}

/// The file is filled under another name, and then takes its own.
fn replace<T>(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    // A link is written through, not replaced.
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let folder = target.parent().unwrap_or(&target);
    let mut file = BufWriter::new(builder.tempfile_in(folder)?);

    let filled = fill(&mut file)?;
    let file = file.into_inner().map_err(IntoInnerError::into_error)?;
    if let Ok(replaced) = fs::metadata(&target) {
        file.as_file().set_permissions(replaced.permissions())?;
    }
    file.as_file().sync_all()?;
    file.persist(&target).map_err(|error| error.error)?;
    Ok(filled)
}
