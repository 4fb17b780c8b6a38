//! What every command has at hand: the database, and somewhere to write.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::output::{Output, warn};
use super::usage::WrongUsage;
use crate::import::stored_path;
use crate::store::{Access, Store, Waiting};
use crate::text::{listed, quoted};

pub const DEFAULT_DATABASE: &str = "tool.db";

pub enum Database {
    File(PathBuf),
    /// The examples, for `demo`.
    Memory(Rc<Store>),
}

pub struct App<'a> {
    pub database: Database,
    pub out: Output<'a>,
}

/// Waits half a minute for another process, and says so after a second.
fn wait_patiently(attempts: i32) -> bool {
    if attempts == 50 {
        warn("otro proceso está usando la base de datos; se espera a que termine…");
    }
    std::thread::sleep(Duration::from_millis(20));
    attempts < 1500
}

impl App<'_> {
    pub fn path(&self) -> Option<&Path> {
        match &self.database {
            Database::File(path) => Some(path),
            Database::Memory(_) => None,
        }
    }

    pub fn read(&self) -> Result<Rc<Store>> {
        self.open(Access::Read)
    }

    pub fn open(&self, access: Access) -> Result<Rc<Store>> {
        self.open_waiting(access, wait_patiently)
    }

    pub fn open_waiting(&self, access: Access, waiting: Waiting) -> Result<Rc<Store>> {
        let path = match &self.database {
            Database::File(path) => path,
            Database::Memory(store) => return Ok(Rc::clone(store)),
        };
        // SQLite's own errors get the path when they are explained.
        let named = |error: anyhow::Error| {
            if error.is::<rusqlite::Error>() {
                error
            } else {
                error.context(path.display().to_string())
            }
        };
        Store::open(path, access, waiting).map_err(named)?.map(Rc::new).with_context(|| {
            let option = if path == DEFAULT_DATABASE { String::new() } else { format!(" --db {}", path.display()) };
            format!(
                "todavía no hay una base de datos en {}; créela con «tool import{option} RUTA» o con «tool import{option} --ejemplos»",
                path.display()
            )
        })
    }

    /// Writes a whole file or none: it is filled under another name, and then takes its own.
    pub fn save<T>(
        &self,
        path: &Path,
        fill: impl FnOnce(&mut dyn Write) -> Result<T>,
    ) -> Result<T> {
        let target = PathBuf::from(stored_path(path));
        if self
            .path()
            .is_some_and(|database| target == Path::new(&stored_path(database)))
        {
            bail!(
                "{} es la base de datos y no se sobrescribe; elija otro nombre para --salida",
                path.display()
            );
        }
        let write = || {
            let mut builder = tempfile::Builder::new();
            #[cfg(unix)]
            builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
            let mut file =
                std::io::BufWriter::new(builder.tempfile_in(target.parent().unwrap_or(&target))?);
            let filled = fill(&mut file)?;
            let file = file
                .into_inner()
                .map_err(std::io::IntoInnerError::into_error)?;
            if let Ok(replaced) = fs::metadata(&target) {
                file.as_file().set_permissions(replaced.permissions())?;
            }
            file.as_file().sync_all()?;
            file.persist(&target).map_err(|error| error.error)?;
            anyhow::Ok(filled)
        };
        write().with_context(|| format!("no se puede escribir {}", path.display()))
    }

    pub fn save_bytes(&self, path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
        self.save(path, |file| Ok(file.write_all(bytes.as_ref())?))
    }
}

/// Which of some extensions `--salida` has.
pub fn extension_of(path: &Path, known: &[&'static str]) -> Result<&'static str, WrongUsage> {
    let found = known.iter().find(|known| {
        path.extension()
            .is_some_and(|given| given.eq_ignore_ascii_case(known))
    });
    found.copied().ok_or_else(|| {
        let endings: Vec<String> = known.iter().map(|known| format!(".{known}")).collect();
        WrongUsage(format!(
            "error: --salida {} debe terminar en {}",
            quoted(&path.to_string_lossy()),
            listed(&endings, "o")
        ))
    })
}
