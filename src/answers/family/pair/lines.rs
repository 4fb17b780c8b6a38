//! Every line of blood between two people.

use std::collections::hash_map::Entry;
use std::rc::Rc;

use foldhash::HashMap;
use serde::{Serialize, Serializer};

use crate::answers::Result;
use crate::family::{self, Coefficient, Graph, KinshipCalculator, PersonId, Relation};
use crate::store::{Store, StoredPerson};

#[derive(Serialize)]
pub struct Lines {
    #[serde(rename = "lazos")]
    pub listed: Vec<Line>,
    /// The kinship that comes by other lines.
    #[serde(rename = "resto")]
    pub rest: Coefficient,
    #[serde(skip)]
    pub is_complete: bool,
}

#[derive(Serialize)]
pub struct Line {
    #[serde(rename = "relacion")]
    name: Option<String>,
    #[serde(rename = "arriba")]
    pub up: usize,
    #[serde(rename = "abajo")]
    pub down: usize,
    #[serde(rename = "ancestro")]
    pub ancestor: StoredPerson,
    /// From A to B. Thousands of lines may pass through the same few people.
    #[serde(rename = "camino", serialize_with = "each_person")]
    pub people: Vec<Rc<StoredPerson>>,
    #[serde(rename = "aporte")]
    pub contribution: Coefficient,
    #[serde(skip)]
    pub relation: Option<Relation>,
}

fn each_person<S: Serializer>(
    people: &[Rc<StoredPerson>],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(people.iter().map(Rc::as_ref))
}

/// The lines that meet in one couple, or in one person.
pub struct CoupleLines<'a> {
    pub ancestors: Vec<&'a StoredPerson>,
    /// Each way down to the two, with what it contributes through all the ancestors.
    pub ways: Vec<(&'a Line, Coefficient)>,
}

impl Lines {
    pub fn load(
        store: &Store,
        graph: &Graph,
        calculator: &mut KinshipCalculator,
        [a, b]: [&StoredPerson; 2],
        most: usize,
    ) -> Result<Lines> {
        let found = family::lines(calculator, [a.id, b.id], most);
        let mut loaded: HashMap<PersonId, Rc<StoredPerson>> = HashMap::default();
        let mut listed = Vec::new();
        for line in found.listed {
            for &id in &line.people {
                if let Entry::Vacant(place) = loaded.entry(id) {
                    place.insert(Rc::new(store.person(id)?));
                }
            }
            let people: Vec<_> = line
                .people
                .iter()
                .map(|id| Rc::clone(&loaded[id]))
                .collect();
            let distance = line.distance(graph);
            listed.push(Line {
                name: distance.name().map(|it| it.for_sex(b.person.sex)),
                up: distance.up,
                down: distance.down,
                ancestor: StoredPerson::clone(&people[line.up]),
                people,
                contribution: line.contribution,
                relation: distance.full_name(),
            });
        }
        Ok(Lines {
            listed,
            rest: found.rest,
            is_complete: found.is_complete,
        })
    }

    /// Two lines that differ only in their ancestor are one way through a couple. Nearest first.
    pub fn by_couple(&self) -> Vec<CoupleLines<'_>> {
        let ways = grouped(&self.listed, |line| {
            let mut below: Vec<PersonId> = line.people.iter().map(|who| who.id).collect();
            below.remove(line.up);
            (line.up, below)
        });
        let ancestors_of = |way: &[&Line]| {
            let mut ids: Vec<PersonId> = way.iter().map(|line| line.ancestor.id).collect();
            ids.sort_unstable();
            ids.dedup();
            ids
        };
        let couples = grouped(&ways, |way| ancestors_of(way))
            .into_iter()
            .map(|ways| {
                let mut ancestors: Vec<_> = ways[0].iter().map(|&line| &line.ancestor).collect();
                ancestors.dedup_by_key(|who| who.id);
                let sums = ways
                    .iter()
                    .map(|way| (way[0], way.iter().map(|it| it.contribution).sum()));
                CoupleLines {
                    ancestors,
                    ways: sums.collect(),
                }
            });
        couples.collect()
    }
}

/// In the order in which each key first comes.
fn grouped<T, K: std::hash::Hash + Eq>(items: &[T], key: impl Fn(&T) -> K) -> Vec<Vec<&T>> {
    let mut places = HashMap::default();
    let mut groups: Vec<Vec<&T>> = Vec::new();
    for item in items {
        let place = *places.entry(key(item)).or_insert(groups.len());
        groups.resize_with(groups.len().max(place + 1), Vec::new);
        groups[place].push(item);
    }
    groups
}
