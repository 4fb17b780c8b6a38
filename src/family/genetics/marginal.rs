//! The ancestors who explain a group's genes, by Boichard's marginal contributions.
//!
//! Each round chooses the one who gave most of the genes that none of those already chosen accounts for.
//! That is what the group owes them by lines that avoid the chosen, times the share of their own genes that
//! come from none of the chosen. Neither factor ever grows, so an old product is an upper bound, and only
//! the best candidate has to be worked out again. It takes a walk over its own ancestors, and no sweep.

use std::collections::BinaryHeap;

use super::ancestry::NOBODY;

/// A share below this is rounding error.
const NEGLIGIBLE: f64 = 1e-13;
/// A walk costs about so many times more for each animal than a sweep does.
const COST_OF_A_STEP: usize = 4;

/// `parents` are by places that put them before their children. Returns places with their
/// contributions, which add up to 1, from the largest down.
pub fn marginal_contributions(parents: &[[usize; 2]], group: &[usize]) -> Vec<(usize, f64)> {
    let mut search = Search {
        parents,
        group,
        is_chosen: vec![false; parents.len()],
        owed: Vec::new(),
        unexplained: Vec::new(),
        candidates: BinaryHeap::new(),
        shares: vec![0.0; parents.len()],
        steps: 0,
    };
    search.sweep();
    let mut chosen = Vec::new();
    while let Some(candidate) = search.candidates.pop() {
        chosen.extend(search.consider(candidate.place()));
        // A sweep renews every bound, and so rules out at once all who are wholly explained.
        if search.steps * COST_OF_A_STEP > parents.len() {
            search.sweep();
        }
    }
    let size = group.len() as f64;
    let as_share = |(place, genes): (usize, f64)| (place, genes / size);
    chosen.into_iter().map(as_share).collect()
}

/// The bits of a positive float sort as it does. Of two that tie, the elder goes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate(u64, std::cmp::Reverse<usize>);

impl Candidate {
    fn new(bound: f64, place: usize) -> Option<Candidate> {
        (bound > NEGLIGIBLE).then(|| Candidate(bound.to_bits(), std::cmp::Reverse(place)))
    }

    fn place(&self) -> usize {
        self.1.0
    }
}

struct Search<'a> {
    parents: &'a [[usize; 2]],
    group: &'a [usize],
    is_chosen: Vec<bool>,
    /// What the members together owe to each place, by lines that avoid the chosen. It is kept up to
    /// date for all who are not wholly explained.
    owed: Vec<f64>,
    /// The share of each one's genes that come from none of the chosen, or more if it is out of date.
    unexplained: Vec<f64>,
    candidates: BinaryHeap<Candidate>,
    /// Scratch space for a walk. It is all zero between them.
    shares: Vec<f64>,
    /// The animals that walks have passed since the last sweep.
    steps: usize,
}

impl Search<'_> {
    fn sweep(&mut self) {
        let places = 1..self.parents.len();
        self.owed = vec![0.0; places.end];
        for &member in self.group {
            self.owed[member] = 1.0;
        }
        for place in places.clone().rev().filter(|&it| !self.is_chosen[it]) {
            for parent in self.parents[place] {
                self.owed[parent] += self.owed[place] / 2.0;
            }
        }
        self.unexplained = vec![1.0; places.end];
        for place in places.clone() {
            let [father, mother] = self.parents[place].map(|parent| self.unexplained[parent]);
            let inherited = (father + mother) / 2.0;
            self.unexplained[place] = if self.is_chosen[place] {
                0.0
            } else {
                inherited
            };
        }
        self.candidates = places.filter_map(|place| self.candidate(place)).collect();
        self.steps = 0;
    }

    fn candidate(&self, place: usize) -> Option<Candidate> {
        Candidate::new(self.owed[place] * self.unexplained[place], place)
    }

    /// Chooses a place if it is still the best once it is up to date, and else puts it back.
    fn consider(&mut self, place: usize) -> Option<(usize, f64)> {
        let ancestors = self.walk_up(place);
        let renewed = self.candidate(place)?;
        if self.candidates.peek().is_some_and(|next| *next > renewed) {
            self.candidates.push(renewed);
            return None;
        }
        let owed = self.owed[place];
        let contribution = owed * self.unexplained[place];
        for (ancestor, share) in ancestors {
            self.owed[ancestor] -= owed * share;
        }
        self.is_chosen[place] = true;
        self.unexplained[place] = 0.0;
        Some((place, contribution))
    }

    /// Renews a place's unexplained share. Returns it and its unexplained ancestors, with what it owes each.
    fn walk_up(&mut self, start: usize) -> Vec<(usize, f64)> {
        let mut passed = Vec::new();
        let mut unexplained = 0.0;
        let mut youngest_first = BinaryHeap::from([start]);
        self.shares[start] = 1.0;
        while let Some(place) = youngest_first.pop() {
            let share = std::mem::take(&mut self.shares[place]);
            passed.push((place, share));
            for parent in self.parents[place] {
                if parent == NOBODY {
                    unexplained += share / 2.0;
                } else if self.unexplained[parent] > 0.0 && share > NEGLIGIBLE * NEGLIGIBLE {
                    if self.shares[parent] == 0.0 {
                        youngest_first.push(parent);
                    }
                    self.shares[parent] += share / 2.0;
                }
            }
        }
        self.unexplained[start] = unexplained;
        self.steps += passed.len();
        passed
    }
}
