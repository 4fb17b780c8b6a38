//! From what a user types to one person, or to how to tell several apart.

use std::path::PathBuf;

use super::lookup::{candidates, nearest_names};
use super::namesakes::{Namesake, Namesakes};
use crate::answers::{Error, Result};
use crate::kinship::DegreeError;
use crate::store::{Store, StoredPerson};
use crate::text::clean;

const MOST_LISTED: usize = 50;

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
        let candidates = namesakes(store, candidates)?;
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

fn namesakes(store: &Store, people: Vec<StoredPerson>) -> Result<Namesakes> {
    let count = people.len();
    let mut listed = Vec::new();
    for who in people.into_iter().take(MOST_LISTED) {
        let handle = handle(store, &who)?;
        listed.push(Namesake { who, handle });
    }
    Ok(Namesakes { count, listed })
}

/// Each form is tried as if it had been typed, so the one that is offered works.
fn handle(store: &Store, who: &StoredPerson) -> Result<String> {
    let id = &who.person.xref;
    let path = PathBuf::from(&who.file);
    let parts: Vec<_> = path.components().collect();
    for start in (0..parts.len()).rev() {
        let ending: PathBuf = parts[start..].iter().collect();
        let ending = ending.display();
        // The second is for an id that is also someone's name.
        for handle in [format!("{ending}:{id}"), format!("{ending}:@{id}@")] {
            let found = candidates(store, &clean(&handle))?;
            let is_an_option = handle.starts_with('-');
            if !is_an_option && matches!(&found[..], [only] if only.id == who.id) {
                return Ok(handle);
            }
        }
    }
    Ok(format!("{}:{id}", who.file))
}
