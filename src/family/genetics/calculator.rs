//! Kinship and inbreeding, exact over every line of descent, after Meuwissen and Luo.
//!
//! Each of two people owes a share of their genes to each ancestor: a half to a parent, a quarter to a
//! grandparent, summed over all lines. Their kinship is half the sum, over common ancestors, of the two
//! shares times the ancestor's Mendelian variance, which depends on the inbreeding of that ancestor's parents.

use std::sync::Mutex;

use foldhash::HashMap;

use super::coefficient::Coefficient;
use super::pedigree::{Node, Pedigree};
use super::tabular::{self, Birth};
use super::tracer::Tracer;
use crate::family::graph::{Graph, PersonId};

/// The coefficients of a graph's people, worked out on demand and remembered.
pub struct KinshipCalculator<'a> {
    pedigree: Pedigree<'a>,
    /// The kinship of each couple met so far, which is the inbreeding of their children.
    couples: HashMap<[PersonId; 2], Coefficient>,
    tracer: Tracer,
    /// For the second thread.
    spare_tracer: Tracer,
}

type Trace<T> = fn(&mut Tracer, &Pedigree, &[[PersonId; 2]]) -> Vec<T>;

/// Something to work out about a person. Tasks sort in the order in which they can be done.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Task {
    generation: u32,
    quantity: Quantity,
    person: PersonId,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Quantity {
    Variance,
    Inbreeding,
}

impl Task {
    fn goes_with(&self, other: &Task) -> bool {
        self.generation == other.generation && self.quantity == other.quantity
    }
}

impl<'a> KinshipCalculator<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        let pedigree = Pedigree::new(graph);
        KinshipCalculator {
            tracer: Tracer::new(&pedigree),
            spare_tracer: Tracer::new(&pedigree),
            pedigree,
            couples: HashMap::default(),
        }
    }

    pub fn pedigree(&self) -> &Pedigree<'a> {
        &self.pedigree
    }

    /// Malécot's coefficient. It is unknown if a third birth parent bears on it.
    pub fn kinship(&mut self, a: PersonId, b: PersonId) -> Coefficient {
        self.kinships(&[[a, b]])[0]
    }

    /// The same for many pairs, which is faster than one by one.
    pub fn kinships(&mut self, pairs: &[[PersonId; 2]]) -> Vec<Coefficient> {
        let linked = self.pedigree.people.len();
        let is_traced = |&[a, b]: &[PersonId; 2]| a != b && (a.max(b) as usize) < linked;
        let to_trace: Vec<_> = pairs.iter().copied().filter(is_traced).collect();
        let mut traced = self.traced_kinships(&to_trace).into_iter();
        let kinship = |pair: &[PersonId; 2]| match *pair {
            _ if is_traced(pair) => traced.next().unwrap_or_default(),
            [a, b] if a == b => (self.inbreeding(a) + 1.0.into()) * 0.5.into(),
            _ => Coefficient::default(),
        };
        pairs.iter().map(kinship).collect()
    }

    /// Also right for someone with themselves, and without recursing down a line of selfings.
    fn traced_kinships(&mut self, pairs: &[[PersonId; 2]]) -> Vec<Coefficient> {
        if pairs.is_empty() {
            return Vec::new();
        }
        // The ancestors of a common ancestor are common too, so going from the oldest leaves nothing unknown.
        let common = self.on_both_threads(pairs, Tracer::common_ancestors);
        self.compute_variances_of(&common);
        self.on_both_threads(pairs, Tracer::kinships)
    }

    /// Those of some people and of all their ancestors.
    pub(super) fn compute_variances_above(&mut self, people: &[PersonId]) {
        let linked = |&person: &PersonId| (person as usize) < self.pedigree.people.len();
        let ancestry = self
            .pedigree
            .with_ancestors(people.iter().copied().filter(linked));
        self.compute_variances_of(&ancestry);
    }

    /// The list must hold its members' ancestors.
    fn compute_variances_of(&mut self, people: &[PersonId]) {
        let nodes = people.iter().map(|&person| self.pedigree.node(person));
        let parents: Vec<_> = nodes.flat_map(Node::known_parents).flatten().collect();
        self.compute(&parents, people);
    }

    /// Wright's coefficient of relationship, from the pair's kinship.
    pub fn relationship(&mut self, a: PersonId, b: PersonId, kinship: Coefficient) -> Coefficient {
        if kinship.is_zero() {
            return kinship;
        }
        let spread_of_a = 1.0 + self.inbreeding(a).approximate();
        let spread_of_b = 1.0 + self.inbreeding(b).approximate();
        let scale = 2.0 / (spread_of_a * spread_of_b).sqrt();
        kinship * scale.into()
    }

    pub fn inbreeding(&mut self, person: PersonId) -> Coefficient {
        self.compute_inbreeding([person]);
        self.known_inbreeding(person)
    }

    /// Works out the inbreeding of several people at once.
    pub fn compute_inbreeding(&mut self, people: impl IntoIterator<Item = PersonId>) {
        let couples = self.uncomputed_couples(people);
        let kinships = self.traced_kinships(&couples);
        self.couples.extend(couples.into_iter().zip(kinships));
    }

    /// The inbreeding of the sources of an `Ancestry`, whose variances it has computed.
    pub fn inbreeding_of_sources(&mut self, sources: &[PersonId]) -> Vec<Coefficient> {
        self.compute_parents(sources.iter().copied());
        sources
            .iter()
            .map(|&it| self.known_inbreeding(it))
            .collect()
    }

    /// Works out everyone's inbreeding at once, which is faster than one by one.
    pub fn compute_everyone(&mut self) {
        let everyone: Vec<PersonId> = (0..self.pedigree.people.len() as PersonId).collect();
        self.compute(&everyone, &everyone);
    }

    /// Works out the inbreeding of some people and the variance of others, a generation at a time.
    /// Both lists must hold all that their members depend on.
    fn compute(&mut self, inbreeding_of: &[PersonId], variance_of: &[PersonId]) {
        let mut tasks = Vec::with_capacity(inbreeding_of.len() + variance_of.len());
        tasks.extend(self.tasks(Quantity::Inbreeding, inbreeding_of));
        tasks.extend(self.tasks(Quantity::Variance, variance_of));
        tasks.sort_unstable();
        tasks.dedup();
        if matches!(self.tracer, Tracer::Deep(_)) {
            self.sweep(&tasks);
        }
        for batch in tasks.chunk_by(Task::goes_with) {
            match batch[0].quantity {
                Quantity::Variance => self.compute_variances(batch),
                Quantity::Inbreeding => self.compute_parents(batch.iter().map(|task| task.person)),
            }
        }
    }

    fn tasks(&self, quantity: Quantity, people: &[PersonId]) -> impl Iterator<Item = Task> {
        people.iter().map(move |&person| Task {
            generation: self.pedigree.node(person).generation,
            quantity,
            person,
        })
    }

    /// Does every inbreeding task at once, if the tabular method suits them.
    fn sweep(&mut self, tasks: &[Task]) {
        let mut births = Vec::new();
        let mut is_pending = false;
        for &Task {
            quantity, person, ..
        } in tasks
        {
            if quantity != Quantity::Inbreeding {
                continue;
            }
            let node = self.pedigree.node(person);
            if node.is_doubtful() {
                return;
            }
            is_pending = is_pending || self.uncomputed_parents(person).is_some();
            births.push(Birth {
                person,
                parents: node.known_parents(),
            });
        }
        if !is_pending {
            return;
        }
        let Some(found) = tabular::inbreeding(&births) else {
            return;
        };
        for (birth, inbreeding) in births.iter().zip(found) {
            if let [Some(father), Some(mother)] = birth.parents {
                self.couples.insert([father, mother], inbreeding);
            }
        }
    }

    fn compute_variances(&mut self, batch: &[Task]) {
        for task in batch {
            self.pedigree.variances[task.person as usize] = self.variance(task.person);
        }
    }

    /// The variances of their ancestors must be computed.
    fn compute_parents(&mut self, people: impl Iterator<Item = PersonId>) {
        let couples = self.uncomputed_couples(people);
        let kinships = self.on_both_threads(&couples, Tracer::kinships);
        self.couples.extend(couples.into_iter().zip(kinships));
    }

    fn on_both_threads<T: Send>(&mut self, pairs: &[[PersonId; 2]], trace: Trace<T>) -> Vec<T> {
        // Fewer pairs take less time than starting a thread.
        const WORTH_A_THREAD: usize = 64;
        // A sire whose couples fall in two shares is traced twice.
        const PAIRS_A_SHARE: usize = 128;
        const MOST_SHARES: usize = 16;
        let pedigree = &self.pedigree;
        if pairs.len() < WORTH_A_THREAD {
            return trace(&mut self.tracer, pedigree, pairs);
        }
        // Some animals have far more ancestors than others, so each thread takes a share as it is free.
        let shares = (pairs.len() / PAIRS_A_SHARE).clamp(2, MOST_SHARES);
        let mut traced = Vec::from_iter((0..shares).map(|_| Vec::new()));
        let untaken = Mutex::new(pairs.chunks(pairs.len().div_ceil(shares)).zip(&mut traced));
        let take_shares = |tracer: &mut Tracer| {
            while let Some((share, found)) = untaken.lock().ok().and_then(|mut it| it.next()) {
                *found = trace(tracer, pedigree, share);
            }
        };
        std::thread::scope(|scope| {
            scope.spawn(|| take_shares(&mut self.spare_tracer));
            take_shares(&mut self.tracer);
        });
        traced.into_iter().flatten().collect()
    }

    fn uncomputed_couples(
        &self,
        children: impl IntoIterator<Item = PersonId>,
    ) -> Vec<[PersonId; 2]> {
        let couples = children
            .into_iter()
            .filter_map(|it| self.uncomputed_parents(it));
        let mut couples: Vec<_> = couples.collect();
        couples.sort_unstable();
        couples.dedup();
        couples
    }

    fn uncomputed_parents(&self, person: PersonId) -> Option<[PersonId; 2]> {
        let [father, mother] = self.pedigree.node(person).known_parents();
        let couple = [father?, mother?];
        if self.couples.contains_key(&couple) {
            return None;
        }
        Some(couple)
    }

    fn known_inbreeding(&self, person: PersonId) -> Coefficient {
        let node = self.pedigree.node(person);
        if node.is_doubtful() {
            return f64::NAN.into();
        }
        self.couples.get(&node.parents).copied().unwrap_or_default()
    }

    /// The part of a person's genetic variance that the known parents don't explain.
    fn variance(&self, person: PersonId) -> f64 {
        let node = self.pedigree.node(person);
        if node.is_doubtful() {
            return f64::NAN;
        }
        let mut explained = 0.0;
        for parent in node.known_parents().into_iter().flatten() {
            let inbreeding = self.known_inbreeding(parent).approximate();
            explained += (1.0 + inbreeding) / 4.0;
        }
        1.0 - explained
    }
}
