//! Records that are one person, and the links between records that are cut or added. The first imported
//! record stands for them all.

use foldhash::{HashMap, HashSet};

use super::cycles::suspects;
use super::graph::{Edge, Graph, PersonId};
use crate::algo::{Side, shortest_path};

/// Checking up to so many joins one by one is quicker than a look at the whole graph.
const FEW_PAIRS: usize = 16;

/// Every question loads them, so they are two flat arrays. Both hold distances between ids, and thus 0 for
/// a record that stands alone.
#[derive(Clone, Default)]
pub struct Joins {
    /// How far back each record's first is.
    to_first: Vec<u32>,
    /// How far ahead the person's next record is.
    to_next: Vec<u32>,
    later_records: usize,
    /// Links, as a parent's record and a child's, that a later record of the child corrects, or the user does.
    superseded: HashSet<[PersonId; 2]>,
    /// The links that the user has added, by the child's record and by the parent's.
    added_up: HashMap<PersonId, Vec<Edge>>,
    added_down: HashMap<PersonId, Vec<Edge>>,
}

impl Joins {
    pub fn is_empty(&self) -> bool {
        self.later_records == 0
    }

    /// Whether the links between people are just those that the files give between records.
    pub fn leaves_links_alone(&self) -> bool {
        self.is_empty() && self.superseded.is_empty() && self.added_up.is_empty()
    }

    /// How many records another stands for.
    pub fn len(&self) -> usize {
        self.later_records
    }

    /// Each later record, with the first.
    pub fn iter(&self) -> impl Iterator<Item = (PersonId, PersonId)> {
        let laters = (0..).zip(&self.to_first).filter(|&(_, &back)| back > 0);
        laters.map(|(later, back)| (later, later - back))
    }

    /// The record that stands for this one, which is usually itself.
    pub fn person(&self, record: PersonId) -> PersonId {
        record - self.to_first.get(record as usize).unwrap_or(&0)
    }

    /// All those of a record's person, in import order.
    pub fn records(&self, record: PersonId) -> impl Iterator<Item = PersonId> {
        std::iter::successors(Some(self.person(record)), |&record| self.next(record))
    }

    fn next(&self, record: PersonId) -> Option<PersonId> {
        let &ahead = self.to_next.get(record as usize)?;
        (ahead > 0).then_some(record + ahead)
    }

    pub fn join(&mut self, a: PersonId, b: PersonId) {
        let [a, b] = [a, b].map(|record| self.person(record));
        if a == b {
            return;
        }
        let (first, other) = (a.min(b), a.max(b));
        if self.to_first.len() <= other as usize {
            self.to_first.resize(other as usize + 1, 0);
            self.to_next.resize(other as usize + 1, 0);
        }
        // The other person's records are threaded into the first one's, in order.
        let mut previous = first;
        let mut arriving = Some(other);
        while let Some(record) = arriving {
            arriving = self.next(record);
            while let Some(next) = self.next(previous).filter(|&next| next < record) {
                previous = next;
            }
            self.to_next[record as usize] = self.next(previous).map_or(0, |next| next - record);
            self.to_next[previous as usize] = record - previous;
            self.to_first[record as usize] = record - first;
        }
        self.later_records += 1;
    }

    /// Joins the pairs in order, less each that would close a cycle, and returns the places of those.
    /// `records` is the graph without any join.
    pub fn join_all(&mut self, records: &Graph, pairs: &[[PersonId; 2]]) -> Vec<usize> {
        let may_close_cycle = self.suspect_pairs(records, pairs);
        let mut refused = Vec::new();
        for (place, &pair) in pairs.iter().enumerate() {
            if may_close_cycle[place] && self.descent(records, pair).is_some() {
                refused.push(place);
            } else {
                self.join(pair[0], pair[1]);
            }
        }
        refused
    }

    /// A pair that is on no cycle once all are joined is on none before.
    fn suspect_pairs(&self, records: &Graph, pairs: &[[PersonId; 2]]) -> Vec<bool> {
        if pairs.len() <= FEW_PAIRS {
            return vec![true; pairs.len()];
        }
        let mut all = self.clone();
        for &[a, b] in pairs {
            all.join(a, b);
        }
        let edges = records.edges().chain(self.added_links());
        let suspects = suspects(&Graph::from_edges(edges.map(|it| all.edge(it))));
        let is_suspect = |pair: &[PersonId; 2]| suspects.get(all.person(pair[0]) as usize);
        Vec::from_iter(pairs.iter().map(|pair| is_suspect(pair) == Some(&true)))
    }

    pub fn supersede(&mut self, link: [PersonId; 2]) {
        self.superseded.insert(link);
    }

    pub fn is_superseded(&self, parent: PersonId, child: PersonId) -> bool {
        self.superseded.contains(&[parent, child])
    }

    /// In no order.
    pub fn superseded(&self) -> impl Iterator<Item = [PersonId; 2]> {
        self.superseded.iter().copied()
    }

    pub fn restore(&mut self, link: [PersonId; 2]) {
        self.superseded.remove(&link);
    }

    pub fn add_link(&mut self, edge: Edge) {
        self.added_up.entry(edge.child).or_default().push(edge);
        self.added_down.entry(edge.parent).or_default().push(edge);
    }

    /// Those between any records of the two people.
    pub fn remove_added_links(&mut self, parent: PersonId, child: PersonId) {
        let is_it = |edge: &Edge| self.person(edge.parent) == self.person(parent);
        for edge in Vec::from_iter(self.added_links_up(child).filter(is_it)) {
            for (lists, owner) in [
                (&mut self.added_up, edge.child),
                (&mut self.added_down, edge.parent),
            ] {
                lists.entry(owner).or_default().retain(|it| *it != edge);
            }
        }
    }

    /// Between records, and in no order. [`Joins::is_superseded`] says nothing about these.
    pub fn added_links(&self) -> impl Iterator<Item = Edge> + Clone {
        self.added_up.values().flatten().copied()
    }

    /// Those of all the child's records.
    pub fn added_links_up(&self, child: PersonId) -> impl Iterator<Item = Edge> {
        let lists = self.records(child).filter_map(|it| self.added_up.get(&it));
        lists.flatten().copied()
    }

    pub fn added_links_down(&self, parent: PersonId) -> impl Iterator<Item = Edge> {
        let lists = self
            .records(parent)
            .filter_map(|it| self.added_down.get(&it));
        lists.flatten().copied()
    }

    /// The links that count, to all the child's records. `records` is the graph that the files give.
    pub fn edges_up(&self, records: &Graph, child: PersonId) -> impl Iterator<Item = Edge> {
        let given = self.records(child).flat_map(|it| records.edges_up(it));
        let standing = given.filter(|edge| !self.is_superseded(edge.parent, edge.child));
        standing.chain(self.added_links_up(child))
    }

    pub fn edges_down(&self, records: &Graph, parent: PersonId) -> impl Iterator<Item = Edge> {
        let given = self.records(parent).flat_map(|it| records.edges_down(it));
        let standing = given.filter(|edge| !self.is_superseded(edge.parent, edge.child));
        standing.chain(self.added_links_down(parent))
    }

    /// The line from one of the two down to the other, which joining them would make a cycle.
    /// `records` is the graph without any join.
    pub fn descent(&self, records: &Graph, [a, b]: [PersonId; 2]) -> Option<Vec<PersonId>> {
        if self.person(a) == self.person(b) {
            return None;
        }
        let down = |top, bottom| self.line_down(records, top, bottom);
        down(a, b).or_else(|| down(b, a))
    }

    /// A line of descent from one person to another, who may be the same.
    pub fn line_down(
        &self,
        records: &Graph,
        top: PersonId,
        bottom: PersonId,
    ) -> Option<Vec<PersonId>> {
        let [top, bottom] = [top, bottom].map(|record| self.person(record));
        shortest_path(top, bottom, |side, person, next| match side {
            Side::Start => next.extend(
                self.edges_down(records, person)
                    .map(|it| self.person(it.child)),
            ),
            Side::Goal => next.extend(
                self.edges_up(records, person)
                    .map(|it| self.person(it.parent)),
            ),
        })
    }

    pub fn edge(&self, edge: Edge) -> Edge {
        Edge {
            parent: self.person(edge.parent),
            child: self.person(edge.child),
            ..edge
        }
    }
}
