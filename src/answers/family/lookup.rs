//! From what a user types to the people that it fits.

use std::path::{Path, PathBuf};

use crate::answers::Result;
use crate::import::stored_path;
use crate::store::{Store, StoredPerson};
use crate::text::{Suggestions, clean, name_key};

/// Those whom a name, an id or `file:id` fits.
pub(super) fn candidates(store: &Store, typed: &str) -> Result<Vec<StoredPerson>> {
    let mut found = called(store, typed, |_| Ok(true))?;
    // Both a path and a name may have colons of their own.
    for (colon, _) in typed.match_indices(':') {
        if found.is_empty() {
            let file = Path::new(&typed[..colon]);
            found = called_in_file(store, typed[colon + 1..].trim(), file)?;
        }
    }
    Ok(found)
}

/// In the file with exactly that path, or else in those whose path ends so.
fn called_in_file(store: &Store, typed: &str, file: &Path) -> Result<Vec<StoredPerson>> {
    // What was typed has been cleaned, and a path may have double spaces or loose accents.
    let files_of = |one: &StoredPerson| -> Result<Vec<PathBuf>> {
        let paths = store.files_naming(one.id)?;
        Ok(paths.iter().map(|path| cleaned(path)).collect())
    };
    let exact = cleaned(&stored_path(file));
    let in_exact = |one: &StoredPerson| Ok(files_of(one)?.contains(&exact));
    let found = called(store, typed, in_exact)?;
    if !found.is_empty() {
        return Ok(found);
    }
    called(store, typed, |one| {
        Ok(files_of(one)?.iter().any(|path| path.ends_with(file)))
    })
}

fn cleaned(path: &str) -> PathBuf {
    clean(path).into_owned().into()
}

/// Exact matches if there are any, or else those that differ in case, accents or spacing.
fn called(
    store: &Store,
    mut typed: &str,
    is_wanted: impl Fn(&StoredPerson) -> Result<bool>,
) -> Result<Vec<StoredPerson>> {
    let mut found = store.people_called(typed)?;
    let between_at_signs = typed.strip_prefix('@').and_then(|id| id.strip_suffix('@'));
    let mut is_id = false;
    if let Some(id) = between_at_signs
        && found.is_empty()
    {
        typed = id;
        is_id = true;
        found = store.people_called(id)?;
    }

    let mut exact = Vec::new();
    let mut loose = Vec::new();
    for one in found {
        if !is_wanted(&one)? {
            continue;
        }
        if one.person.xref == typed || (one.person.name == typed && !is_id) {
            exact.push(one);
        } else {
            loose.push(one);
        }
    }
    Ok(if exact.is_empty() { loose } else { exact })
}

pub(super) fn nearest_names(store: &Store, typed: &str) -> Result<Vec<String>> {
    let mut suggestions = Suggestions::new(typed);
    store.each_person_name(|_, name| suggestions.offer(name, &name_key(name)))?;
    Ok(suggestions.names())
}
