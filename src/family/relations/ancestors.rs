//! The nearest common ancestors.

use foldhash::HashMap;

use super::forks::Forks;
use super::names::Distance;
use crate::algo::{Side, breadth_first, merge_sort_by, shortest_path};
use crate::family::graph::{Edge, Graph, PersonId};

/// A person and their ancestors, each with the fewest generations up to them.
pub struct Lineage<'a> {
    graph: &'a Graph,
    person: PersonId,
    with_adoption: bool,
    generations: HashMap<PersonId, usize>,
}

/// How one person descends from the same people as another.
pub struct Kin {
    pub distance: Distance,
    /// The first imported of the ancestors at that distance.
    pub apex: PersonId,
    /// Everyone who gives the least `up + down`, in import order, with the generations up to them.
    pub ancestors: Vec<(PersonId, usize)>,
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
        let mut lineage = Lineage::alone(graph, person, with_adoption);
        let reached = breadth_first(person, |child, next| next.extend(lineage.parents(child)));
        lineage.generations = reached.into_iter().collect();
        lineage
    }

    /// By birth, and no more than so many generations up.
    pub fn within(graph: &'a Graph, person: PersonId, most: usize) -> Self {
        let mut lineage = Lineage::alone(graph, person, false);
        breadth_first(person, |child, next| {
            let generation = lineage.generations[&child] + 1;
            for parent in graph.birth_parents(child).filter(|_| generation <= most) {
                lineage.generations.entry(parent).or_insert(generation);
                next.push(parent);
            }
        });
        lineage
    }

    fn alone(graph: &'a Graph, person: PersonId, with_adoption: bool) -> Self {
        Lineage {
            graph,
            person,
            with_adoption,
            generations: HashMap::from_iter([(person, 0)]),
        }
    }

    /// In no order.
    pub fn people(&self) -> impl Iterator<Item = PersonId> {
        self.generations.keys().copied()
    }

    pub(super) fn generations_to(&self, ancestor: PersonId) -> Option<usize> {
        self.generations.get(&ancestor).copied()
    }

    /// From the person's own, each in import order.
    pub(super) fn by_generation(&self) -> Vec<Vec<PersonId>> {
        let oldest = self.generations.values().copied().max().unwrap_or(0);
        let mut lists = vec![Vec::new(); oldest + 1];
        for person in merge_sort_by(self.people().collect(), Ord::cmp) {
            lists[self.generations[&person]].push(person);
        }
        lists
    }

    /// The closest tie with another lineage: least `up + down`, then least `up`.
    pub fn kin(&self, other: &Lineage) -> Option<Kin> {
        let Tie {
            steps,
            up,
            ancestor: apex,
        } = self.ties(other).min()?;
        let nearest = self.ties(other).filter(|tie| tie.steps == steps);
        let ancestors = merge_sort_by(
            nearest.map(|tie| (tie.ancestor, tie.up)).collect(),
            Ord::cmp,
        );
        let mut forks = Forks::default();
        for &(ancestor, _) in ancestors.iter().filter(|&&(_, its_up)| its_up == up) {
            let own: Vec<PersonId> = self.next_below(ancestor).collect();
            for child in other.next_below(ancestor) {
                forks = forks.with(Forks::between(self.graph, &own, child));
            }
        }
        let down = steps - up;
        Some(Kin {
            distance: Distance { up, down, forks },
            apex,
            ancestors,
        })
    }

    /// An ancestor's children who are on a shortest line down to the person.
    pub(super) fn next_below(&self, ancestor: PersonId) -> impl Iterator<Item = PersonId> {
        let generation = self.generations[&ancestor];
        let children = self.children_in_lineage(ancestor);
        children.filter(move |child| self.generations[child] + 1 == generation)
    }

    /// Everyone on any shortest line from the person up to one of some ancestors.
    pub fn on_shortest_lines(&self, ancestors: impl Iterator<Item = PersonId>) -> Vec<PersonId> {
        let below = |top| breadth_first(top, |parent, next| next.extend(self.next_below(parent)));
        let lines = ancestors.flat_map(|ancestor| below(ancestor).into_iter().rev());
        lines.map(|(person, _)| person).collect()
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
