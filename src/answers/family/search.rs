//! Finding people by any parts of their name.

use compact_str::CompactString;
use foldhash::HashSet;
use serde::Serialize;

use super::Page;
use super::lookup::{bearers, nearest_names, records};
use super::references::References;
use crate::algo::merge_sort_by_key;
use crate::answers::{Answer, Database, Notice, Result};
use crate::family::{DatedName, NameSearch, PersonId, Sex, TypedWords};
use crate::store::{Store, StoredPerson};
use crate::text::{clean, name_key};

#[derive(Default, Serialize)]
pub struct FoundPerson {
    #[serde(flatten)]
    pub who: StoredPerson,
    #[serde(rename = "sexo")]
    sex: Option<&'static str>,
    #[serde(rename = "nacimiento")]
    born: Option<CompactString>,
    #[serde(rename = "defuncion")]
    died: Option<CompactString>,
    #[serde(rename = "referencia")]
    pub reference: String,
}

impl FoundPerson {
    pub(super) fn new(who: StoredPerson, references: &References) -> FoundPerson {
        FoundPerson {
            sex: who.person.sex.map(Sex::as_str),
            born: known(&who.person.born),
            died: known(&who.person.died),
            reference: references.of(&who),
            who,
        }
    }
}

pub(super) fn known(text: &CompactString) -> Option<CompactString> {
    (!text.is_empty()).then(|| text.clone())
}

/// Whole words rank before the starts of words, and those before other parts.
/// With nothing typed, it lists everyone in import order.
/// A number that is in no such name is taken for a year of birth or death.
pub fn search(database: &Database, typed: &str, page: Page) -> Result<Answer<Vec<FoundPerson>>> {
    let mut snapshot = database.read()?;
    let store = &snapshot.store;
    let typed = clean(typed);
    let mut found = matches(store, &typed, page.end().max(1))?;
    if found.is_empty() {
        found = matches_with_years(store, &typed, page.end().max(1))?;
    }
    let references = References::of_files(store)?;
    let people = store.people(page.of(found.iter().copied()))?.into_iter();
    let people = people
        .map(|who| FoundPerson::new(who, &references))
        .collect();
    if found.is_empty() {
        let nearest = nearest_names(store, &typed)?;
        if !nearest.is_empty() {
            snapshot.note(Notice::NobodyFound { nearest });
        }
    }
    Ok(snapshot.answer(people))
}

/// Whether a text is a name that several people have, alone or among their other names and surnames.
pub fn is_shared_name(database: &Database, typed: &str) -> Result<bool> {
    let store = database.read()?.store;
    let typed = clean(typed);
    let is_called_so = |it: &StoredPerson| {
        let mut names = [&it.person.name].into_iter().chain(it.person.other_names());
        names.any(|name| name_key(name) == name_key(&typed))
    };
    let is_name = records(&store, &typed)?.iter().any(is_called_so);
    Ok(is_name && bearers(&store, &TypedWords::new(&typed))?.len() > 1)
}

/// At least the first `most`, with those whose whole name or id it is before the rest.
fn matches(store: &Store, typed: &str, most: usize) -> Result<Vec<PersonId>> {
    let joins = store.joins()?;
    if typed.is_empty() {
        let mut first = store.first_ids(most.saturating_add(joins.len()))?;
        first.retain(|&id| joins.person(id) == id);
        return Ok(first);
    }
    let named = merge_sort_by_key(records(store, typed)?, |it| name_key(&it.person.name));
    // A joined person may take a place for each record.
    let mut search = NameSearch::new(typed, most.saturating_add(joins.len()));
    store.each_name_block(|block| search.scan(block))?;

    let records = named.iter().map(|record| record.id).chain(search.found());
    let mut seen = HashSet::default();
    let people = records.map(|record| joins.person(record));
    Ok(people.filter(|&person| seen.insert(person)).collect())
}

fn matches_with_years(store: &Store, typed: &str, most: usize) -> Result<Vec<PersonId>> {
    let mut found = Vec::new();
    let Some(dated) = DatedName::parse(typed) else {
        return Ok(found);
    };
    for id in matches(store, &dated.name, usize::MAX)? {
        if found.len() < most && dated.may_fit_years_of(&store.person(id)?.person) {
            found.push(id);
        }
    }
    Ok(found)
}
