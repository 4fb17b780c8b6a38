//! From what a user types to one person, or to how to tell several apart.

use super::lookup::{as_people, bearers, dated_people, nearest_names, records};
use super::messages::{FamilyNotice, Namesakes};
use super::references::References;
use crate::answers::{Error, Result};
use crate::database::Snapshot;
use crate::family::{DegreeError, PersonId, TypedWords};
use crate::store::{Store, StoredPerson};
use crate::text::{clean, name_key};

const MOST_LISTED: usize = 50;
/// Of the longer names that start with a typed one.
const MOST_CHECKED: usize = 200;

pub struct Identified {
    pub who: StoredPerson,
    /// Those of the person's records that the text fits.
    pub records: Vec<PersonId>,
}

/// The one person that an id, a name, or a name with a year stands for. Namesakes are listed, never guessed.
/// `side` says which of a pair is being looked for.
pub fn identify(
    snapshot: &mut Snapshot,
    typed: &str,
    side: Option<DegreeError>,
) -> Result<Identified> {
    let store = &snapshot.store;
    let typed = clean(typed).into_owned();
    let found = records(store, &typed)?;
    let records = found.iter().map(|record| record.id).collect();
    let mut people = as_people(store, found)?;
    if people.len() > 1 {
        let candidates = namesakes(store, people)?;
        return Err(Error::AmbiguousPerson { typed, candidates });
    }
    if let Some(who) = people.pop() {
        return Ok(Identified { who, records });
    }
    let words = TypedWords::new(&typed);
    let mut fitting = match words.count() {
        0 | 1 => Vec::new(),
        _ => bearers(store, &words)?,
    };
    if fitting.is_empty() {
        let dated = dated_people(store, &typed)?;
        if dated.len() > 1 {
            let candidates = namesakes(store, dated)?;
            return Err(Error::AmbiguousPerson { typed, candidates });
        }
        fitting.extend(dated.iter().map(|who| who.id));
    }
    if let [only] = fitting[..] {
        let who = store.person(only)?;
        let records = store.joins()?.records(only).collect();
        snapshot.note(
            FamilyNotice::TakenAs {
                typed,
                who: Box::new(who.clone()),
            }
            .into(),
        );
        return Ok(Identified { who, records });
    }
    Err(Error::UnknownPerson {
        nearest: nearest_names(store, &typed)?,
        typed,
        side,
    })
}

/// The same for someone who is asked about singly, with a notice if others bear the name too.
pub(super) fn find_person(
    snapshot: &mut Snapshot,
    typed: &str,
    side: Option<DegreeError>,
) -> Result<StoredPerson> {
    let Identified { who, .. } = identify(snapshot, typed, side)?;
    if name_key(typed) == name_key(&who.person.name) {
        let others = other_bearers(&snapshot.store, &who)?;
        if others > 0 {
            let typed = who.person.name.to_string();
            snapshot.note(FamilyNotice::OthersBear { typed, others }.into());
        }
    }
    Ok(who)
}

/// A lone word is looked for in every name. For a full name, the index gives those that go on from it.
fn other_bearers(store: &Store, who: &StoredPerson) -> Result<usize> {
    let name = &who.person.name;
    let words = TypedWords::new(name);
    let mut others = match words.count() {
        1 if name.chars().all(char::is_alphabetic) => bearers(store, &words)?,
        0 | 1 => Vec::new(),
        _ => {
            let mut longer = store.records_starting(name, MOST_CHECKED)?;
            longer.retain(|other| words.are_in_name(&other.person.name));
            as_people(store, longer)?.iter().map(|it| it.id).collect()
        }
    };
    others.retain(|&other| other != who.id);
    Ok(others.len())
}

fn namesakes(store: &Store, people: Vec<StoredPerson>) -> Result<Namesakes> {
    let references = References::of_files(store)?;
    let count = people.len();
    let listed = people.into_iter().take(MOST_LISTED);
    Ok(Namesakes {
        count,
        listed: listed.map(|who| references.refer(who)).collect(),
    })
}
