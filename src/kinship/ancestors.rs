//! The nearest common ancestors.

use foldhash::HashMap;

use super::graph::{Graph, PersonId};
use crate::algo::{Side, breadth_first, shortest_path};

/// A person and their ancestors, each with the fewest generations up to them.
pub struct Lineage<'a> {
    graph: &'a Graph,
    person: PersonId,
    with_adoption: bool,
    generations: HashMap<PersonId, usize>,
}

/// How one person descends from the same people as another.
pub struct Kin {
    /// Generations from the first person up to `apex`, and from there down to the second.
    pub up: usize,
    pub down: usize,
    pub apex: PersonId,
    /// Everyone who gives the least `up + down`.
    pub ancestors: Vec<PersonId>,
    /// Siblings whose other parents are known and differ.
    pub half: bool,
}

impl<'a> Lineage<'a> {
    pub fn new(graph: &'a Graph, person: PersonId, with_adoption: bool) -> Self {
        let mut lineage = Lineage {
            graph,
            person,
            with_adoption,
            generations: HashMap::default(),
        };
        lineage.generations =
            breadth_first(person, |child, next| next.extend(lineage.parents(child)))
                .into_iter()
                .collect();
        lineage
    }

    /// The closest tie with another lineage: least `up + down`, then least `up`.
    pub fn kin(&self, other: &Lineage) -> Option<Kin> {
        let common = || {
            let both = |(&ancestor, &up): (&PersonId, &usize)| {
                Some((up + other.generations.get(&ancestor)?, up, ancestor))
            };
            self.generations.iter().filter_map(both)
        };
        let (steps, up, apex) = common().min()?;
        let ancestors: Vec<PersonId> = common()
            .filter(|tie| tie.0 == steps)
            .map(|tie| tie.2)
            .collect();
        let half = (up, steps) == (1, 2) && self.graph.are_half_siblings(self.person, other.person);
        Some(Kin {
            up,
            down: steps - up,
            apex,
            ancestors,
            half,
        })
    }

    /// A shortest line from the person up to an ancestor.
    pub fn line_to(&self, ancestor: PersonId) -> Vec<PersonId> {
        let line = shortest_path(self.person, ancestor, |side, person, next| match side {
            Side::Start => next.extend(self.parents(person)),
            Side::Goal => {
                let edges = self
                    .graph
                    .edges_down(person)
                    .filter(|edge| self.with_adoption || !edge.adoptive);
                next.extend(
                    edges
                        .map(|edge| edge.child)
                        .filter(|child| self.generations.contains_key(child)),
                );
            }
        });
        line.unwrap_or_default()
    }

    fn parents(&self, child: PersonId) -> impl Iterator<Item = PersonId> {
        self.graph
            .edges_up(child)
            .filter(|edge| self.with_adoption || !edge.adoptive)
            .map(|edge| edge.parent)
    }
}
