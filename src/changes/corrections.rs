//! Correcting a person, and adding one. No file changes: each is an edit that lies over them.

use std::rc::Rc;

use serde::Serialize;

use super::correction_query::CorrectionQuery;
use super::transaction::Transaction;
use crate::answers::edits::sentence;
use crate::answers::family::identify::identify;
use crate::answers::family::{CorrectionError, CorrectionNotice, References, Referred};
use crate::answers::{Answer, Result};
use crate::database::{Database, Snapshot};
use crate::edit::{Correction, Edit, EditId};
use crate::family::{Fact, Facts, Link, LinkKind, Obstacle, Person, PersonId, TieChange};
use crate::store::{Store, Union};

#[derive(Serialize)]
pub struct Corrected {
    #[serde(flatten)]
    pub who: Referred,
    /// `None` if all was already so, and nothing was stored.
    #[serde(rename = "cambio")]
    pub edit: Option<EditId>,
    #[serde(rename = "descripcion")]
    pub description: Option<String>,
}

pub fn correct(
    database: &Database,
    person: &str,
    query: &CorrectionQuery,
) -> Result<Answer<Corrected>> {
    let facts = query.checked_facts()?;
    Transaction::on(database).run(|snapshot| {
        let store = Rc::clone(&snapshot.store);
        let record = identify(snapshot, person, None)?.records[0];
        let facts = news_among(&store, record, facts)?;
        let ties = query.ties(snapshot, record)?;
        let made = store.tentatively(|| -> Result<_> {
            let before = households(&store, record, &ties)?;
            let made = store_edit(snapshot, Edit::Correct, record, facts, &ties)?;
            Ok((households(&store, record, &ties)? != before).then_some(made))
        })?;
        outcome(&store, record, made)
    })
}

pub fn add_person(
    database: &Database,
    name: &str,
    query: &CorrectionQuery,
) -> Result<Answer<Corrected>> {
    let mut query = query.clone();
    query.facts.insert(Fact::Name, name.into());
    let mut facts = query.checked_facts()?;
    facts.retain(|_, value| !value.is_empty());
    Transaction::on(database).run(|snapshot| {
        let store = Rc::clone(&snapshot.store);
        let name = facts[&Fact::Name].clone();
        let namesakes = store.records_called(&name)?;
        // The relatives are looked for first, since a son may have his father's name.
        let record = store.next_added()?;
        let ties = query.ties(snapshot, record)?;
        store.describe_added(&name)?;
        let made = store_edit(snapshot, Edit::AddPerson, record, facts, &ties)?;
        if let Some(namesake) = namesakes.into_iter().next() {
            let other = Box::new(References::of_files(&store)?.refer(namesake));
            snapshot.note(CorrectionNotice::Namesake { other }.into());
        }
        outcome(&store, record, Some(made))
    })
}

/// Without the facts that the person has already, and that none of their records denies.
fn news_among(store: &Store, record: PersonId, mut facts: Facts) -> Result<Facts> {
    let mut records = Vec::new();
    for record in store.joins()?.records(record) {
        records.push(store.record(record)?.person);
    }
    // Clearing the date of a death must not clear the death, where the user says that too.
    let changes_death = |fact| Fact::OF_DEATH.contains(fact) && *fact != Fact::Dead;
    let clears_death = facts
        .iter()
        .any(|(it, to)| changes_death(it) && to.is_empty());
    facts.retain(|&fact, value| {
        let mut said = records.iter().map(|it| it.fact(fact));
        let is_said = said.clone().any(|it| it == value.as_str());
        let is_denied = said.any(|it| !it.is_empty() && it != value.as_str());
        !is_said || is_denied || (fact == Fact::Dead && clears_death)
    });
    Ok(facts)
}

/// All that a correction can alter of one person.
#[derive(PartialEq)]
struct Household {
    records: Vec<Person>,
    parents: Vec<Link>,
    unions: Vec<Union>,
}

/// Of everyone whom a correction names.
fn households(
    store: &Store,
    record: PersonId,
    ties: &[TieChange<PersonId>],
) -> Result<Vec<Household>> {
    let joins = store.joins()?;
    let household = |record| {
        let records = joins.records(record).map(|it| Ok(store.record(it)?.person));
        Ok(Household {
            records: records.collect::<Result<_>>()?,
            parents: store.links_to_parents(record)?,
            unions: store.unions(record)?,
        })
    };
    let named = ties.iter().flat_map(TieChange::people).chain([record]);
    named.map(household).collect()
}

/// It fails unless the whole edit comes into force. Returns its number and its description.
fn store_edit(
    snapshot: &mut Snapshot,
    kind: fn(Correction) -> Edit,
    record: PersonId,
    facts: Facts,
    ties: &[TieChange<PersonId>],
) -> Result<(EditId, String)> {
    let store = Rc::clone(&snapshot.store);
    let mut links_before = Vec::new();
    for change in ties {
        if let TieChange::Parents { child, .. } = *change {
            links_before.extend(store.links_to_parents(child)?);
        }
    }
    let described = |change: &TieChange<PersonId>| change.try_map(|it| store.describe(it));
    let edit = kind(Correction {
        record: store.describe(record)?,
        facts,
        ties: ties.iter().map(described).collect::<Result<_, _>>()?,
    });
    store.add_edit(&edit)?;
    let number = store.last_edit()?;
    if let Some(obstacle) = store.obstacles()?.remove(&number) {
        return Err(refusal(&store, obstacle)?.into());
    }
    for link in links_before {
        let links = store.links_to_parents(link.child)?;
        if !links.iter().any(|it| it.parent == link.parent) {
            let parent = Box::new(store.person(link.parent)?);
            let child = Box::new(store.person(link.child)?);
            snapshot.note(CorrectionNotice::NoLongerParent { parent, child }.into());
        }
    }
    Ok((number, sentence(&store, &edit)?))
}

fn refusal(store: &Store, obstacle: Obstacle) -> Result<CorrectionError> {
    Ok(match obstacle {
        Obstacle::Cycle(descent) => CorrectionError::Cycle {
            descent: store.people(descent)?,
        },
        Obstacle::UnclearParents { child } => {
            let mut links = store.links_to_parents(child)?;
            links.retain(|link| link.kind == LinkKind::Birth);
            CorrectionError::UnclearParents {
                child: Box::new(store.person(child)?),
                parents: store.people(links.iter().map(|link| link.parent))?,
            }
        }
        Obstacle::Missing => return Err(crate::store::Error::LostPerson.into()),
    })
}

fn outcome(store: &Store, record: PersonId, made: Option<(EditId, String)>) -> Result<Corrected> {
    let (edit, description) = made.unzip();
    Ok(Corrected {
        who: References::of_files(store)?.refer(store.person(record)?),
        edit,
        description,
    })
}
