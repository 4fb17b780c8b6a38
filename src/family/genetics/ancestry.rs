//! The kinship of some people with many, in two sweeps and with no matrix, after Colleau.
//!
//! The sweep up gives the share of their genes that the few owe to each ancestor. The sweep down hands each
//! ancestor's share, weighed by its Mendelian variance, to all the descendants.

use foldhash::{HashMap, HashSet};

use super::calculator::KinshipCalculator;
use super::coefficient::Coefficient;
use super::marginal::marginal_contributions;
use super::tracer::Share;
use crate::family::graph::PersonId;

/// The place that stands for an unknown parent.
pub(super) const NOBODY: usize = 0;

/// Some people and all their ancestors, by places that put parents before children.
pub struct Ancestry {
    places: HashMap<PersonId, u32>,
    parents: Vec<[u32; 2]>,
    /// Those with more than two birth parents, whose `parents` are unknown.
    doubtful: HashMap<usize, Vec<usize>>,
    /// The places of the parents who are no people.
    unknown: HashSet<usize>,
    /// Valid for the sources and their ancestors.
    variances: Vec<f64>,
    is_deep: bool,
}

/// Where a group's genes come from.
pub struct Founders {
    /// Those with no known parent, in the group or above it.
    pub count: usize,
    /// How many founders with equal shares would leave the group as varied.
    pub effective: f64,
}

impl Ancestry {
    /// It gives the kinship of any of the `sources` with any of them or of the `others`.
    pub fn new(
        calculator: &mut KinshipCalculator,
        sources: &[PersonId],
        others: &[PersonId],
    ) -> Ancestry {
        calculator.compute_variances_above(sources);
        let pedigree = calculator.pedigree();
        let people = pedigree.with_ancestors(sources.iter().chain(others).copied());
        let places: HashMap<PersonId, u32> = people.iter().copied().zip(1..).collect();
        let mut parents = vec![[NOBODY as u32; 2]];
        let mut variances = vec![0.0];
        let mut doubtful = HashMap::default();
        let mut unknown = HashSet::default();
        for person in people {
            if !pedigree.graph.is_person(person) {
                unknown.insert(parents.len());
            }
            let node = pedigree.node(person);
            if node.is_doubtful() {
                let all = pedigree.graph.birth_parents(person);
                doubtful.insert(parents.len(), all.map(|it| places[&it] as usize).collect());
            }
            let known = node.known_parents();
            parents.push(known.map(|parent| parent.map_or(NOBODY as u32, |it| places[&it])));
            // Someone with no link at all is a founder.
            variances.push(*pedigree.variances.get(person as usize).unwrap_or(&1.0));
        }
        Ancestry {
            places,
            parents,
            doubtful,
            unknown,
            variances,
            is_deep: pedigree.is_deep(),
        }
    }

    /// Each target's mean kinship with the sources.
    pub fn mean_kinships(&self, sources: &[PersonId], targets: &[PersonId]) -> Vec<Coefficient> {
        if self.is_deep {
            self.swept::<Coefficient>(sources, targets)
        } else {
            self.swept::<f64>(sources, targets)
        }
    }

    fn swept<T: Share>(&self, sources: &[PersonId], targets: &[PersonId]) -> Vec<Coefficient> {
        let zero = T::default();
        let mut values: Vec<T> = self.shares(sources);
        for place in 1..values.len() {
            let mut value = values[place];
            if value != zero {
                value = value * self.variances[place].into();
            }
            let [father, mother] = self.parents_at(place);
            value = value + (values[father] + values[mother]) * 0.5.into();
            if let Some(parents) = self.doubtful.get(&place)
                && parents.iter().any(|&parent| values[parent] != zero)
            {
                value = f64::NAN.into();
            }
            values[place] = value;
        }
        let scale = T::from(0.5 / sources.len() as f64);
        let of_target = |target| (values[self.place(target)] * scale).into();
        targets.iter().map(of_target).collect()
    }

    /// What the sources together owe to the person at each place.
    fn shares<T: Share>(&self, sources: &[PersonId]) -> Vec<T> {
        let mut shares = vec![T::default(); self.parents.len()];
        for source in sources {
            shares[self.place(source)] = 1.0.into();
        }
        for place in (1..shares.len()).rev() {
            if shares[place] == T::default() {
                continue;
            }
            let half = shares[place] * 0.5.into();
            for parent in self.parents_at(place) {
                shares[parent] = shares[parent] + half;
            }
            for &parent in self.doubtful.get(&place).into_iter().flatten() {
                shares[parent] = f64::NAN.into();
            }
        }
        shares[NOBODY] = T::default();
        shares
    }

    /// For an ancestry of that group alone. A single missing parent is one more founder of its genes.
    pub fn founders(&self, group: &[PersonId]) -> Founders {
        let shares: Vec<f64> = self.shares(group);
        let mut count = 0;
        let mut squares = 0.0;
        for (place, share) in shares.into_iter().enumerate().skip(1) {
            let share = share / group.len() as f64;
            let parents = self.parents_at(place);
            let is_founder = self.is_person(place) && !parents.iter().any(|&it| self.is_person(it));
            match parents {
                _ if self.doubtful.contains_key(&place) => continue,
                [NOBODY, NOBODY] => squares += share.powi(2),
                [NOBODY, _] | [_, NOBODY] => squares += (share / 2.0).powi(2),
                _ => {}
            }
            count += usize::from(is_founder);
        }
        Founders {
            count,
            effective: squares.recip(),
        }
    }

    /// Boichard's, for an ancestry of that group alone, from the largest down. There are none if
    /// someone has a third birth parent.
    pub fn marginal_contributions(&self, group: &[PersonId]) -> Vec<(PersonId, f64)> {
        if !self.doubtful.is_empty() {
            return Vec::new();
        }
        let known = |parent| {
            if self.is_person(parent) {
                parent
            } else {
                NOBODY
            }
        };
        let places = 0..self.parents.len();
        let parents: Vec<_> = places.map(|it| self.parents_at(it).map(known)).collect();
        let members: Vec<usize> = group.iter().map(|it| self.place(it)).collect();
        let mut people = vec![0; parents.len()];
        for (&person, &place) in &self.places {
            people[place as usize] = person;
        }
        let chosen = marginal_contributions(&parents, &members).into_iter();
        chosen
            .map(|(place, share)| (people[place], share))
            .collect()
    }

    /// For each member, the sum of ½ⁿ over their known ancestors.
    pub fn equivalent_generations(&self, group: &[PersonId]) -> Vec<f64> {
        let mut depths = vec![0.0; self.parents.len()];
        for place in 1..depths.len() {
            for parent in self.parents_at(place) {
                if self.is_person(parent) {
                    depths[place] += (1.0 + depths[parent]) / 2.0;
                }
            }
            if self.doubtful.contains_key(&place) {
                depths[place] = f64::NAN;
            }
        }
        group.iter().map(|it| depths[self.place(it)]).collect()
    }

    /// The first imported of those with more than two birth parents.
    pub fn first_doubtful(&self) -> Option<PersonId> {
        let is_doubtful = |place: u32| self.doubtful.contains_key(&(place as usize));
        let doubtful = self.places.iter().filter(|&(_, &place)| is_doubtful(place));
        doubtful.map(|(&person, _)| person).min()
    }

    fn is_person(&self, place: usize) -> bool {
        place != NOBODY && !self.unknown.contains(&place)
    }

    fn place(&self, person: &PersonId) -> usize {
        self.places[person] as usize
    }

    fn parents_at(&self, place: usize) -> [usize; 2] {
        self.parents[place].map(|parent| parent as usize)
    }
}

/// The rate of inbreeding that one individual's coefficient implies, for its equivalent generations.
pub fn inbreeding_rate(inbreeding: f64, generations: f64) -> f64 {
    if generations <= 1.0 {
        return 0.0;
    }
    // 1 − (1 − F)^(1/(t − 1)), in a form that keeps a tiny F.
    -((-inbreeding).ln_1p() / (generations - 1.0)).exp_m1()
}
