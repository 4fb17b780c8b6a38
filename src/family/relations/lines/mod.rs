//! Wright's paths, nearest first: up from each of two people to a common ancestor, with nobody on both sides.

mod search;

use self::search::Search;
use super::forks::Forks;
use super::names::Distance;
use crate::algo::merge_sort_by;
use crate::family::genetics::calculator::KinshipCalculator;
use crate::family::genetics::coefficient::Coefficient;
use crate::family::graph::{Graph, PersonId};

pub struct Line {
    /// From the first person to the second.
    pub people: Vec<PersonId>,
    /// The ancestor's place among them.
    pub up: usize,
    /// Its part of the pair's kinship.
    pub contribution: Coefficient,
}

impl Line {
    fn down(&self) -> usize {
        self.people.len() - 1 - self.up
    }

    pub fn distance(&self, graph: &Graph) -> Distance {
        let (up, down) = (self.up, self.down());
        let forks = match (up, down) {
            (0, _) | (_, 0) => Forks::default(),
            _ => Forks::at(graph, [self.people[up - 1], self.people[up + 1]]),
        };
        Distance { up, down, forks }
    }
}

pub struct Lines {
    pub listed: Vec<Line>,
    /// What the others contribute.
    pub rest: Coefficient,
    pub is_complete: bool,
}

/// The first `most` lines: fewest steps first, then fewest steps up, then the greatest contribution.
pub fn lines(calculator: &mut KinshipCalculator, pair: [PersonId; 2], most: usize) -> Lines {
    let kinship = calculator.kinship(pair[0], pair[1]);
    let mut search = Search::new(calculator, pair);
    let mut listed = Vec::new();
    while search.has_next() && listed.len() < most {
        listed.extend(search.take_next());
    }
    // A third parent on the way makes a contribution unknown, which the search does not foresee.
    let listed = merge_sort_by(listed, |a: &Line, b: &Line| {
        let nearest = (a.people.len(), a.up).cmp(&(b.people.len(), b.up));
        nearest.then(b.contribution.compare(&a.contribution))
    });
    Lines {
        is_complete: !search.has_next(),
        rest: search.rest(kinship, &listed),
        listed,
    }
}
