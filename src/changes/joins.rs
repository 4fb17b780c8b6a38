//! Making two records one person, and parting them again.

use std::collections::BTreeSet;
use std::rc::Rc;

use serde::Serialize;

use super::join_pairs;
use super::transaction::Transaction;
use crate::answers::family::identify::{Identified, identify};
use crate::answers::family::{
    Disagreement, FamilyError, FamilyNotice, LikelySame, References, Referred,
};
use crate::answers::{Answer, Result};
use crate::database::Database;
use crate::edit::Edit;
use crate::family::{Joins, LinkKind, PersonId, are_alike};
use crate::store::{JoinEnd, Store, StoredPerson};

#[derive(Serialize)]
pub struct Joined {
    /// The first stands for them all.
    #[serde(rename = "registros")]
    pub records: Vec<Referred>,
    /// `false` if they were already one person.
    #[serde(rename = "nueva")]
    pub is_new: bool,
    /// Their parents, who are likely the same too.
    #[serde(rename = "sugerencias")]
    pub suggestions: Vec<LikelySame>,
    #[serde(rename = "conflictos")]
    pub disagreements: Vec<Disagreement>,
}

#[derive(Serialize)]
pub struct Separated {
    /// Those that now stand alone.
    #[serde(rename = "registros")]
    pub records: Vec<Referred>,
}

pub fn join(database: &Database, a: &str, b: &str) -> Result<Answer<Joined>> {
    Transaction::on(database).run(|snapshot| {
        let store = Rc::clone(&snapshot.store);
        let a = identify(snapshot, a, None)?;
        let b = identify(snapshot, b, None)?;
        let is_new = a.who.id != b.who.id;
        let references = References::of_files(&store)?;
        let mut suggestions = Vec::new();
        let mut disagreements = Vec::new();
        if is_new {
            let pair = [a.records[0], b.records[0]];
            if let Some(descent) = store.joins()?.descent(&store.graph_of_records()?, pair) {
                let descent = store.people(descent)?;
                return Err(FamilyError::JoinMakesCycle { descent }.into());
            }
            if have_different_sexes(&a.who, &b.who) {
                snapshot.note(FamilyNotice::SexesDiffer.into());
            }
            let records = [store.record(pair[0])?, store.record(pair[1])?];
            disagreements = join_pairs::disagreements(&store, &[records])?;
            join_pairs::note_disagreements(snapshot, &disagreements);
            suggestions = parents_to_join(&store, [a.who.id, b.who.id], &references)?;
            let records = [store.describe(pair[0])?, store.describe(pair[1])?];
            store.add_edit(&Edit::Join { records })?;
        }
        Ok(Joined {
            records: referred(&store, store.joins()?.records(a.who.id), &references)?,
            is_new,
            suggestions,
            disagreements,
        })
    })
}

/// The records that the text fits leave their person. A name usually fits them all.
pub fn separate(database: &Database, person: &str) -> Result<Answer<Separated>> {
    Transaction::on(database).run(|snapshot| {
        let Identified { who, records } = identify(snapshot, person, None)?;
        let store = &snapshot.store;
        let all: Vec<PersonId> = store.joins()?.records(who.id).collect();
        let Some(edit) = separation(store, &records)? else {
            let who = Box::new(who);
            return Err(match all[..] {
                [_, .., last] => {
                    let file = store.record(last)?.file;
                    FamilyError::JoinedByHerd { who, file }.into()
                }
                _ => FamilyError::NotJoined { who }.into(),
            });
        };
        store.add_edit(&edit)?;
        // A record that is left by itself stands alone too.
        let staying = all.iter().filter(|it| !records.contains(it)).count();
        let alone = if staying > 1 { records } else { all };
        Ok(Separated {
            records: referred(store, alone, &References::of_files(store)?)?,
        })
    })
}

/// `None` if none of the records is joined to another.
fn separation(store: &Store, records: &[PersonId]) -> Result<Option<Edit>> {
    let in_force = store.joins()?;
    let is_leaving = |end: &JoinEnd| end.record.is_some_and(|it| records.contains(&it));
    let mut leaving = BTreeSet::new();
    let mut left_behind = BTreeSet::new();
    let mut missing = Vec::new();
    let mut remaining = Joins::default();
    for join in store.stored_joins()? {
        let ends = join.ends.iter();
        leaving.extend(
            ends.filter(|end| is_leaving(end))
                .map(|end| end.description),
        );
        if join.ends.iter().any(is_leaving) {
            missing.extend(
                join.ends
                    .iter()
                    .filter(|end| end.record.is_none())
                    .map(|end| end.description),
            );
        }
        let Some(pair) = join.records().filter(|_| join.is_in_force(&in_force)) else {
            continue;
        };
        if join.ends.iter().any(is_leaving) {
            left_behind.extend(pair.into_iter().filter(|it| !records.contains(it)));
        } else {
            remaining.join(pair[0], pair[1]);
        }
    }

    // Those who stay may have been one person only through a record that leaves.
    let mut rejoined = Vec::new();
    if let Some(&first) = left_behind.first() {
        missing.insert(0, store.describe(first)?);
    }
    rejoined.extend(missing.array_windows::<2>());
    for &[one, other] in Vec::from_iter(left_behind).array_windows() {
        if remaining.person(one) != remaining.person(other) {
            remaining.join(one, other);
            rejoined.push([store.describe(one)?, store.describe(other)?]);
        }
    }
    let leaving = Vec::from_iter(leaving);
    Ok((!leaving.is_empty()).then_some(Edit::Separate { leaving, rejoined }))
}

fn referred(
    store: &Store,
    records: impl IntoIterator<Item = PersonId>,
    references: &References,
) -> Result<Vec<Referred>> {
    let refer = |id| Ok(references.refer(store.record(id)?));
    records.into_iter().map(refer).collect()
}

fn have_different_sexes(a: &StoredPerson, b: &StoredPerson) -> bool {
    let sexes = a.person.sex.zip(b.person.sex);
    sexes.is_some_and(|(one, other)| one != other)
}

/// Each birth parent of one with that of the other who has the same sex or, where it is unknown, a like name.
fn parents_to_join(
    store: &Store,
    pair: [PersonId; 2],
    references: &References,
) -> Result<Vec<LikelySame>> {
    let parents = |child| -> Result<BTreeSet<PersonId>> {
        let links = store.links_to_parents(child)?.into_iter();
        Ok(links
            .filter(|it| it.kind == LinkKind::Birth)
            .map(|it| it.parent)
            .collect())
    };
    let (of_a, of_b) = (parents(pair[0])?, parents(pair[1])?);
    let only_of_a = store.people(of_a.difference(&of_b).copied())?;
    let only_of_b = store.people(of_b.difference(&of_a).copied())?;
    let mut suggestions = Vec::new();
    for one in &only_of_a {
        for other in only_of_b
            .iter()
            .filter(|other| !have_different_sexes(one, other))
        {
            let are_named_alike = are_alike(&one.person.name, &other.person.name);
            let have_one_sex = one.person.sex.is_some() && other.person.sex.is_some();
            let are_the_only_ones = only_of_a.len() == 1 && only_of_b.len() == 1;
            if !(are_named_alike || have_one_sex || are_the_only_ones) {
                continue;
            }
            let names = if are_named_alike {
                "y sus nombres casan"
            } else {
                "aunque sus nombres difieren"
            };
            let (a, b) = if one.id < other.id {
                (one, other)
            } else {
                (other, one)
            };
            suggestions.push(LikelySame {
                a: references.refer(a.clone()),
                b: references.refer(b.clone()),
                reason: format!("son progenitores de la misma persona, {names}"),
            });
        }
    }
    Ok(suggestions)
}
