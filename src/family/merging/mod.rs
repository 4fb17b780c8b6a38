//! Matching the people of two whole trees.
//!
//! A pair is a seed if its names, dates and relatives agree more than any two strangers' would by chance.
//! From each seed the matching spreads through parents, partners and children, where far less is enough,
//! since there are only a few to choose from.

mod blocks;
mod dates;
mod evidence;
mod names;
mod profiles;
mod rivals;

use std::collections::VecDeque;

use foldhash::HashSet;

use self::blocks::{Block, PASSES};
pub use self::dates::DateMatch;
use self::evidence::Evidence;
pub use self::names::GivenName;
use self::profiles::Pair;
pub use self::profiles::TwoTrees;
use self::rivals::Odds;
use super::graph::PersonId;
use super::joins::Joins;
use crate::algo::{merge_sort_by, merge_sort_by_key};

/// The logarithm, to base 2, of the odds that two records are one person, or of what a fact does to them.
type Bits = f32;

/// These pairs are matched first, so that no weaker one takes their people.
const CERTAIN: Bits = 8.0;
const SURE: Bits = 3.0;
/// A matched pair becomes doubtful if later ones bring it under this.
const STILL_SURE: Bits = 1.0;
/// The least that is worth a look: with some matched relative, with none, and for two fathers of one child.
const DOUBTFUL: Bits = 0.0;
const DOUBTFUL_ALONE: Bits = -3.0;
const DOUBTFUL_PARENT: Bits = -8.0;
/// The odds against two strangers, however small their trees are, before and after the trees prove to overlap.
const LEAST_ODDS_AGAINST: [Bits; 2] = [19.0, 16.0];
/// The most pairs of relatives that are all compared.
const LARGEST_FAMILY: usize = 900;
const MOST_SIBLINGS: usize = 30;
/// Each round can only match those whom the one before has left without a rival.
const MOST_ROUNDS: usize = 4;

pub struct PairMatch {
    pub pair: Pair,
    pub evidence: Evidence,
    /// It would be sure, if someone else did not fit as well.
    pub has_rival: bool,
}

/// Each list is in the order of the first tree, and nobody is in two pairs.
pub struct Matches {
    pub sure: Vec<PairMatch>,
    pub doubtful: Vec<PairMatch>,
}

struct Matching<'a> {
    trees: &'a TwoTrees,
    /// Whom each person is matched with. Someone who is in both trees is matched with themselves.
    mates: Vec<Option<PersonId>>,
    matched: Vec<Pair>,
    /// The pairs whose relatives are yet to be compared.
    pending: VecDeque<Pair>,
    doubts: HashSet<Pair>,
    /// Those against two records that have no matched relative.
    odds_against: Bits,
}

impl TwoTrees {
    /// The sure pairs can all be joined without closing a cycle.
    pub fn matches(mut self) -> Matches {
        self.complete();
        let mut matching = Matching::new(&self);
        for least_odds in LEAST_ODDS_AGAINST {
            matching.sow(least_odds);
            matching.revisit();
            if matching.matched.is_empty() {
                break;
            }
        }
        matching.finish()
    }
}

impl<'a> Matching<'a> {
    fn new(trees: &'a TwoTrees) -> Matching<'a> {
        let mut matching = Matching {
            trees,
            mates: vec![None; trees.profiles.len()],
            matched: Vec::new(),
            pending: VecDeque::new(),
            doubts: HashSet::default(),
            odds_against: Bits::INFINITY,
        };
        for (person, profile) in (0..).zip(&trees.profiles) {
            if profile.is_in == [true; 2] {
                matching.accept([person; 2]);
            }
        }
        matching
    }

    fn mate(&self, person: PersonId) -> Option<PersonId> {
        self.mates.get(person as usize).copied().flatten()
    }

    fn accept(&mut self, pair @ [a, b]: Pair) {
        self.mates[a as usize] = Some(b);
        self.mates[b as usize] = Some(a);
        self.matched.push(pair);
        self.pending.push_back(pair);
    }

    fn is_free(&self, person: PersonId, side: usize) -> bool {
        self.mate(person).is_none() && self.trees.profile(person).is_in[side]
    }

    /// Those of each one's relatives who are in that one's tree, and are not matched.
    fn unmatched<I>(&self, pair: Pair, relatives: impl Fn(PersonId) -> I) -> Block
    where
        I: Iterator<Item = PersonId>,
    {
        let free = |side: usize| relatives(pair[side]).filter(move |&it| self.is_free(it, side));
        let of_first: Vec<PersonId> = free(0).collect();
        if of_first.is_empty() {
            return Block::default();
        }
        [of_first, free(1).collect()]
    }

    fn still_free(&self, mut block: Block) -> Block {
        for (side, people) in block.iter_mut().enumerate() {
            people.retain(|&person| self.is_free(person, side));
        }
        block
    }

    /// Looks for seeds among all who are not matched, and spreads from each at once.
    fn sow(&mut self, least_odds: Bits) {
        self.spread(CERTAIN);
        let everyone = Vec::from_iter(0..self.mates.len() as PersonId);
        let mut free = self.still_free([everyone.clone(), everyone]);
        let pairs = free[0].len() as f32 * free[1].len() as f32;
        self.odds_against = least_odds.max(pairs.log2() + 1.0);
        for pass in PASSES {
            for block in self.trees.blocks(&free, pass) {
                self.settle(block, CERTAIN);
                self.spread(CERTAIN);
            }
            free = self.still_free(free);
        }
    }

    /// Goes over every matched pair's relatives again, and is content with less.
    fn revisit(&mut self) {
        for _ in 0..MOST_ROUNDS {
            let before = self.matched.len();
            self.pending.extend(&self.matched);
            self.spread(SURE);
            if self.matched.len() == before {
                break;
            }
        }
    }

    fn spread(&mut self, least: Bits) {
        let trees = self.trees;
        let graph = &trees.graph;
        while let Some(pair) = self.pending.pop_front() {
            self.settle(self.unmatched(pair, |it| graph.parents(it)), least);
            self.settle(self.unmatched(pair, |it| trees.partners.of(it)), least);
            self.settle(self.unmatched(pair, |it| graph.children(it)), least);
            // Siblings are reached through their parents, unless those are unknown or in doubt.
            if graph.parents(pair[0]).all(|it| self.mate(it).is_none()) {
                let mut siblings =
                    self.unmatched(pair, |it| trees.siblings(it).take(MOST_SIBLINGS));
                for list in &mut siblings {
                    list.sort_unstable();
                    list.dedup();
                }
                self.settle(siblings, least);
            }
        }
    }

    /// Matches the clear pairs of two lists, and notes the doubtful ones.
    fn settle(&mut self, block: Block, least: Bits) {
        let block @ [of_a, of_b] = &self.still_free(block);
        if of_a.is_empty() || of_b.is_empty() {
            return;
        }
        if of_a.len() * of_b.len() > LARGEST_FAMILY {
            let smaller = PASSES.map(|pass| self.trees.blocks(block, pass));
            for block in smaller.into_iter().flatten() {
                self.settle(block, least);
            }
            return;
        }
        let pairs = of_a.iter().flat_map(|&a| of_b.iter().map(move |&b| [a, b]));
        let weighed = Vec::from_iter(pairs.map(|pair| self.weighed(pair)));
        let odds = Odds {
            bits: weighed.iter().map(|it| it.evidence.usable_bits()).collect(),
            columns: of_b.len(),
        };
        for [row, column] in odds.clear_winners(SURE) {
            let PairMatch { pair, evidence, .. } = weighed[row * of_b.len() + column];
            // A seed has had the odds of all the strangers against it already.
            if evidence.bits >= least || !evidence.ties.any() {
                self.accept(pair);
            }
        }
        for PairMatch { pair, evidence, .. } in weighed {
            if self.mate(pair[0]).or(self.mate(pair[1])).is_none() && is_worth_a_look(&evidence) {
                self.doubts.insert(pair);
            }
        }
    }

    fn weighed(&self, pair: Pair) -> PairMatch {
        PairMatch {
            pair,
            evidence: self.weigh(pair),
            has_rival: false,
        }
    }

    fn finish(mut self) -> Matches {
        let mut pairs = std::mem::take(&mut self.matched);
        pairs.retain(|[a, b]| a != b);
        let in_cycles = Joins::default().join_all(&self.trees.graph, &pairs);
        let possible = (0..).zip(pairs);
        let possible = possible.filter(|(place, _)| in_cycles.binary_search(place).is_err());
        let holds = |it: &PairMatch| !it.evidence.ties.any() || it.evidence.bits >= STILL_SURE;
        let (sure, mut doubtful): (Vec<PairMatch>, Vec<PairMatch>) =
            possible.map(|(_, it)| self.weighed(it)).partition(holds);
        doubtful.extend(self.best_doubts());
        Matches {
            sure: merge_sort_by_key(sure, |it| it.pair),
            doubtful: merge_sort_by_key(doubtful, |it| it.pair),
        }
    }

    /// Each person who is left gets their likeliest.
    fn best_doubts(&self) -> Vec<PairMatch> {
        let doubts = self.doubts.iter();
        let open = doubts.filter(|&&[a, b]| self.mate(a).or(self.mate(b)).is_none());
        let weighed = open.map(|&pair| self.weighed(pair));
        let weighed = weighed.filter(|it| is_worth_a_look(&it.evidence));
        let mut doubts = merge_sort_by(weighed.collect(), |x: &PairMatch, y: &PairMatch| {
            let by_odds = y.evidence.bits.total_cmp(&x.evidence.bits);
            by_odds.then(x.pair.cmp(&y.pair))
        });
        let mut taken = HashSet::default();
        doubts.retain_mut(|doubt| {
            doubt.has_rival = doubt.evidence.usable_bits() >= SURE;
            let is_free = doubt.pair.iter().all(|person| !taken.contains(person));
            if is_free {
                taken.extend(doubt.pair);
            }
            is_free
        });
        doubts
    }
}

fn is_worth_a_look(evidence: &Evidence) -> bool {
    let least = match evidence.ties {
        ties if ties.has_child && !evidence.own.sexes_differ => DOUBTFUL_PARENT,
        ties if ties.any() => DOUBTFUL,
        _ => DOUBTFUL_ALONE,
    };
    evidence.bits >= least
}
