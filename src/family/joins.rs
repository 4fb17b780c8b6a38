//! Records that are one person. The first imported stands for them all.

use foldhash::{HashMap, HashSet};

use super::graph::{Edge, Graph, PersonId};
use crate::algo::{Side, shortest_path};

#[derive(Clone, Default)]
pub struct Joins {
    /// Each later record's first.
    firsts: HashMap<PersonId, PersonId>,
    /// Each first record's later ones, ascending.
    laters: HashMap<PersonId, Vec<PersonId>>,
    /// Links, as a parent's record and a child's, that a later record of the child corrects.
    superseded: HashSet<[PersonId; 2]>,
}

impl Joins {
    pub fn is_empty(&self) -> bool {
        self.firsts.is_empty()
    }

    /// How many records another stands for.
    pub fn len(&self) -> usize {
        self.firsts.len()
    }

    /// Each later record, with the first.
    pub fn iter(&self) -> impl Iterator<Item = (PersonId, PersonId)> {
        self.firsts.iter().map(|(&later, &first)| (later, first))
    }

    /// The record that stands for this one, which is usually itself.
    pub fn person(&self, record: PersonId) -> PersonId {
        self.firsts.get(&record).copied().unwrap_or(record)
    }

    /// All those of a record's person, in import order.
    pub fn records(&self, record: PersonId) -> impl Iterator<Item = PersonId> {
        let first = self.person(record);
        let laters = self.laters.get(&first).into_iter().flatten();
        std::iter::once(first).chain(laters.copied())
    }

    pub fn join(&mut self, a: PersonId, b: PersonId) {
        let mut records: Vec<PersonId> = self.records(a).chain(self.records(b)).collect();
        records.sort_unstable();
        records.dedup();
        let first = records.remove(0);
        for &later in &records {
            self.laters.remove(&later);
            self.firsts.insert(later, first);
        }
        self.laters.insert(first, records);
    }

    pub fn supersede(&mut self, link: [PersonId; 2]) {
        self.superseded.insert(link);
    }

    pub fn is_superseded(&self, parent: PersonId, child: PersonId) -> bool {
        self.superseded.contains(&[parent, child])
    }

    /// The line from one of the two down to the other, which joining them would make a cycle.
    /// `records` is the graph without any join.
    pub fn descent(&self, records: &Graph, pair: [PersonId; 2]) -> Option<Vec<PersonId>> {
        let [a, b] = pair.map(|record| self.person(record));
        if a == b {
            return None;
        }
        let down = |top, bottom| {
            shortest_path(top, bottom, |side, person, next| {
                for record in self.records(person) {
                    match side {
                        Side::Start => {
                            next.extend(records.children(record).map(|it| self.person(it)))
                        }
                        Side::Goal => {
                            next.extend(records.parents(record).map(|it| self.person(it)))
                        }
                    }
                }
            })
        };
        down(a, b).or_else(|| down(b, a))
    }

    pub fn edge(&self, edge: Edge) -> Edge {
        Edge {
            parent: self.person(edge.parent),
            child: self.person(edge.child),
            ..edge
        }
    }
}
