//! Who appears in a picture of a family, and in which generation.

use foldhash::{HashMap, HashSet};

use super::graph::{Edge, Graph, PersonId};
use crate::algo::breadth_first;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Ancestors,
    Descendants,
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
    let next = |person| -> Vec<(PersonId, Edge)> {
        match direction {
            Direction::Ancestors => graph
                .edges_up(person)
                .map(|edge| (edge.parent, edge))
                .collect(),
            Direction::Descendants => graph
                .edges_down(person)
                .map(|edge| (edge.child, edge))
                .collect(),
        }
    };
    // Someone reached by several lines is opened on the shortest, where most of their tree fits.
    let reached = breadth_first(root, |person, found| {
        found.extend(next(person).iter().map(|&(other, _)| other))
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
            let further = if entry.depth < generations {
                next(entry.person)
            } else {
                Vec::new()
            };
            stack.extend(further.into_iter().rev().enumerate().map(
                |(from_end, (person, edge))| Branch {
                    person,
                    depth: entry.depth + 1,
                    edge: Some(edge),
                    is_last: from_end == 0,
                    is_repeat: false,
                },
            ));
        }
        entries.push(entry);
    }
    entries
}

/// Some people, numbered from 0, with the links among them.
pub struct Chart {
    pub people: Vec<PersonId>,
    /// Each one's generation, from 0 at the top. A parent is always above the child.
    pub rows: Vec<usize>,
    pub edges: Vec<Edge>,
    pub marriages: Vec<[u32; 2]>,
}

impl Chart {
    /// Where lines of unequal length meet, rows are stretched in `direction`.
    pub fn new(
        graph: &Graph,
        mut people: Vec<PersonId>,
        marriage: Option<[PersonId; 2]>,
        direction: Direction,
    ) -> Chart {
        let mut seen = HashSet::default();
        people.retain(|&person| seen.insert(person));
        let places: HashMap<PersonId, u32> = people.iter().copied().zip(0..).collect();
        let local = |edge: Edge| {
            Some(Edge {
                parent: *places.get(&edge.parent)?,
                child: places[&edge.child],
                ..edge
            })
        };
        let edges: Vec<Edge> = people
            .iter()
            .flat_map(|&person| graph.edges_up(person))
            .filter_map(local)
            .collect();
        let marriages =
            Vec::from_iter(marriage.and_then(|[a, b]| Some([*places.get(&a)?, *places.get(&b)?])));
        let rows = rows(&Graph::new(&edges), people.len(), &marriages, direction);
        Chart {
            people,
            rows,
            edges,
            marriages,
        }
    }
}

fn rows(graph: &Graph, count: usize, marriages: &[[u32; 2]], direction: Direction) -> Vec<usize> {
    let mut placed: Vec<Option<i64>> = vec![None; count];
    for start in 0..count {
        if placed[start].is_none() {
            placed[start] = Some(0);
            breadth_first(start as u32, |person, next| {
                let spouses = marriages
                    .iter()
                    .filter(|couple| couple.contains(&person))
                    .flatten()
                    .map(|&spouse| (spouse, 0));
                let relatives = graph
                    .parents(person)
                    .map(|parent| (parent, -1))
                    .chain(graph.children(person).map(|child| (child, 1)));
                for (other, step) in relatives.chain(spouses) {
                    placed[other as usize] =
                        placed[other as usize].or(placed[person as usize].map(|row| row + step));
                    next.push(other);
                }
            });
        }
    }
    let mut rows: Vec<i64> = placed.into_iter().flatten().collect();
    let order = graph.oldest_first();
    match direction {
        Direction::Ancestors => order
            .iter()
            .rev()
            .flat_map(|&child| graph.edges_up(child))
            .for_each(|edge| {
                rows[edge.parent as usize] =
                    rows[edge.parent as usize].min(rows[edge.child as usize] - 1);
            }),
        Direction::Descendants => order
            .iter()
            .flat_map(|&parent| graph.edges_down(parent))
            .for_each(|edge| {
                rows[edge.child as usize] =
                    rows[edge.child as usize].max(rows[edge.parent as usize] + 1);
            }),
    }
    let top = rows.iter().copied().min().unwrap_or(0);
    rows.into_iter().map(|row| (row - top) as usize).collect()
}
