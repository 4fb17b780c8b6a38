//! Kinship and inbreeding, exact over every line of descent, after Meuwissen and Luo.
//!
//! Each of two people owes a share of their genes to each ancestor: a half to a parent, a quarter to a
//! grandparent, summed over all lines. Their kinship is half the sum, over common ancestors, of the two
//! shares times the ancestor's Mendelian variance, which depends on the inbreeding of that ancestor's parents.

use std::ops::{Add, Mul};

use foldhash::HashMap;

use super::coefficient::Coefficient;
use super::graph::{Graph, PersonId};
use super::sweep;

/// The coefficients of a graph's people, worked out on demand and remembered.
pub struct Blood<'a> {
    pedigree: Pedigree<'a>,
    /// The kinship of each couple met so far, which is the inbreeding of their children.
    couples: HashMap<[PersonId; 2], Coefficient>,
    tracers: [Tracer; 2],
}

struct Pedigree<'a> {
    graph: &'a Graph,
    people: Vec<Node>,
    /// Valid only for the people that `Blood::settle` has reached.
    variances: Vec<f64>,
}

#[derive(Clone, Copy)]
struct Node {
    /// Birth parents, padded with `NONE`. Someone with more than two has `DOUBTFUL`.
    parents: [PersonId; 2],
    /// Above that of any parent.
    generation: u32,
}

const NONE: PersonId = PersonId::MAX;
const DOUBTFUL: [PersonId; 2] = [NONE - 1; 2];
const FOUNDER: Node = Node { parents: [NONE; 2], generation: 0 };

impl<'a> Blood<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        let pedigree = Pedigree::new(graph);
        let tracers = std::array::from_fn(|_| Tracer::new(&pedigree));
        Blood { pedigree, couples: HashMap::default(), tracers }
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
        let parents = common.iter().rev().flat_map(|&ancestor| self.pedigree.node(ancestor).parents);
        self.settle(parents.filter(|&parent| parent < DOUBTFUL[0]).collect(), common);
        self.tracers[0].kinship(&self.pedigree, [a, b])
    }

    /// Wright's coefficient of relationship, from the pair's kinship.
    pub fn relationship(&mut self, a: PersonId, b: PersonId, kinship: Coefficient) -> Coefficient {
        if kinship.is_zero() {
            return kinship;
        }
        let spread: f64 = [a, b].map(|person| 1.0 + self.inbreeding(person).approximate()).iter().product();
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
        let mut tasks: Vec<_> =
            tasks.map(|(person, task)| (self.pedigree.node(person).generation, task, person)).collect();
        tasks.sort_unstable();
        tasks.dedup();
        if matches!(self.tracers[0], Tracer::Deep(_)) {
            self.sweep(tasks.iter().filter(|task| task.1).map(|task| task.2).collect());
        }
        for batch in tasks.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
            let people = batch.iter().map(|&(.., person)| person);
            if batch[0].1 {
                let mut couples: Vec<_> = people.filter_map(|person| self.unsettled_parents(person)).collect();
                couples.sort_unstable();
                couples.dedup();
                self.settle_couples(&couples);
            } else {
                people.for_each(|person| self.pedigree.variances[person as usize] = self.variance(person));
            }
        }
    }

    /// Settles the parents of some people, oldest first, if the tabular method suits them.
    fn sweep(&mut self, people: Vec<PersonId>) {
        let parents = |person| self.pedigree.node(person).parents;
        let is_pending = people.iter().any(|&person| self.unsettled_parents(person).is_some());
        if !is_pending || people.iter().any(|&person| parents(person) == DOUBTFUL) {
            return;
        }
        let known =
            |&person: &PersonId| (person, parents(person).map(|parent| Some(parent).filter(|&parent| parent != NONE)));
        let people: Vec<_> = people.iter().map(known).collect();
        for ((_, parents), inbreeding) in people.iter().zip(sweep::inbreeding(&people).unwrap_or_default()) {
            if let [Some(father), Some(mother)] = *parents {
                self.couples.insert([father, mother], inbreeding);
            }
        }
    }

    fn settle_couples(&mut self, couples: &[[PersonId; 2]]) {
        const WORTH_A_THREAD: usize = 64;
        let Blood { pedigree, tracers: [first, second], .. } = self;
        let trace = |tracer: &mut Tracer, couples: &[[PersonId; 2]]| -> Vec<_> {
            couples.iter().map(|&couple| (couple, tracer.kinship(pedigree, couple))).collect()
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
        let explained = |&parent: &PersonId| (1.0 + self.settled_inbreeding(parent).approximate()) / 4.0;
        if parents == DOUBTFUL {
            f64::NAN
        } else {
            1.0 - parents.iter().filter(|&&p| p != NONE).map(explained).sum::<f64>()
        }
    }
}

impl<'a> Pedigree<'a> {
    fn new(graph: &'a Graph) -> Self {
        let mut people = vec![FOUNDER; graph.size()];
        let order = graph.oldest_first();
        for &person in &order {
            let mut node = FOUNDER;
            for (index, parent) in graph.birth_parents(person).enumerate() {
                node.generation = node.generation.max(people[parent as usize].generation + 1);
                match node.parents.get_mut(index) {
                    Some(slot) => *slot = parent,
                    None => node.parents = DOUBTFUL,
                }
            }
            people[person as usize] = node;
        }
        // Lines that marry in sit just above their children, so that a trace ends as soon as they do.
        for &person in order.iter().rev() {
            let children = graph.edges_down(person).filter(|edge| !edge.adoptive);
            if let Some(eldest) = children.map(|edge| people[edge.child as usize].generation).min() {
                people[person as usize].generation = eldest.saturating_sub(1);
            }
        }
        Pedigree { graph, variances: vec![0.0; people.len()], people }
    }

    fn node(&self, person: PersonId) -> Node {
        self.people.get(person as usize).copied().unwrap_or(FOUNDER)
    }
}

/// Scratch space for following two people's ancestry. Shares are plain floats unless they could underflow.
enum Tracer {
    Shallow(Shares<f64>),
    Deep(Shares<Coefficient>),
}

impl Tracer {
    fn new(pedigree: &Pedigree) -> Tracer {
        const SAFE_GENERATIONS: usize = 450;
        let generations = pedigree.people.iter().map(|node| node.generation as usize + 1).max().unwrap_or(0);
        if generations < SAFE_GENERATIONS {
            Tracer::Shallow(Shares::new(pedigree.people.len(), generations))
        } else {
            Tracer::Deep(Shares::new(pedigree.people.len(), generations))
        }
    }

    fn common_ancestors(&mut self, pedigree: &Pedigree, pair: [PersonId; 2]) -> Vec<PersonId> {
        let mut common = Vec::new();
        match self {
            Tracer::Shallow(shares) => shares.trace(pedigree, pair, |ancestor, _| common.push(ancestor)),
            Tracer::Deep(shares) => shares.trace(pedigree, pair, |ancestor, _| common.push(ancestor)),
        }
        common
    }

    /// The variances of the common ancestors must be settled.
    fn kinship(&mut self, pedigree: &Pedigree, pair: [PersonId; 2]) -> Coefficient {
        match self {
            Tracer::Shallow(shares) => shares.kinship(pedigree, pair).into(),
            Tracer::Deep(shares) => shares.kinship(pedigree, pair),
        }
    }
}

struct Shares<T> {
    /// What each of the pair owes to each person. All zero between traces.
    owed: Vec<[T; 2]>,
    /// By generation, the people reached and not yet passed.
    waiting: Vec<Vec<PersonId>>,
}

impl<T: Copy + Default + PartialEq + From<f64> + Add<Output = T> + Mul<Output = T>> Shares<T> {
    fn new(people: usize, generations: usize) -> Self {
        Shares { owed: vec![Default::default(); people], waiting: vec![Vec::new(); generations] }
    }

    fn kinship(&mut self, pedigree: &Pedigree, pair: [PersonId; 2]) -> T {
        let mut sum = T::default();
        self.trace(pedigree, pair, |ancestor, shares| {
            sum = sum + shares * pedigree.variances[ancestor as usize].into()
        });
        sum * 0.5.into()
    }

    /// Gives each common ancestor, youngest first, with the product of the two shares.
    fn trace(&mut self, pedigree: &Pedigree, pair: [PersonId; 2], mut found: impl FnMut(PersonId, T)) {
        let zero = T::default();
        // How many waiting people each side has reached. Once either has none, nobody else is common.
        let mut open = [0usize; 2];
        self.reach(pedigree, pair[0], [1.0.into(), zero], &mut open);
        self.reach(pedigree, pair[1], [zero, 1.0.into()], &mut open);
        let youngest = pair.map(|person| pedigree.node(person).generation as usize).into_iter().max().unwrap_or(0);
        for generation in (0..=youngest).rev() {
            let mut people = std::mem::take(&mut self.waiting[generation]);
            let both_go_on = !open.contains(&0);
            for person in people.drain(..) {
                let shares = std::mem::take(&mut self.owed[person as usize]);
                let reached = shares.map(|share| share != zero);
                open = [open[0] - usize::from(reached[0]), open[1] - usize::from(reached[1])];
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

    fn pass_up(&mut self, pedigree: &Pedigree, person: PersonId, shares: [T; 2], open: &mut [usize; 2]) {
        let parents = pedigree.people[person as usize].parents;
        if parents == DOUBTFUL {
            let unknown = shares.map(|share| if share == T::default() { share } else { f64::NAN.into() });
            return pedigree.graph.birth_parents(person).for_each(|parent| self.reach(pedigree, parent, unknown, open));
        }
        for parent in parents.into_iter().filter(|&parent| parent != NONE) {
            self.reach(pedigree, parent, shares.map(|share| share * 0.5.into()), open);
        }
    }

    fn reach(&mut self, pedigree: &Pedigree, person: PersonId, shares: [T; 2], open: &mut [usize; 2]) {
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
