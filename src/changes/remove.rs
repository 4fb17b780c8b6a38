//! Removing imported files.

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::transaction::Transaction;
use crate::answers::{Answer, Database, Error, Notice, Result};
use crate::import::Warning;
use crate::import::{EXAMPLES, stored_path};
use crate::names::Suggestions;
use crate::store::{Change, Store};
use crate::text::name_key;

#[derive(Serialize)]
pub struct Removal {
    #[serde(rename = "quitadas")]
    pub paths: Vec<String>,
}

/// Forgets files, or all those under a folder, as if they had never been imported.
pub fn remove(
    database: &Database,
    paths: &[PathBuf],
    with_examples: bool,
) -> Result<Answer<Removal>> {
    Transaction::on(database).shrinking().run(|snapshot| {
        let store = &snapshot.store;
        let paths = stored_paths(store, paths, with_examples)?;
        let suspended_before = store.suspended_join_count()?;
        let change = Change::begin(store)?;
        for path in &paths {
            change.remove_file(path)?;
        }
        change.settle()?;
        if store.suspended_join_count()? > suspended_before {
            snapshot.note(Notice::Import(Warning::JoinsSuspended));
        }
        Ok(Removal { paths })
    })
}

fn stored_paths(store: &Store, paths: &[PathBuf], with_examples: bool) -> Result<Vec<String>> {
    let mut stored = Vec::new();
    if with_examples {
        stored = store.paths_under(EXAMPLES)?;
        if stored.is_empty() {
            return Err(Error::ExamplesNotImported);
        }
    }
    for path in paths {
        let under = store.paths_under(&stored_path(path))?;
        if under.is_empty() {
            return Err(Error::NotImported {
                path: path.clone(),
                nearest: nearest_paths(store, path)?,
            });
        }
        stored.extend(under);
    }
    Ok(stored)
}

/// The stored paths whose file name is like this one's.
fn nearest_paths(store: &Store, path: &Path) -> Result<Vec<String>> {
    let name = |path: &Path| {
        path.file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned()
    };
    let mut suggestions = Suggestions::new(&name(path));
    for file in store.files()? {
        suggestions.offer(&file.path, &name_key(&name(Path::new(&file.path))));
    }
    Ok(suggestions.names())
}
