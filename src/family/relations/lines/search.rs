//! Finding the next path without going through the others.
//!
//! Put a marker on each person, and always move the younger marker to a parent. Neither can then step where the
//! other has been, so each way for them to meet is one path. The best meeting from any position is a plain
//! search for the nearest common ancestor. Taking it leaves, at each step, the position with the other parent
//! still to be searched; so the work grows with the paths that are listed, not with the billions there may be.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use foldhash::HashMap;

use super::Line;
use crate::algo::breadth_first;
use crate::family::{Coefficient, Graph, KinshipCalculator, Lineage, PersonId};

/// Below this share of the kinship, a difference would be mostly rounding.
const SMALLEST_DIFFERENCE: f64 = 1e-6;

/// Where the two markers are.
#[derive(Clone, Copy)]
struct Position {
    at: [PersonId; 2],
    steps: [usize; 2],
}

/// The order of paths.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    steps: usize,
    up: usize,
    /// The bits of one plus the ancestor's inbreeding, which sort as the number does.
    weight: Reverse<u64>,
}

impl Rank {
    fn best_with(steps: usize) -> Rank {
        Rank {
            steps,
            up: 0,
            weight: Reverse(u64::MAX),
        }
    }
}

/// A position's place in the queue. Until it is searched, its rank is only a bound.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Turn {
    rank: Rank,
    is_unsearched: bool,
    /// The latest goes first, having the least way left.
    position: Reverse<usize>,
}

enum Prospect {
    /// The next search looks so many steps beyond the bound.
    Unsearched { slack: usize },
    /// Each marker's best way on, backwards from the ancestor.
    Found([Vec<PersonId>; 2]),
}

/// The people above a marker, each with the steps to them and the child that leads there.
type Climb = HashMap<PersonId, (usize, PersonId)>;

pub struct Search<'c, 'g> {
    calculator: &'c mut KinshipCalculator<'g>,
    graph: &'g Graph,
    /// For each side, the fewest steps from an ancestor to the other person. Those with no way there are absent.
    least: [HashMap<PersonId, usize>; 2],
    /// Each with the index of the one that it came from.
    positions: Vec<(Position, Option<usize>)>,
    open: BTreeMap<Turn, Prospect>,
}

impl<'c, 'g> Search<'c, 'g> {
    pub fn new(calculator: &'c mut KinshipCalculator<'g>, pair: [PersonId; 2]) -> Self {
        let graph = calculator.pedigree().graph;
        let [of_a, of_b] = pair.map(|person| Lineage::new(graph, person, false));
        let least = [(&of_a, &of_b), (&of_b, &of_a)].map(|(own, other)| {
            let mut least = HashMap::default();
            for person in calculator.pedigree().oldest_first(own.people().collect()) {
                let parents = graph.birth_parents(person);
                let through_parents = parents.filter_map(|parent| Some(least.get(&parent)? + 1));
                let steps = through_parents.chain(other.generations_to(person)).min();
                least.extend(steps.map(|steps| (person, steps)));
            }
            least
        });
        let start = Position {
            at: pair,
            steps: [0; 2],
        };
        let mut search = Search {
            calculator,
            graph,
            least,
            positions: Vec::new(),
            open: BTreeMap::new(),
        };
        search.offer(start, None, Rank::best_with(0));
        search
    }

    /// Queues a position whose paths rank no better than `floor`, unless it leads nowhere.
    fn offer(&mut self, position: Position, before: Option<usize>, floor: Rank) {
        let least =
            |side: usize| Some(position.steps[side] + self.least[side].get(&position.at[side])?);
        let (Some(from_a), Some(from_b)) = (least(0), least(1)) else {
            return;
        };
        let turn = Turn {
            rank: floor.max(Rank::best_with(from_a.max(from_b))),
            is_unsearched: true,
            position: Reverse(self.positions.len()),
        };
        self.positions.push((position, before));
        self.open.insert(turn, Prospect::Unsearched { slack: 0 });
    }

    /// Searches until the first in the queue is a whole path, or the queue is empty.
    pub fn has_next(&mut self) -> bool {
        while let Some(first) = self.open.first_entry() {
            let Prospect::Unsearched { slack } = *first.get() else {
                return true;
            };
            let (turn, _) = first.remove_entry();
            if let Some((rank, prospect)) = self.search(turn.position.0, turn.rank.steps, slack) {
                let turn = Turn {
                    rank,
                    is_unsearched: matches!(prospect, Prospect::Unsearched { .. }),
                    ..turn
                };
                self.open.insert(turn, prospect);
            }
        }
        false
    }

    /// A position's best path, or a higher bound for it, or `None` if it has no path.
    fn search(&mut self, index: usize, bound: usize, slack: usize) -> Option<(Rank, Prospect)> {
        let (position, _) = self.positions[index];
        let mut beyond = usize::MAX;
        let climbs = [0, 1].map(|side| self.climb(position, side, bound + slack, &mut beyond));
        let meetings = climbs[0].iter().filter_map(|(&ancestor, &(up, _))| {
            let (down, _) = climbs[1].get(&ancestor)?;
            Some(((up + down, up), ancestor))
        });
        let nearest = meetings.clone().map(|(distance, _)| distance).min();
        let Some((steps, up)) = nearest.filter(|&(steps, _)| steps < beyond) else {
            let slack = 2 * slack + 1;
            let wider = (Rank::best_with(beyond), Prospect::Unsearched { slack });
            return (beyond != usize::MAX).then_some(wider);
        };
        let tied = meetings.filter(|&(distance, _)| distance == (steps, up));
        let weighed = tied.map(|(_, ancestor)| {
            let inbreeding = self.calculator.inbreeding(ancestor).known();
            let weight = inbreeding.map_or(0.0, |known| 1.0 + known.approximate());
            (Reverse(weight.to_bits()), ancestor)
        });
        let (weight, ancestor) = weighed.min()?;
        let ways = [0, 1].map(|side| {
            let back = std::iter::successors(Some(ancestor), |person| Some(climbs[side][person].1));
            back.take_while(|&person| person != position.at[side])
                .collect()
        });
        Some((Rank { steps, up, weight }, Prospect::Found(ways)))
    }

    /// Those who may be on a path of up to `most` steps. `beyond` drops to the least that any other could give.
    fn climb(&self, position: Position, side: usize, most: usize, beyond: &mut usize) -> Climb {
        let start = position.at[side];
        let mut climb = Climb::from_iter([(start, (position.steps[side], start))]);
        breadth_first(start, |child, next| {
            let steps = climb[&child].0 + 1;
            for parent in self.graph.birth_parents(child) {
                match self.least[side].get(&parent) {
                    None => {}
                    Some(least) if steps + least > most => *beyond = (steps + least).min(*beyond),
                    Some(_) => {
                        climb.entry(parent).or_insert((steps, child));
                        next.push(parent);
                    }
                }
            }
        });
        climb
    }

    /// Follows the first path in the queue, and queues every turning that it does not take.
    pub fn take_next(&mut self) -> Option<Line> {
        let (turn, Prospect::Found(mut ways)) = self.open.pop_first()? else {
            return None;
        };
        let mut index = turn.position.0;
        loop {
            let (here, _) = self.positions[index];
            let [a, b] = here
                .at
                .map(|person| self.calculator.pedigree().youth(person));
            let side = usize::from(b > a);
            let Some(next) = ways[side].pop() else {
                return Some(self.line_to(index));
            };
            let moved_to = |parent| {
                let mut position = here;
                position.at[side] = parent;
                position.steps[side] += 1;
                position
            };
            // One who is both father and mother is two turnings.
            let mut parents: Vec<PersonId> = self.graph.progenitors(here.at[side]).collect();
            parents.remove(parents.iter().position(|&parent| parent == next)?);
            for other in parents {
                self.offer(moved_to(other), Some(index), turn.rank);
            }
            self.positions.push((moved_to(next), Some(index)));
            index = self.positions.len() - 1;
        }
    }

    /// `meeting` is a position with both markers on the ancestor.
    fn line_to(&mut self, meeting: usize) -> Line {
        let trail = std::iter::successors(Some(meeting), |&index| self.positions[index].1);
        let [mut people, to_b] = [0, 1].map(|side| {
            let visited = trail.clone().map(|index| self.positions[index].0.at[side]);
            let mut from_ancestor: Vec<PersonId> = visited.collect();
            from_ancestor.dedup();
            from_ancestor
        });
        let ancestor = to_b[0];
        let up = people.len() - 1;
        people.reverse();
        people.extend(&to_b[1..]);

        let pedigree = self.calculator.pedigree();
        let is_doubtful = |&person: &PersonId| pedigree.node(person).is_doubtful();
        let contribution = if people.iter().any(is_doubtful) {
            f64::NAN.into()
        } else {
            let with_itself = self.calculator.kinship(ancestor, ancestor);
            with_itself.halved(people.len() - 1)
        };
        Line {
            people,
            up,
            contribution,
        }
    }

    pub fn rest(&mut self, kinship: Coefficient, listed: &[Line]) -> Coefficient {
        if self.open.is_empty() {
            return Coefficient::default();
        }
        let sum: Coefficient = listed.iter().map(|line| line.contribution).sum();
        let share_left = 1.0 - sum.share_of(kinship);
        if share_left.is_nan() || share_left > SMALLEST_DIFFERENCE {
            return kinship * share_left.into();
        }
        // All the paths from a position add up to the kinship of its two people.
        let open = self
            .open
            .keys()
            .map(|turn| self.positions[turn.position.0].0);
        let (pairs, steps): (Vec<_>, Vec<_>) = open.map(|it| (it.at, it.steps)).unzip();
        let kinships = self.calculator.kinships(&pairs).into_iter().zip(steps);
        kinships
            .map(|(kinship, [up, down])| kinship.halved(up + down))
            .sum()
    }
}
