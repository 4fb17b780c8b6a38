use std::collections::hash_map::Entry;
use std::hash::Hash;

use foldhash::{HashMap, HashSet};

/// The end from which [`shortest_path`] is advancing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// Follow the edges that leave a node.
    Start,
    /// Follow the edges that arrive at a node, backwards.
    Goal,
}

/// The nodes that one side has just reached, so many steps from its end.
pub(crate) struct Level<'a, N> {
    pub side: Side,
    pub depth: usize,
    pub reached: &'a [N],
    /// The other side has reached it too. The search stops there, in the middle of the level.
    pub meeting: Option<N>,
}

/// Every node that `start` reaches, nearest first, with its distance in steps.
///
/// `neighbours` pushes a node's neighbours onto the list that it is given.
///
/// ```
/// let halves = trivium::algo::breadth_first(4, |n, next| next.push(n / 2));
/// assert_eq!(halves, [(4, 0), (2, 1), (1, 2), (0, 3)]);
/// ```
pub fn breadth_first<N: Copy + Eq + Hash>(
    start: N,
    mut neighbours: impl FnMut(N, &mut Vec<N>),
) -> Vec<(N, usize)> {
    let mut seen = HashSet::from_iter([start]);
    let mut queue = vec![(start, 0)];
    let mut next = Vec::new();
    let mut head = 0;
    while let Some(&(node, distance)) = queue.get(head) {
        head += 1;
        neighbours(node, &mut next);
        for found in next.drain(..) {
            if seen.insert(found) {
                queue.push((found, distance + 1));
            }
        }
    }
    queue
}

/// A path with the fewest steps, both ends included, found by searching from both ends.
///
/// `neighbours` pushes a node's neighbours onto the list that it is given. It can ignore
/// the [`Side`] if the graph is undirected.
///
/// ```
/// let path = trivium::algo::shortest_path(1, 4, |_, n: i32, next| next.extend([n - 1, n + 1]));
/// assert_eq!(path, Some(vec![1, 2, 3, 4]));
/// ```
pub fn shortest_path<N: Copy + Eq + Hash>(
    start: N,
    goal: N,
    neighbours: impl FnMut(Side, N, &mut Vec<N>),
) -> Option<Vec<N>> {
    observed_shortest_path(start, goal, neighbours, |_| {})
}

pub(crate) fn observed_shortest_path<N: Copy + Eq + Hash>(
    start: N,
    goal: N,
    mut neighbours: impl FnMut(Side, N, &mut Vec<N>),
    mut observe: impl FnMut(Level<N>),
) -> Option<Vec<N>> {
    let mut forward = Search::new(Side::Start, start);
    let mut backward = Search::new(Side::Goal, goal);
    observe(forward.level(None));
    observe(backward.level((start == goal).then_some(goal)));
    if start == goal {
        return Some(vec![start]);
    }
    while !forward.frontier.is_empty() && !backward.frontier.is_empty() {
        // The side that has seen less is the cheaper one to grow.
        let (growing, other) = if forward.came_from.len() <= backward.came_from.len() {
            (&mut forward, &backward)
        } else {
            (&mut backward, &forward)
        };
        let meeting = growing.advance(other, &mut neighbours);
        observe(growing.level(meeting));
        if let Some(meeting) = meeting {
            let mut path = forward.way_back(meeting);
            path.reverse();
            let to_goal = backward.way_back(meeting);
            path.extend(&to_goal[1..]);
            return Some(path);
        }
    }
    None
}

struct Search<N> {
    side: Side,
    depth: usize,
    came_from: HashMap<N, Option<N>>,
    frontier: Vec<N>,
}

impl<N: Copy + Eq + Hash> Search<N> {
    fn new(side: Side, origin: N) -> Self {
        Search {
            side,
            depth: 0,
            came_from: HashMap::from_iter([(origin, None)]),
            frontier: vec![origin],
        }
    }

    /// Goes one whole level further, so the first node that both sides know is on a shortest path.
    fn advance(
        &mut self,
        other: &Self,
        neighbours: &mut impl FnMut(Side, N, &mut Vec<N>),
    ) -> Option<N> {
        self.depth += 1;
        let mut next = Vec::new();
        for node in std::mem::take(&mut self.frontier) {
            neighbours(self.side, node, &mut next);
            for found in next.drain(..) {
                if let Entry::Vacant(entry) = self.came_from.entry(found) {
                    entry.insert(Some(node));
                    self.frontier.push(found);
                    if other.came_from.contains_key(&found) {
                        return Some(found);
                    }
                }
            }
        }
        None
    }

    fn level(&self, meeting: Option<N>) -> Level<'_, N> {
        Level {
            side: self.side,
            depth: self.depth,
            reached: &self.frontier,
            meeting,
        }
    }

    fn way_back(&self, from: N) -> Vec<N> {
        std::iter::successors(Some(from), |node| self.came_from[node]).collect()
    }
}
