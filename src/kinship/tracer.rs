//! Following two people up to their common ancestors, with the share that each owes to them.

use std::ops::{Add, Mul};

use super::coefficient::Coefficient;
use super::graph::PersonId;
use super::pedigree::{DOUBTFUL, NONE, Pedigree};

/// Scratch space for following two people's ancestry. Shares are plain floats unless they could underflow.
pub enum Tracer {
    Shallow(Shares<f64>),
    Deep(Shares<Coefficient>),
}

impl Tracer {
    pub fn new(pedigree: &Pedigree) -> Tracer {
        const SAFE_GENERATIONS: usize = 450;
        let generations = pedigree
            .people
            .iter()
            .map(|node| node.generation as usize + 1)
            .max()
            .unwrap_or(0);
        if generations < SAFE_GENERATIONS {
            Tracer::Shallow(Shares::new(pedigree.people.len(), generations))
        } else {
            Tracer::Deep(Shares::new(pedigree.people.len(), generations))
        }
    }

    pub fn common_ancestors(&mut self, pedigree: &Pedigree, pair: [PersonId; 2]) -> Vec<PersonId> {
        let mut common = Vec::new();
        match self {
            Tracer::Shallow(shares) => {
                shares.trace(pedigree, pair, |ancestor, _| common.push(ancestor))
            }
            Tracer::Deep(shares) => {
                shares.trace(pedigree, pair, |ancestor, _| common.push(ancestor))
            }
        }
        common
    }

    /// The variances of the common ancestors must be settled.
    pub fn kinship(&mut self, pedigree: &Pedigree, pair: [PersonId; 2]) -> Coefficient {
        match self {
            Tracer::Shallow(shares) => shares.kinship(pedigree, pair).into(),
            Tracer::Deep(shares) => shares.kinship(pedigree, pair),
        }
    }
}

pub struct Shares<T> {
    /// What each of the pair owes to each person. All zero between traces.
    owed: Vec<[T; 2]>,
    /// By generation, the people reached and not yet passed.
    waiting: Vec<Vec<PersonId>>,
}

impl<T: Copy + Default + PartialEq + From<f64> + Add<Output = T> + Mul<Output = T>> Shares<T> {
    fn new(people: usize, generations: usize) -> Self {
        Shares {
            owed: vec![Default::default(); people],
            waiting: vec![Vec::new(); generations],
        }
    }

    fn kinship(&mut self, pedigree: &Pedigree, pair: [PersonId; 2]) -> T {
        let mut sum = T::default();
        self.trace(pedigree, pair, |ancestor, shares| {
            sum = sum + shares * pedigree.variances[ancestor as usize].into()
        });
        sum * 0.5.into()
    }

    /// Gives each common ancestor, youngest first, with the product of the two shares.
    fn trace(
        &mut self,
        pedigree: &Pedigree,
        pair: [PersonId; 2],
        mut found: impl FnMut(PersonId, T),
    ) {
        let zero = T::default();
        // How many waiting people each side has reached. Once either has none, nobody else is common.
        let mut open = [0usize; 2];
        self.reach(pedigree, pair[0], [1.0.into(), zero], &mut open);
        self.reach(pedigree, pair[1], [zero, 1.0.into()], &mut open);
        let youngest = pair
            .map(|person| pedigree.node(person).generation as usize)
            .into_iter()
            .max()
            .unwrap_or(0);
        for generation in (0..=youngest).rev() {
            let mut people = std::mem::take(&mut self.waiting[generation]);
            let both_go_on = !open.contains(&0);
            for person in people.drain(..) {
                let shares = std::mem::take(&mut self.owed[person as usize]);
                let reached = shares.map(|share| share != zero);
                open = [
                    open[0] - usize::from(reached[0]),
                    open[1] - usize::from(reached[1]),
                ];
                if reached == [true; 2] {
                    found(person, shares[0] * shares[1]);
                }
                if both_go_on {
                    self.pass_up(pedigree, person, shares, &mut open);
                }
            }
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
        let parents = pedigree.people[person as usize].parents;
        if parents == DOUBTFUL {
            let unknown = shares.map(|share| {
                if share == T::default() {
                    share
                } else {
                    f64::NAN.into()
                }
            });
            return pedigree
                .graph
                .birth_parents(person)
                .for_each(|parent| self.reach(pedigree, parent, unknown, open));
        }
        for parent in parents.into_iter().filter(|&parent| parent != NONE) {
            self.reach(
                pedigree,
                parent,
                shares.map(|share| share * 0.5.into()),
                open,
            );
        }
    }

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
            self.waiting[pedigree.people[person as usize].generation as usize].push(person);
        }
        for side in 0..2 {
            open[side] += usize::from((owed[side] == zero) & (shares[side] != zero));
            owed[side] = owed[side] + shares[side];
        }
    }
}
