//! Joining many pairs of records as one edit.

use std::rc::Rc;

use foldhash::HashMap;
use serde::Serialize;

use super::transaction::Transaction;
use crate::answers::family::{
    Disagreement, FamilyError, FamilyNotice, MergeError, ProposedPair, RecordFinder, References,
};
use crate::answers::{Answer, Error, Result};
use crate::database::{Database, Snapshot};
use crate::edit::Edit;
use crate::family::{Conflict, Joins, PersonId};
use crate::import::{List, ListedPair, read_reviewed_pairs};
use crate::progress::Progress;
use crate::store::{Store, StoredPerson, Union};
use crate::text::name_key;

#[derive(Serialize)]
pub struct JoinedPairs {
    #[serde(rename = "unidos")]
    pub joined: usize,
    /// They were one person before, or by an earlier row.
    #[serde(rename = "ya_unidos")]
    pub already_joined: usize,
    /// The rows that the review has turned down.
    #[serde(rename = "descartados")]
    pub declined: usize,
    #[serde(rename = "conflictos")]
    pub disagreements: Vec<Disagreement>,
}

/// Joins all the pairs that a list chooses, or none if any is wrong.
pub fn join_listed(database: &Database, list: &List) -> Result<Answer<JoinedPairs>> {
    let (file, reviewed) = (list.name(), read_reviewed_pairs(list)?);
    if reviewed.chosen.is_empty() {
        let unmarked = reviewed.declined;
        return Err(MergeError::NoPairs { file, unmarked }.into());
    }
    let mut answer = join_pairs(database, &reviewed.chosen, &|line, cause| Error::InPairs {
        file: file.clone().into(),
        line,
        cause: Box::new(cause),
    })?;
    answer.value.declined = reviewed.declined;
    Ok(answer)
}

pub fn join_proposed(database: &Database, pairs: &[&ProposedPair]) -> Result<Answer<JoinedPairs>> {
    let listed = pairs.iter().map(|pair| ListedPair {
        line: 0,
        references: [&pair.a, &pair.b].map(|it| it.reference.clone()),
        names: [&pair.a, &pair.b].map(|it| it.who.person.name.to_string()),
    });
    join_pairs(database, &Vec::from_iter(listed), &|_, cause| cause)
}

/// Says on which line of the list an error is.
type Locate<'a> = &'a dyn Fn(u64, Error) -> Error;

fn join_pairs(
    database: &Database,
    listed: &[ListedPair],
    locate: Locate,
) -> Result<Answer<JoinedPairs>> {
    Transaction::on(database).run(|snapshot| {
        let store = Rc::clone(&snapshot.store);
        let (lines, pairs) = new_pairs(snapshot, listed, database.progress.as_ref(), locate)?;
        let ids = Vec::from_iter(pairs.iter().map(|[a, b]| [a.id, b.id]));
        if let Some((place, descent)) = first_cycle(&store, &ids)? {
            let descent = store.people(descent)?;
            let error = FamilyError::JoinMakesCycle { descent };
            return Err(locate(lines[place], error.into()));
        }
        let disagreements = disagreements(&store, &pairs)?;
        note_disagreements(snapshot, &disagreements);
        database.progress.go_on()?;

        let described = store.describe_all(ids.as_flattened())?;
        match described.as_chunks().0 {
            [] => {}
            &[records] => store.add_edit(&Edit::Join { records })?,
            pairs => store.add_edit(&Edit::JoinPairs {
                pairs: pairs.to_vec(),
            })?,
        }
        Ok(JoinedPairs {
            joined: pairs.len(),
            already_joined: listed.len() - pairs.len(),
            declined: 0,
            disagreements,
        })
    })
}

/// The pairs that are not yet one person, and the line of each.
fn new_pairs(
    snapshot: &mut Snapshot,
    listed: &[ListedPair],
    progress: &dyn Progress,
    locate: Locate,
) -> Result<(Vec<u64>, Vec<[StoredPerson; 2]>)> {
    let mut finder = RecordFinder::new(snapshot, listed.len());
    let mut joins = Joins::clone(&*snapshot.store.joins()?);
    let (mut lines, mut pairs) = (Vec::new(), Vec::new());
    progress.working(listed.len() as u64);
    for pair in listed {
        let mut find = |side: usize| {
            let record = finder.find(snapshot, &pair.references[side]);
            let checked = record.and_then(|record| as_listed(record, pair, side));
            checked.map_err(|cause| locate(pair.line, cause))
        };
        let [a, b] = [find(0)?, find(1)?];
        if joins.person(a.id) != joins.person(b.id) {
            joins.join(a.id, b.id);
            lines.push(pair.line);
            pairs.push([a, b]);
        }
        progress.advanced(1);
        progress.go_on()?;
    }
    Ok((lines, pairs))
}

/// If a tree has been renumbered since the list was written, its ids now stand for other people.
fn as_listed(record: StoredPerson, pair: &ListedPair, side: usize) -> Result<StoredPerson> {
    let (listed, stored) = (&pair.names[side], record.person.name.as_str());
    // A spreadsheet may spoil accents, and turn a name that is a number into something else.
    let letters = |name: &str| name.replace(|c: char| !c.is_ascii_alphabetic(), "");
    let is_same = listed.is_empty()
        || listed == stored
        || stored == record.person.xref
        || letters(listed).eq_ignore_ascii_case(&letters(stored))
        || letters(&name_key(listed)) == letters(&name_key(stored));
    if is_same {
        return Ok(record);
    }
    Err(Error::Merge(MergeError::StalePair {
        reference: pair.references[side].clone(),
        listed: listed.clone(),
        stored: stored.to_owned(),
    }))
}

/// The place of the first pair that would close one, with the line of descent between its two people.
fn first_cycle(store: &Store, pairs: &[[PersonId; 2]]) -> Result<Option<(usize, Vec<PersonId>)>> {
    let records = store.graph_of_records()?;
    let mut joins = Joins::clone(&*store.joins()?);
    let Some(&place) = joins.clone().join_all(&records, pairs).first() else {
        return Ok(None);
    };
    for &[a, b] in &pairs[..place] {
        joins.join(a, b);
    }
    Ok(joins.descent(&records, pairs[place]).map(|it| (place, it)))
}

/// What the two people of each pair can't both have right. It is asked before they are joined.
pub(super) fn disagreements(
    store: &Store,
    pairs: &[[StoredPerson; 2]],
) -> Result<Vec<Disagreement>> {
    let joins = store.joins()?;
    let references = References::of_files(store)?;
    let mut found = Vec::new();
    let mut add = |[a, b]: [&StoredPerson; 2], conflict| {
        let [a, b] = [a, b].map(|record| references.refer(record.clone()));
        found.push(Disagreement { a, b, conflict });
    };
    for [a, b] in pairs {
        let whole = |record: &StoredPerson| {
            let has_others = joins.records(record.id).nth(1).is_some();
            has_others.then(|| store.person(record.id)).transpose()
        };
        let (one, other) = (whole(a)?, whole(b)?);
        let (one, other) = (one.as_ref().unwrap_or(a), other.as_ref().unwrap_or(b));
        for conflict in Conflict::all(&one.person, &other.person) {
            add([a, b], conflict);
        }
    }
    for (people, conflict) in wedding_conflicts(store, pairs)? {
        add(
            [&store.person(people[0])?, &store.person(people[1])?],
            conflict,
        );
    }
    Ok(found)
}

/// Those of the couples that become one, each with the two people whose join makes them so.
fn wedding_conflicts(
    store: &Store,
    pairs: &[[StoredPerson; 2]],
) -> Result<Vec<([PersonId; 2], Conflict)>> {
    let mut after = Joins::clone(&*store.joins()?);
    for [a, b] in pairs {
        after.join(a.id, b.id);
    }
    let mut couples = HashMap::default();
    let mut merging = Vec::new();
    store.each_couple(|mut couple, _, _| {
        if couple.iter().any(|&it| after.records(it).nth(1).is_some()) {
            couple.sort_by_key(|&person| after.person(person));
            let first = *couples
                .entry(couple.map(|it| after.person(it)))
                .or_insert(couple);
            merging.extend((first != couple).then_some([first, couple]));
        }
    })?;
    let wedding = |[one, partner]: [PersonId; 2]| -> Result<Union> {
        let mut unions = store.unions(one)?.into_iter();
        Ok(unions.find(|it| it.partner == partner).unwrap_or_default())
    };
    let mut found = Vec::new();
    for [first, second] in merging {
        let (one, other) = (wedding(first)?, wedding(second)?);
        let side = usize::from(first[0] == second[0]);
        let conflicts =
            Conflict::of_event("boda", [&one.date, &one.place], [&other.date, &other.place]);
        found.extend(
            conflicts
                .into_iter()
                .map(|it| ([first[side], second[side]], it)),
        );
    }
    Ok(found)
}

pub(super) fn note_disagreements(snapshot: &mut Snapshot, all: &[Disagreement]) {
    const MOST_SHOWN: usize = 20;
    if !all.is_empty() {
        let first = all.iter().take(MOST_SHOWN).cloned().collect();
        let count = all.len();
        snapshot.note(FamilyNotice::FactsConflict { first, count }.into());
    }
}
