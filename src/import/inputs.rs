//! From the paths that a user names to the files to read.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use foldhash::HashSet;

use super::examples::{EXAMPLES, FILES};

/// Stands for the folder of what came through a pipe, which is stored under its hash.
pub(super) const PIPED: &str = "(entrada)";

pub struct Input {
    /// As messages name it.
    pub shown: String,
    /// `false` for a file found in a folder.
    pub is_named: bool,
    pub origin: Origin,
}

pub enum Origin {
    /// By its canonical path, with its size.
    File(PathBuf, u64),
    /// A named pipe or a device; without a path, standard input.
    Stream(Option<PathBuf>),
    BuiltIn(&'static [u8]),
}

impl Input {
    pub fn bytes(&self) -> u64 {
        match self.origin {
            Origin::File(_, bytes) => bytes,
            Origin::Stream(_) => 0,
            Origin::BuiltIn(content) => content.len() as u64,
        }
    }
}

/// Folders are walked in name order. The database is left out: closing a second handle would drop its lock.
pub fn gather(
    paths: &[PathBuf],
    with_examples: bool,
    database: Option<&Path>,
) -> Result<Vec<Input>> {
    let example = |&(name, content): &(&str, &'static [u8])| Input {
        shown: format!("{EXAMPLES}/{name}"),
        is_named: true,
        origin: Origin::BuiltIn(content),
    };
    let inputs = FILES
        .iter()
        .filter(|_| with_examples)
        .map(example)
        .collect();
    let database = database
        .map(stored_path)
        .map(|path| [format!("{path}-journal"), path]);
    let mut walk = Walk {
        inputs,
        folders: HashSet::default(),
        skipped: database.into_iter().flatten().collect(),
    };
    for path in paths {
        walk.add(path, true)?;
    }
    Ok(walk.inputs)
}

struct Walk {
    inputs: Vec<Input>,
    /// Those being walked or done, because a link may lead back to one.
    folders: HashSet<PathBuf>,
    skipped: Vec<String>,
}

impl Walk {
    fn add(&mut self, path: &Path, is_named: bool) -> Result<()> {
        let shown = path.display().to_string();
        if shown == "-" {
            self.inputs.push(Input {
                shown: "entrada estándar".into(),
                is_named,
                origin: Origin::Stream(None),
            });
            return Ok(());
        }
        let found = match fs::metadata(path) {
            Err(_) if !is_named && path.is_symlink() => return Ok(()),
            found => found.context(shown.clone())?,
        };
        if !found.is_file() && !found.is_dir() {
            self.inputs.extend(is_named.then(|| Input {
                shown,
                is_named,
                origin: Origin::Stream(Some(path.into())),
            }));
            return Ok(());
        }
        let canonical = fs::canonicalize(path).context(shown.clone())?;
        if found.is_dir() {
            return if self.folders.insert(canonical) {
                self.add_folder(path)
            } else {
                Ok(())
            };
        }
        if self
            .skipped
            .iter()
            .any(|skipped| canonical == Path::new(skipped))
        {
            anyhow::ensure!(
                !is_named,
                "{shown} es la propia base de datos; indique los ficheros que quiere importar"
            );
        } else {
            self.inputs.push(Input {
                shown,
                is_named,
                origin: Origin::File(canonical, found.len()),
            });
        }
        Ok(())
    }

    fn add_folder(&mut self, folder: &Path) -> Result<()> {
        let names = fs::read_dir(folder)
            .and_then(|entries| entries.map(|entry| Ok(entry?.file_name())).collect());
        let mut names: Vec<_> = names.with_context(|| folder.display().to_string())?;
        names.sort();
        names.retain(|name| !is_hidden(&name.to_string_lossy()));
        names
            .iter()
            .try_for_each(|name| self.add(&folder.join(name), false))
    }
}

/// What systems and editors leave in folders and archives.
pub(super) fn is_hidden(name: &str) -> bool {
    name.starts_with('.') && !matches!(name, "." | "..")
        || name.starts_with("~$")
        || name == "__MACOSX"
}

/// The form in which a path is stored: canonical, as far as it still exists.
pub fn stored_path(path: &Path) -> String {
    let text = path.to_string_lossy();
    if text == "-" {
        return PIPED.to_owned();
    }
    if (text.starts_with(EXAMPLES) || text.starts_with(PIPED)) && !path.exists() {
        return text.into_owned();
    }
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let resolve = |start: &Path| {
        let mut resolved = fs::canonicalize(start).ok()?;
        resolved.extend(absolute.strip_prefix(start).ok()?);
        Some(resolved)
    };
    absolute
        .ancestors()
        .find_map(resolve)
        .as_ref()
        .unwrap_or(&absolute)
        .to_string_lossy()
        .into_owned()
}
