//! The stored paths, for someone who has to name one.

use std::path::Path;

use crate::answers::{Database, Error, Result};
use crate::names::Suggestions;
use crate::store::Store;
use crate::text::name_key;

/// The files that give games, in import order.
pub fn game_files(database: &Database) -> Result<Vec<String>> {
    Ok(database.read()?.store.game_files()?)
}

/// The error for a path that is not stored, with those whose file name is like its own.
pub fn not_imported(store: &Store, path: &Path) -> Error {
    let files = match store.files() {
        Ok(files) => files,
        Err(error) => return error.into(),
    };
    let mut suggestions = Suggestions::new(&file_name(path));
    for file in files {
        suggestions.offer(&file.path, &name_key(&file_name(Path::new(&file.path))));
    }
    Error::NotImported {
        path: path.to_owned(),
        nearest: suggestions.names(),
    }
}

fn file_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default();
    name.to_string_lossy().into_owned()
}
