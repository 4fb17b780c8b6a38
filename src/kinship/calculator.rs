//! Kinship and inbreeding, exact over every line of descent, after Meuwissen and Luo.
//!
//! Each of two people owes a share of their genes to each ancestor: a half to a parent, a quarter to a
//! grandparent, summed over all lines. Their kinship is half the sum, over common ancestors, of the two
//! shares times the ancestor's Mendelian variance, which depends on the inbreeding of that ancestor's parents.

use foldhash::HashMap;

use super::coefficient::Coefficient;
use super::graph::{Graph, PersonId};
use super::pedigree::{DOUBTFUL, NONE, Pedigree};
use super::sweep;
use super::tracer::Tracer;

/// The coefficients of a graph's people, worked out on demand and remembered.
pub struct KinshipCalculator<'a> {
    pedigree: Pedigree<'a>,
    /// The kinship of each couple met so far, which is the inbreeding of their children.
    couples: HashMap<[PersonId; 2], Coefficient>,
    tracers: [Tracer; 2],
}

impl<'a> KinshipCalculator<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        let pedigree = Pedigree::new(graph);
        let tracers = std::array::from_fn(|_| Tracer::new(&pedigree));
        KinshipCalculator {
            pedigree,
            couples: HashMap::default(),
            tracers,
        }
    }

    /// Malécot's coefficient. It is unknown if a third birth parent bears on it.
    pub fn kinship(&mut self, a: PersonId, b: PersonId) -> Coefficient {
        if a == b {
            return (self.inbreeding(a) + 1.0.into()) * 0.5.into();
        }
        if a.max(b) as usize >= self.pedigree.people.len() {
            return Coefficient::default();
        }
        // The ancestors of a common ancestor are common too, so going from the oldest leaves nothing unknown.
        let common = self.tracers[0].common_ancestors(&self.pedigree, [a, b]);
        let parents = common
            .iter()
            .rev()
            .flat_map(|&ancestor| self.pedigree.node(ancestor).parents);
        self.settle(
            parents.filter(|&parent| parent < DOUBTFUL[0]).collect(),
            common,
        );
        self.tracers[0].kinship(&self.pedigree, [a, b])
    }

    /// Wright's coefficient of relationship, from the pair's kinship.
    pub fn relationship(&mut self, a: PersonId, b: PersonId, kinship: Coefficient) -> Coefficient {
        if kinship.is_zero() {
            return kinship;
        }
        let spread: f64 = [a, b]
            .map(|person| 1.0 + self.inbreeding(person).approximate())
            .iter()
            .product();
        kinship * (2.0 / spread.sqrt()).into()
    }

    pub fn inbreeding(&mut self, person: PersonId) -> Coefficient {
        if let Some(couple) = self.unsettled_parents(person) {
            let kinship = self.kinship(couple[0], couple[1]);
            self.couples.insert(couple, kinship);
        }
        self.settled_inbreeding(person)
    }

    /// Works out everyone's inbreeding at once, which is faster than one by one.
    pub fn settle_everyone(&mut self) {
        let everyone: Vec<PersonId> = (0..self.pedigree.people.len() as PersonId).collect();
        self.settle(everyone.clone(), everyone);
    }

    /// Works out the inbreeding of some people and the variance of others, a generation at a time.
    /// Both lists must hold all that their members depend on.
    fn settle(&mut self, inbreeding_of: Vec<PersonId>, variance_of: Vec<PersonId>) {
        let tasks = inbreeding_of.into_iter().map(|person| (person, true));
        let tasks = tasks.chain(variance_of.into_iter().map(|person| (person, false)));
        let mut tasks: Vec<_> = tasks
            .map(|(person, task)| (self.pedigree.node(person).generation, task, person))
            .collect();
        tasks.sort_unstable();
        tasks.dedup();
        if matches!(self.tracers[0], Tracer::Deep(_)) {
            self.sweep(
                tasks
                    .iter()
                    .filter(|task| task.1)
                    .map(|task| task.2)
                    .collect(),
            );
        }
        for batch in tasks.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
            let people = batch.iter().map(|&(.., person)| person);
            if batch[0].1 {
                let mut couples: Vec<_> = people
                    .filter_map(|person| self.unsettled_parents(person))
                    .collect();
                couples.sort_unstable();
                couples.dedup();
                self.settle_couples(&couples);
            } else {
                people.for_each(|person| {
                    self.pedigree.variances[person as usize] = self.variance(person)
                });
            }
        }
    }

    /// Settles the parents of some people, oldest first, if the tabular method suits them.
    fn sweep(&mut self, people: Vec<PersonId>) {
        let parents = |person| self.pedigree.node(person).parents;
        let is_pending = people
            .iter()
            .any(|&person| self.unsettled_parents(person).is_some());
        if !is_pending || people.iter().any(|&person| parents(person) == DOUBTFUL) {
            return;
        }
        let known = |&person: &PersonId| {
            (
                person,
                parents(person).map(|parent| Some(parent).filter(|&parent| parent != NONE)),
            )
        };
        let people: Vec<_> = people.iter().map(known).collect();
        for ((_, parents), inbreeding) in people
            .iter()
            .zip(sweep::inbreeding(&people).unwrap_or_default())
        {
            if let [Some(father), Some(mother)] = *parents {
                self.couples.insert([father, mother], inbreeding);
            }
        }
    }

    fn settle_couples(&mut self, couples: &[[PersonId; 2]]) {
        const WORTH_A_THREAD: usize = 64;
        let KinshipCalculator {
            pedigree,
            tracers: [first, second],
            ..
        } = self;
        let trace = |tracer: &mut Tracer, couples: &[[PersonId; 2]]| -> Vec<_> {
            couples
                .iter()
                .map(|&couple| (couple, tracer.kinship(pedigree, couple)))
                .collect()
        };
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        if couples.len() < WORTH_A_THREAD {
            ours = trace(first, couples);
        } else {
            let (left, right) = couples.split_at(couples.len() / 2);
            std::thread::scope(|scope| {
                scope.spawn(|| theirs = trace(second, right));
                ours = trace(first, left);
            });
        }
        self.couples.extend(ours.into_iter().chain(theirs));
    }

    fn unsettled_parents(&self, person: PersonId) -> Option<[PersonId; 2]> {
        let parents = self.pedigree.node(person).parents;
        (parents[1] < DOUBTFUL[1] && !self.couples.contains_key(&parents)).then_some(parents)
    }

    fn settled_inbreeding(&self, person: PersonId) -> Coefficient {
        match self.pedigree.node(person).parents {
            DOUBTFUL => f64::NAN.into(),
            parents => self.couples.get(&parents).copied().unwrap_or_default(),
        }
    }

    fn variance(&self, person: PersonId) -> f64 {
        let parents = self.pedigree.node(person).parents;
        let explained =
            |&parent: &PersonId| (1.0 + self.settled_inbreeding(parent).approximate()) / 4.0;
        if parents == DOUBTFUL {
            f64::NAN
        } else {
            1.0 - parents
                .iter()
                .filter(|&&p| p != NONE)
                .map(explained)
                .sum::<f64>()
        }
    }
}
