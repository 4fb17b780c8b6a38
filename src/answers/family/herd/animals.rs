//! A herd's report with a row for each of its animals, which together are a herd book again.

use compact_str::CompactString;
use foldhash::HashMap;

use super::columns::{BookColumns, each_of};
use super::messages::HerdNotice;
use super::report::{HerdReport, measure, with_parents};
use super::selection::Selection;
use crate::answers::family::References;
use crate::answers::{Answer, Database, Result};
use crate::family::{Coefficient, Person, PersonId, father_and_mother, sex_as_parent};
use crate::store::Store;

pub struct HerdBook {
    pub report: HerdReport,
    /// The headers of the other columns.
    pub columns: Vec<String>,
    /// In import order.
    pub animals: Vec<Animal>,
    /// Most of the parents have no known sex, as with plants.
    pub has_sexless_parents: bool,
}

pub struct Animal {
    /// Its id is no other animal's, or parent's.
    pub person: Person,
    /// The ids of the father and the mother.
    pub parents: [Option<CompactString>; 2],
    pub inbreeding: Coefficient,
    pub mean_kinship: Coefficient,
    /// NaN if it is unknown.
    pub equivalent_generations: f64,
}

pub fn herd_book(database: &Database, selection: &Selection) -> Result<Answer<HerdBook>> {
    let mut snapshot = database.read()?;
    let graph = snapshot.store.graph()?;
    let (report, measures) = measure(&mut snapshot, &graph, selection)?;
    let people = with_distinct_ids(&snapshot.store, &with_parents(&graph, &measures.herd))?;
    let parents_of = |id| graph.known_parents(id).filter_map(|it| people.get(&it));
    let animals = measures.herd.iter().enumerate().map(|(place, &id)| {
        let parents = father_and_mother(parents_of(id), |it| sex_as_parent(it));
        Animal {
            person: people[&id].clone(),
            parents: parents.map(|parent| parent.map(|it| it.xref.clone())),
            inbreeding: measures.inbreeding[place],
            mean_kinship: measures.kinships[place],
            equivalent_generations: measures.depths[place],
        }
    });
    let parents = || measures.herd.iter().flat_map(|&id| parents_of(id));
    let sexless = parents().filter(|it| sex_as_parent(it).is_none()).count();

    let BookColumns { kept, outdated, .. } = BookColumns::load(&snapshot.store)?;
    if !outdated.is_empty() && !selection.only_living {
        snapshot.note(HerdNotice::OutdatedBooks { files: outdated }.into());
    }
    Ok(snapshot.answer(HerdBook {
        report,
        columns: kept,
        animals: animals.collect(),
        has_sexless_parents: 2 * sexless > parents().count(),
    }))
}

/// Two files may use one id for two animals, which then get their files' names too.
fn with_distinct_ids(store: &Store, ids: &[PersonId]) -> Result<HashMap<PersonId, Person>> {
    let mut people = HashMap::default();
    let mut uses: HashMap<CompactString, u32> = HashMap::default();
    each_of(store, ids, |id, person| {
        *uses.entry(person.xref.clone()).or_default() += 1;
        people.insert(id, person);
    })?;
    let references = References::of_files(store)?;
    for (&id, person) in people.iter_mut().filter(|(_, it)| uses[&it.xref] > 1) {
        person.xref = references.of(&store.person(id)?).into();
    }
    Ok(people)
}
