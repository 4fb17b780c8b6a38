//! The nearest common ancestors.

use foldhash::HashMap;

use super::graph::{Edge, Graph, PersonId};
use crate::algo::{Side, breadth_first, merge_sort_by, shortest_path};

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
    /// Everyone who gives the least `up + down`, in import order.
    pub ancestors: Vec<PersonId>,
    /// Siblings whose other parents are known and differ.
    pub half: bool,
}

/// A way between two people through a common ancestor. The closest sorts first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Tie {
    steps: usize,
    up: usize,
    ancestor: PersonId,
}

impl<'a> Lineage<'a> {
    pub fn new(graph: &'a Graph, person: PersonId, with_adoption: bool) -> Self {
        let mut lineage = Lineage {
            graph,
            person,
            with_adoption,
            generations: HashMap::default(),
        };
        let reached = breadth_first(person, |child, next| next.extend(lineage.parents(child)));
        lineage.generations = reached.into_iter().collect();
        lineage
    }

    /// The closest tie with another lineage: least `up + down`, then least `up`.
    pub fn kin(&self, other: &Lineage) -> Option<Kin> {
        let Tie {
            steps,
            up,
            ancestor: apex,
        } = self.ties(other).min()?;
        let down = steps - up;
        let nearest = self.ties(other).filter(|tie| tie.steps == steps);
        let are_siblings = up == 1 && down == 1;
        Some(Kin {
            up,
            down,
            apex,
            ancestors: merge_sort_by(nearest.map(|tie| tie.ancestor).collect(), Ord::cmp),
            half: are_siblings && self.graph.are_half_siblings(self.person, other.person),
        })
    }

    /// A shortest line from the person up to an ancestor.
    pub fn line_to(&self, ancestor: PersonId) -> Vec<PersonId> {
        let line = shortest_path(self.person, ancestor, |side, person, next| match side {
            Side::Start => next.extend(self.parents(person)),
            Side::Goal => next.extend(self.children_in_lineage(person)),
        });
        line.unwrap_or_default()
    }

    fn ties(&self, other: &Lineage) -> impl Iterator<Item = Tie> {
        self.generations.iter().filter_map(|(&ancestor, &up)| {
            let down = other.generations.get(&ancestor)?;
            Some(Tie {
                steps: up + down,
                up,
                ancestor,
            })
        })
    }

    fn parents(&self, child: PersonId) -> impl Iterator<Item = PersonId> {
        self.graph
            .edges_up(child)
            .filter(|edge| self.follows(edge))
            .map(|edge| edge.parent)
    }

    fn children_in_lineage(&self, parent: PersonId) -> impl Iterator<Item = PersonId> {
        self.graph
            .edges_down(parent)
            .filter(|edge| self.follows(edge))
            .map(|edge| edge.child)
            .filter(|child| self.generations.contains_key(child))
    }

    fn follows(&self, edge: &Edge) -> bool {
        self.with_adoption || !edge.adoptive
    }
}
