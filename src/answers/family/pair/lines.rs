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
    /// `None` for an unknown parent of two siblings.
    #[serde(rename = "ancestro")]
    pub ancestor: Option<StoredPerson>,
    /// From A to B. Thousands of lines may pass through the same few people.
    #[serde(rename = "camino", serialize_with = "each_person")]
    pub people: Vec<Rc<StoredPerson>>,
    #[serde(rename = "aporte")]
    pub contribution: Coefficient,
    #[serde(rename = "grado_canonico")]
    pub canonical_degree: Option<String>,
    #[serde(skip)]
    pub relation: Option<Relation>,
}

impl Line {
    /// Those below the ancestor: from A up, and down to B.
    fn sides(&self) -> [&[Rc<StoredPerson>]; 2] {
        [
            &self.people[..self.up],
            &self.people[self.people.len() - self.down..],
        ]
    }

    /// The names from the ancestor down to A, and down to B.
    pub fn descents(&self) -> [Vec<&str>; 2] {
        let [mut to_a, to_b] = self
            .sides()
            .map(|side| Vec::from_iter(side.iter().map(|it| it.person.name.as_str())));
        to_a.reverse();
        [to_a, to_b]
    }
}

fn each_person<S: Serializer>(
    people: &[Rc<StoredPerson>],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(people.iter().map(Rc::as_ref))
}

/// The lines that meet in one couple, or in one person.
pub struct CoupleLines<'a> {
    pub ancestors: Vec<Option<&'a StoredPerson>>,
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
            for &id in line.people.iter().filter(|&&id| graph.is_person(id)) {
                if let Entry::Vacant(place) = loaded.entry(id) {
                    place.insert(Rc::new(store.person(id)?));
                }
            }
            let people = line.people.iter().filter_map(|id| loaded.get(id).cloned());
            let distance = line.distance(graph);
            listed.push(Line {
                name: distance.name().map(|it| it.for_sex(b.person.sex)),
                up: distance.up,
                down: distance.down,
                ancestor: loaded
                    .get(&line.people[line.up])
                    .map(|it| StoredPerson::clone(it)),
                people: people.collect(),
                contribution: line.contribution,
                canonical_degree: distance.canonical_degree(),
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
            let below = line.sides().into_iter().flatten().map(|who| who.id);
            (line.up, Vec::from_iter(below))
        });
        let ancestors_of = |way: &[&Line]| {
            // Unknown parents are told apart by their child.
            let id = |line: &&Line| {
                line.ancestor
                    .as_ref()
                    .unwrap_or_else(|| &line.people[line.up])
                    .id
            };
            let mut ids: Vec<_> = way
                .iter()
                .map(|line| (line.ancestor.is_some(), id(line)))
                .collect();
            ids.sort_unstable();
            ids.dedup();
            ids
        };
        let couples = grouped(&ways, |way| ancestors_of(way))
            .into_iter()
            .map(|ways| {
                let mut ancestors: Vec<_> =
                    ways[0].iter().map(|&line| line.ancestor.as_ref()).collect();
                ancestors.dedup_by_key(|who| who.map(|who| who.id));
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
