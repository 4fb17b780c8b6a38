//! Birth parents and generations, in the form that coefficients are worked out on.

use crate::family::graph::{Graph, PersonId};

pub struct Pedigree<'a> {
    pub graph: &'a Graph,
    pub people: Vec<Node>,
    /// Valid only for the people that `KinshipCalculator::compute` has reached.
    pub variances: Vec<f64>,
    pub generations: usize,
}

#[derive(Clone, Copy)]
pub struct Node {
    /// Birth parents, padded with `NONE`. Someone with more than two has `DOUBTFUL`.
    pub parents: [PersonId; 2],
    /// Above that of any parent.
    pub generation: u32,
}

pub const NONE: PersonId = PersonId::MAX;
const IN_DOUBT: PersonId = NONE - 1;
const DOUBTFUL: [PersonId; 2] = [IN_DOUBT; 2];
const FOUNDER: Node = Node {
    parents: [NONE; 2],
    generation: 0,
};

impl Node {
    /// A third birth parent leaves it unknown whose genes the person has.
    pub fn is_doubtful(self) -> bool {
        self.parents == DOUBTFUL
    }

    /// Each birth parent, unless missing or doubtful.
    pub fn known_parents(self) -> [Option<PersonId>; 2] {
        self.parents
            .map(|parent| (parent < IN_DOUBT).then_some(parent))
    }
}

impl<'a> Pedigree<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        let mut people = vec![FOUNDER; graph.size()];
        let order = graph.oldest_first();
        for &person in &order {
            let mut node = FOUNDER;
            for (index, parent) in graph.progenitors(person).enumerate() {
                node.generation = node.generation.max(people[parent as usize].generation + 1);
                match node.parents.get_mut(index) {
                    Some(slot) => *slot = parent,
                    None => node.parents = DOUBTFUL,
                }
            }
            people[person as usize] = node;
        }
        // Lines that marry in sit just above their children, so that a trace ends as soon as they do.
        for &person in order.iter().rev() {
            let children = graph.edges_down(person).filter(|edge| !edge.adoptive);
            let generations = children.map(|edge| people[edge.child as usize].generation);
            if let Some(eldest) = generations.min() {
                people[person as usize].generation = eldest.saturating_sub(1);
            }
        }
        let last = people.iter().map(|node| node.generation).max();
        Pedigree {
            graph,
            generations: last.map_or(0, |last| last as usize + 1),
            variances: vec![0.0; people.len()],
            people,
        }
    }

    /// Whether shares could underflow as plain floats.
    pub fn is_deep(&self) -> bool {
        // Two shares, each halved this many times, still multiply to a normal `f64`.
        const SAFE_GENERATIONS: usize = 450;
        self.generations >= SAFE_GENERATIONS
    }

    /// An order in which everyone comes after their parents.
    pub fn youth(&self, person: PersonId) -> (u32, PersonId) {
        (self.node(person).generation, person)
    }

    pub fn oldest_first(&self, people: Vec<PersonId>) -> Vec<PersonId> {
        let mut ranked: Vec<_> = people.into_iter().map(|it| self.youth(it)).collect();
        ranked.sort_unstable();
        ranked.into_iter().map(|(_, person)| person).collect()
    }

    /// Some people and all their ancestors by birth, oldest first.
    pub fn with_ancestors(&self, people: impl Iterator<Item = PersonId>) -> Vec<PersonId> {
        self.oldest_first(self.graph.with_ancestors(people))
    }

    pub fn node(&self, person: PersonId) -> Node {
        self.people.get(person as usize).copied().unwrap_or(FOUNDER)
    }
}
