//! From the paths that a user names to the files to read.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use foldhash::HashSet;
use walkdir::{DirEntry, WalkDir};

use super::examples::FILES;
use super::paths::{EXAMPLES, is_hidden, stored_path};

pub struct Input {
    /// As messages name it.
    pub shown: String,
    /// `false` for a file found in a folder.
    pub is_named: bool,
    pub origin: Origin,
}

pub enum Origin {
    File {
        canonical: PathBuf,
        bytes: u64,
    },
    /// A named pipe or a device; without a path, standard input.
    Stream(Option<PathBuf>),
    BuiltIn(&'static [u8]),
}

impl Input {
    fn named(shown: String, origin: Origin) -> Input {
        Input {
            shown,
            is_named: true,
            origin,
        }
    }

    fn file(path: &Path) -> Result<Input> {
        let shown = path.display().to_string();
        let origin = Origin::File {
            canonical: fs::canonicalize(path).context(shown.clone())?,
            bytes: fs::metadata(path).context(shown.clone())?.len(),
        };
        Ok(Input::named(shown, origin))
    }

    pub fn bytes(&self) -> u64 {
        match self.origin {
            Origin::File { bytes, .. } => bytes,
            Origin::Stream(_) => 0,
            Origin::BuiltIn(content) => content.len() as u64,
        }
    }
}

pub fn examples() -> Vec<Input> {
    let example =
        |(name, content)| Input::named(format!("{EXAMPLES}/{name}"), Origin::BuiltIn(content));
    FILES.into_iter().map(example).collect()
}

/// Folders are walked in name order.
pub fn gather(paths: &[PathBuf], database: Option<&Path>) -> Result<Vec<Input>> {
    let mut gathering = Gathering {
        inputs: Vec::new(),
        folders: HashSet::default(),
        database: database.map(stored_path),
    };
    for path in paths {
        gathering.add_named(path)?;
    }
    Ok(gathering.inputs)
}

struct Gathering {
    inputs: Vec<Input>,
    /// Those met so far, since links may lead to one twice.
    folders: HashSet<PathBuf>,
    database: Option<String>,
}

impl Gathering {
    fn add_named(&mut self, path: &Path) -> Result<()> {
        if path == "-" {
            self.inputs.push(Input::named(
                "entrada estándar".into(),
                Origin::Stream(None),
            ));
            return Ok(());
        }
        let shown = path.display().to_string();
        let found = fs::metadata(path).context(shown.clone())?;
        if found.is_dir() {
            return self.add_folder(path);
        }
        if self.is_database(path) {
            bail!("{shown} es la propia base de datos; indique los ficheros que quiere importar");
        }
        self.inputs.push(if found.is_file() {
            Input::file(path)?
        } else {
            Input::named(shown, Origin::Stream(Some(path.into())))
        });
        Ok(())
    }

    fn add_folder(&mut self, folder: &Path) -> Result<()> {
        for path in self.files_in(folder)? {
            if !self.is_database(&path) {
                let file = Input::file(&path)?;
                self.inputs.push(Input {
                    is_named: false,
                    ..file
                });
            }
        }
        Ok(())
    }

    fn files_in(&mut self, folder: &Path) -> Result<Vec<PathBuf>> {
        let is_wanted = |entry: &DirEntry| {
            if entry.depth() > 0 && is_hidden(&entry.file_name().to_string_lossy()) {
                return false;
            }
            let is_new = |canonical| self.folders.insert(canonical);
            !entry.file_type().is_dir() || fs::canonicalize(entry.path()).map_or(true, is_new)
        };
        let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name();
        let mut files = Vec::new();
        for entry in walk.into_iter().filter_entry(is_wanted) {
            match entry {
                Ok(entry) if entry.file_type().is_file() => files.push(entry.into_path()),
                Ok(_) => {}
                Err(error) if error.path().is_some_and(is_broken_link) => {}
                Err(error) => {
                    let path = error.path().unwrap_or(folder).display().to_string();
                    return Err(io::Error::from(error)).context(path);
                }
            }
        }
        Ok(files)
    }

    /// It must not be opened as a file: closing a second handle would drop SQLite's lock.
    fn is_database(&self, path: &Path) -> bool {
        let path = stored_path(path);
        let without_suffix = path.strip_suffix("-journal");
        let database = self.database.as_deref();
        database.is_some_and(|database| path == database || without_suffix == Some(database))
    }
}

fn is_broken_link(path: &Path) -> bool {
    path.is_symlink() && !path.exists()
}
