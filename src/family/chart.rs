//! Who appears in a picture of a family, and in which generation.

use foldhash::{HashMap, HashSet};

use super::graph::{Edge, Graph, PersonId};
use super::spouses::Spouses;
use crate::algo::breadth_first;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Ancestors,
    Descendants,
}

impl Direction {
    fn edges_from(self, graph: &Graph, person: PersonId) -> Vec<Edge> {
        match self {
            Direction::Ancestors => graph.edges_up(person).collect(),
            Direction::Descendants => graph.edges_down(person).collect(),
        }
    }

    fn far_end(self, edge: Edge) -> PersonId {
        match self {
            Direction::Ancestors => edge.parent,
            Direction::Descendants => edge.child,
        }
    }
}

/// An entry of an indented tree.
pub struct Branch {
    pub person: PersonId,
    /// Generations from the root.
    pub depth: usize,
    /// The link with the entry that it hangs from.
    pub edge: Option<Edge>,
    pub is_last: bool,
    /// The person's own branches are shown at another entry.
    pub is_repeat: bool,
}

/// A person's tree, each entry before those that hang from it.
pub fn branches(
    graph: &Graph,
    root: PersonId,
    direction: Direction,
    generations: usize,
) -> Vec<Branch> {
    // Someone reached by several lines is opened on the shortest, where most of their tree fits.
    let reached = breadth_first(root, |person, found| {
        for edge in direction.edges_from(graph, person) {
            found.push(direction.far_end(edge));
        }
    });
    let mut unopened: HashMap<PersonId, usize> = reached.into_iter().collect();
    let mut entries = Vec::new();
    let mut stack = vec![Branch {
        person: root,
        depth: 0,
        edge: None,
        is_last: true,
        is_repeat: false,
    }];
    while let Some(mut entry) = stack.pop() {
        entry.is_repeat = unopened.get(&entry.person) != Some(&entry.depth);
        if !entry.is_repeat {
            unopened.remove(&entry.person);
        }
        if !entry.is_repeat && entry.depth < generations {
            // Backwards, so that the first leaves the stack first.
            let edges = direction.edges_from(graph, entry.person);
            for (from_end, edge) in edges.into_iter().rev().enumerate() {
                stack.push(Branch {
                    person: direction.far_end(edge),
                    depth: entry.depth + 1,
                    edge: Some(edge),
                    is_last: from_end == 0,
                    is_repeat: false,
                });
            }
        }
        entries.push(entry);
    }
    entries
}

#[derive(Clone, Copy)]
pub enum Tie {
    Marriage,
    Partnership,
    /// They have no parent to hang from.
    Siblings,
}

impl Tie {
    pub fn of_partners(is_married: bool) -> Tie {
        if is_married {
            Tie::Marriage
        } else {
            Tie::Partnership
        }
    }
}

/// Two people who are drawn side by side.
#[derive(Clone, Copy)]
pub struct Couple {
    pub partners: [PersonId; 2],
    pub tie: Tie,
}

impl Couple {
    pub fn spouses(couples: &[Couple]) -> Spouses {
        Spouses::new(couples.iter().map(|couple| couple.partners).collect())
    }

    pub fn married(partners: [PersonId; 2]) -> Couple {
        Couple {
            partners,
            tie: Tie::Marriage,
        }
    }

    /// Ties each of some siblings to the next.
    pub fn siblings(siblings: &[PersonId]) -> impl Iterator<Item = Couple> {
        siblings.array_windows().map(|&partners| Couple {
            partners,
            tie: Tie::Siblings,
        })
    }
}

/// Some people, numbered from 0, with the links among them.
pub struct Chart {
    pub people: Vec<PersonId>,
    /// Each one's generation, from 0 at the top. A parent is always above the child.
    pub rows: Vec<usize>,
    pub edges: Vec<Edge>,
    pub couples: Vec<Couple>,
}

impl Chart {
    /// Where lines of unequal length meet, rows are stretched in `direction`.
    pub fn new(
        graph: &Graph,
        mut people: Vec<PersonId>,
        couples: &[Couple],
        direction: Direction,
    ) -> Chart {
        let mut seen = HashSet::default();
        people.retain(|&person| seen.insert(person));
        let unknown_parents: Vec<_> = people.extract_if(.., |it| !graph.is_person(*it)).collect();
        let mut couples = couples.to_vec();
        for parent in unknown_parents {
            let drawn = graph.children(parent).filter(|child| seen.contains(child));
            couples.extend(Couple::siblings(&Vec::from_iter(drawn)));
        }
        let places: HashMap<PersonId, u32> = people.iter().copied().zip(0..).collect();
        let mut edges = Vec::new();
        for (&person, child) in people.iter().zip(0..) {
            for edge in graph.edges_up(person) {
                if let Some(&parent) = places.get(&edge.parent) {
                    edges.push(Edge {
                        parent,
                        child,
                        ..edge
                    });
                }
            }
        }
        let in_chart = |couple: &Couple| {
            let [a, b] = couple.partners.map(|partner| places.get(&partner));
            Some(Couple {
                partners: [*a?, *b?],
                ..*couple
            })
        };
        let mut couples: Vec<Couple> = couples.iter().filter_map(in_chart).collect();
        let mut drawn = HashSet::default();
        couples.retain(
            |&Couple {
                 partners: [a, b], ..
             }| drawn.insert([a.min(b), a.max(b)]),
        );
        let rows = rows(&Graph::new(&edges), people.len(), &couples, direction);
        Chart {
            people,
            rows,
            edges,
            couples,
        }
    }
}

fn rows(graph: &Graph, count: usize, couples: &[Couple], direction: Direction) -> Vec<usize> {
    let mut rows = rough_rows(graph, count, couples);
    stretch(&mut rows, graph, direction);
    let top = rows.iter().copied().min().unwrap_or(0);
    rows.into_iter().map(|row| (row - top) as usize).collect()
}

/// Puts each person next to the first relative who reaches them.
fn rough_rows(graph: &Graph, count: usize, couples: &[Couple]) -> Vec<i64> {
    let spouses = Couple::spouses(couples);
    let mut placed: Vec<Option<i64>> = vec![None; count];
    for start in 0..count {
        if placed[start].is_some() {
            continue;
        }
        placed[start] = Some(0);
        breadth_first(start as u32, |person, next| {
            let row = placed[person as usize].unwrap_or_default();
            let mut place = |relative: u32, row: i64| {
                placed[relative as usize].get_or_insert(row);
                next.push(relative);
            };
            for parent in graph.parents(person) {
                place(parent, row - 1);
            }
            for child in graph.children(person) {
                place(child, row + 1);
            }
            for spouse in spouses.of(person) {
                place(spouse, row);
            }
        });
    }
    placed.into_iter().flatten().collect()
}

/// Moves people in `direction` until every parent is above the child.
fn stretch(rows: &mut [i64], graph: &Graph, direction: Direction) {
    let order = graph.oldest_first();
    match direction {
        Direction::Ancestors => {
            for &child in order.iter().rev() {
                let above = rows[child as usize] - 1;
                for parent in graph.parents(child) {
                    rows[parent as usize] = rows[parent as usize].min(above);
                }
            }
        }
        Direction::Descendants => {
            for &parent in &order {
                let below = rows[parent as usize] + 1;
                for child in graph.children(parent) {
                    rows[child as usize] = rows[child as usize].max(below);
                }
            }
        }
    }
}
