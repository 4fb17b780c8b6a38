//! From what a user types to a person.

use std::path::Path;

use crate::answers::{Error, Result};
use crate::import::stored_path;
use crate::kinship::DegreeError;
use crate::store::{Store, StoredPerson};
use crate::text::{Suggestions, clean, name_key};

/// The one person that a name or id stands for. Namesakes are listed, never guessed.
/// `side` says which of a pair is being looked for.
pub(super) fn find_person(
    store: &Store,
    typed: &str,
    side: Option<DegreeError>,
) -> Result<StoredPerson> {
    let typed = clean(typed).into_owned();
    let mut candidates = candidates(store, &typed)?;
    if candidates.len() > 1 {
        return Err(Error::AmbiguousPerson { typed, candidates });
    }
    match candidates.pop() {
        Some(only) => Ok(only),
        None => Err(Error::UnknownPerson {
            nearest: nearest_names(store, &typed)?,
            typed,
            side,
        }),
    }
}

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
    let exact = stored_path(file);
    let in_exact = |one: &StoredPerson| Ok(store.files_naming(one.id)?.contains(&exact));
    let found = called(store, typed, in_exact)?;
    if !found.is_empty() {
        return Ok(found);
    }
    called(store, typed, |one| {
        let paths = store.files_naming(one.id)?;
        Ok(paths.iter().any(|path| Path::new(path).ends_with(file)))
    })
}

/// Exact matches if there are any, or else those that differ in case, accents or spacing.
fn called(
    store: &Store,
    mut typed: &str,
    is_wanted: impl Fn(&StoredPerson) -> Result<bool>,
) -> Result<Vec<StoredPerson>> {
    let mut found = store.people_called(typed)?;
    let between_at_signs = typed.strip_prefix('@').and_then(|id| id.strip_suffix('@'));
    if let Some(id) = between_at_signs
        && found.is_empty()
    {
        typed = id;
        found = store.people_called(id)?;
    }

    let mut exact = Vec::new();
    let mut loose = Vec::new();
    for one in found {
        if !is_wanted(&one)? {
            continue;
        }
        if one.person.name == typed || one.person.xref == typed {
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
