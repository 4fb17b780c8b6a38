//! From the paths that a user names to the files to read.

use std::ffi::OsStr;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use foldhash::HashSet;
use walkdir::{DirEntry, WalkDir};

use super::examples::FILES;
use super::paths::{EXAMPLES, is_hidden, path_text, stored_path};

/// What a call is to read.
#[derive(Default)]
pub struct Inputs {
    pub files: Vec<Input>,
    /// Those that were named, as they are stored.
    pub folders: Vec<String>,
}

impl Inputs {
    pub fn bytes(&self) -> u64 {
        self.files.iter().map(Input::bytes).sum()
    }
}

pub struct Input {
    /// As messages name it.
    pub shown: String,
    /// `false` for a file found in a folder.
    pub is_named: bool,
    pub origin: Origin,
    /// The only member or sheet that is wanted, as in `libro.xlsx/Hoja1`.
    pub part: Option<String>,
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
    pub fn named(shown: String, origin: Origin) -> Input {
        Input {
            shown,
            is_named: true,
            origin,
            part: None,
        }
    }

    fn file(path: &Path) -> Result<Input> {
        let shown = path_text(path);
        let origin = Origin::File {
            canonical: fs::canonicalize(path).context(shown.clone())?,
            bytes: fs::metadata(path).context(shown.clone())?.len(),
        };
        Ok(Input::named(shown, origin))
    }

    /// `None` unless the path leads through a file.
    fn part_of_file(path: &Path) -> Option<Result<Input>> {
        let file = path.ancestors().skip(1).find(|file| file.is_file())?;
        let names: Vec<_> = path
            .strip_prefix(file)
            .ok()?
            .iter()
            .map(OsStr::to_string_lossy)
            .collect();
        let part = Some(names.join("/"));
        Some(Input::file(file).map(|whole| Input { part, ..whole }))
    }

    fn bytes(&self) -> u64 {
        match self.origin {
            Origin::File { bytes, .. } => bytes,
            Origin::Stream(_) => 0,
            Origin::BuiltIn(content) => content.len() as u64,
        }
    }
}

/// The examples come first, and folders are walked in name order.
pub fn gather(paths: &[PathBuf], with_examples: bool, database: Option<&Path>) -> Result<Inputs> {
    let mut gathering = Gathering {
        inputs: Inputs::default(),
        folders: HashSet::default(),
        database: database.map(stored_path),
    };
    if with_examples {
        let example =
            |(name, content)| Input::named(format!("{EXAMPLES}/{name}"), Origin::BuiltIn(content));
        gathering.inputs.files.extend(FILES.map(example));
    }
    for path in paths {
        gathering.add_named(path)?;
    }
    Ok(gathering.inputs)
}

struct Gathering {
    inputs: Inputs,
    /// Those met so far, since links may lead to one twice.
    folders: HashSet<PathBuf>,
    database: Option<String>,
}

impl Gathering {
    fn add_named(&mut self, path: &Path) -> Result<()> {
        if path == "-" {
            let input = Input::named("entrada estándar".into(), Origin::Stream(None));
            self.inputs.files.push(input);
            return Ok(());
        }
        let shown = path_text(path);
        if path
            .ancestors()
            .any(|path| path.is_file() && self.is_database(path))
        {
            bail!("{shown} es la propia base de datos; indique los ficheros que quiere importar");
        }
        let input = match fs::metadata(path) {
            Ok(found) if found.is_dir() => return self.add_folder(path),
            Ok(found) if found.is_file() => Input::file(path)?,
            Ok(_) => Input::named(shown, Origin::Stream(Some(path.into()))),
            Err(error) => Input::part_of_file(path).ok_or(error).context(shown)??,
        };
        self.inputs.files.push(input);
        Ok(())
    }

    fn add_folder(&mut self, folder: &Path) -> Result<()> {
        self.inputs.folders.push(stored_path(folder));
        for path in self.files_in(folder)? {
            if !self.is_database(&path) {
                let file = Input::file(&path)?;
                self.inputs.files.push(Input {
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
