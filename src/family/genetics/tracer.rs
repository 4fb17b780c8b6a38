//! Following two people up to their common ancestors, with the share that each owes to them.

use std::ops::{Add, Mul};

use super::coefficient::Coefficient;
use super::pedigree::{NONE, Pedigree};
use crate::family::graph::PersonId;

/// Scratch space for following two people's ancestry. Shares are plain floats unless they could underflow.
pub enum Tracer {
    Shallow(Shares<f64>),
    Deep(Shares<Coefficient>),
}

impl Tracer {
    pub fn new(pedigree: &Pedigree) -> Tracer {
        let people = pedigree.people.len();
        let generations = pedigree.generations;
        if pedigree.is_deep() {
            Tracer::Deep(Shares::new(people, generations))
        } else {
            Tracer::Shallow(Shares::new(people, generations))
        }
    }

    /// Those of any of the pairs, each once.
    pub fn common_ancestors(
        &mut self,
        pedigree: &Pedigree,
        pairs: &[[PersonId; 2]],
    ) -> Vec<PersonId> {
        let mut is_listed = vec![false; pedigree.people.len()];
        let mut common = Vec::new();
        for &pair in pairs {
            let found = match self {
                Tracer::Shallow(shares) => shares.common_ancestors(pedigree, pair),
                Tracer::Deep(shares) => shares.common_ancestors(pedigree, pair),
            };
            let is_new = |&it: &PersonId| !std::mem::replace(&mut is_listed[it as usize], true);
            common.extend(found.into_iter().filter(is_new));
        }
        common
    }

    /// The variances of the common ancestors must be computed.
    fn kinship(&mut self, pedigree: &Pedigree, pair: [PersonId; 2]) -> Coefficient {
        match self {
            Tracer::Shallow(shares) => shares.kinship(pedigree, pair).into(),
            Tracer::Deep(shares) => shares.kinship(pedigree, pair),
        }
    }

    pub fn kinships(&mut self, pedigree: &Pedigree, pairs: &[[PersonId; 2]]) -> Vec<Coefficient> {
        pairs
            .iter()
            .map(|&pair| self.kinship(pedigree, pair))
            .collect()
    }
}

/// A plain float, or a [`Coefficient`] where that could underflow.
pub trait Share:
    Copy + Default + PartialEq + From<f64> + Into<Coefficient> + Add<Output = Self> + Mul<Output = Self>
{
}

impl Share for f64 {}
impl Share for Coefficient {}

pub struct Shares<T> {
    /// What each of the pair owes to each person. All zero between traces.
    owed: Vec<[T; 2]>,
    /// By generation, the people reached and not yet passed.
    waiting: Vec<Vec<PersonId>>,
}

impl<T: Share> Shares<T> {
    fn new(people: usize, generations: usize) -> Self {
        Shares {
            owed: vec![Default::default(); people],
            waiting: vec![Vec::new(); generations],
        }
    }

    fn common_ancestors(&mut self, pedigree: &Pedigree, pair: [PersonId; 2]) -> Vec<PersonId> {
        let mut common = Vec::new();
        self.trace(pedigree, pair, |ancestor, _| common.push(ancestor));
        common
    }

    fn kinship(&mut self, pedigree: &Pedigree, pair: [PersonId; 2]) -> T {
        let mut sum = T::default();
        self.trace(pedigree, pair, |ancestor, shares| {
            let variance = pedigree.variances[ancestor as usize];
            sum = sum + shares * variance.into();
        });
        sum * 0.5.into()
    }

    /// Gives each common ancestor, youngest first, with the product of the two shares.
    fn trace(
        &mut self,
        pedigree: &Pedigree,
        [a, b]: [PersonId; 2],
        mut found: impl FnMut(PersonId, T),
    ) {
        let zero = T::default();
        // How many waiting people each side has reached. Once either has none, nobody else is common.
        let mut open = [0usize; 2];
        self.reach(pedigree, a, [1.0.into(), zero], &mut open);
        self.reach(pedigree, b, [zero, 1.0.into()], &mut open);
        let youngest = pedigree.node(a).generation.max(pedigree.node(b).generation);
        for generation in (0..=youngest as usize).rev() {
            let mut people = std::mem::take(&mut self.waiting[generation]);
            let both_go_on = !open.contains(&0);
            for person in people.drain(..) {
                let shares = std::mem::take(&mut self.owed[person as usize]);
                let [share_of_a, share_of_b] = shares;
                let reached_by_a = share_of_a != zero;
                let reached_by_b = share_of_b != zero;
                open[0] -= usize::from(reached_by_a);
                open[1] -= usize::from(reached_by_b);
                if reached_by_a && reached_by_b {
                    found(person, share_of_a * share_of_b);
                }
                if both_go_on {
                    self.pass_up(pedigree, person, shares, &mut open);
                }
            }
            // Empty now, but its room serves the next trace.
            self.waiting[generation] = people;
            if open == [0; 2] {
                break;
            }
        }
    }

    fn pass_up(
        &mut self,
        pedigree: &Pedigree,
        person: PersonId,
        shares: [T; 2],
        open: &mut [usize; 2],
    ) {
        let node = pedigree.people[person as usize];
        if node.is_doubtful() {
            let unknown = shares.map(Self::unknown_unless_zero);
            for parent in pedigree.graph.birth_parents(person) {
                self.reach(pedigree, parent, unknown, open);
            }
            return;
        }
        let halves = shares.map(|share| share * 0.5.into());
        for parent in node.parents {
            if parent != NONE {
                self.reach(pedigree, parent, halves, open);
            }
        }
    }

    fn unknown_unless_zero(share: T) -> T {
        if share == T::default() {
            share
        } else {
            f64::NAN.into()
        }
    }

    // Left to itself the compiler makes this a call, which adds a fifth to a trace.
    #[inline(always)]
    fn reach(
        &mut self,
        pedigree: &Pedigree,
        person: PersonId,
        shares: [T; 2],
        open: &mut [usize; 2],
    ) {
        let zero = T::default();
        let owed = &mut self.owed[person as usize];
        if *owed == [zero; 2] {
            let generation = pedigree.people[person as usize].generation;
            self.waiting[generation as usize].push(person);
        }
        for side in 0..2 {
            // `&` rather than `&&`, to keep a branch out of the innermost loop.
            let is_newly_reached = (owed[side] == zero) & (shares[side] != zero);
            open[side] += usize::from(is_newly_reached);
            owed[side] = owed[side] + shares[side];
        }
    }
}
