//! Weighing whether two records are one person, given the pairs that are matched so far.
//!
//! Siblings share their surnames and their parents. So those can show that two records are of one family,
//! but only what is a person's own can show that they are the same member of it.

use super::dates::{self, DateMatch};
use super::names::{GivenName, Name, NameMatch};
use super::profiles::{Pair, Profile};
use super::{Bits, DOUBTFUL, Matching};
use crate::family::graph::PersonId;
use crate::family::period::Period;

const SAME_SEX: Bits = 1.0;
const OTHER_SEX: Bits = -14.0;
const OTHER_GIVEN_NAME: Bits = -4.0;
const WHOLE_NAME: Bits = 1.0;
/// Within a family a given name is one among a few, however rare it is outside.
const GIVEN_NAME_IN_FAMILY: Bits = 4.5;
const FURTHER_NAMES_IN_FAMILY: Bits = 3.0;
/// The most that dates say for two other names, so that a twin does not pass for the other.
const AS_A_TWIN: Bits = 8.0;
/// Relatives often die in one year, and are seldom born in one.
const DEATH_DISCOUNT: Bits = 2.0;
/// A child who died often left their name to the next.
const LIVES_APART: Bits = -10.0;
const SAME_PLACE: Bits = 2.0;
const OTHER_PLACE: Bits = -1.5;
/// Nothing that relatives say could make up for less.
const HOPELESS: Bits = -9.0;
/// Records with no matched relative, and with other surnames, need so much else to be looked into.
const DESPITE_SURNAMES: Bits = 14.0;

// The odds that a matched relative gives. A child has one father, and a father may have many children.
const EACH_PARENT: Bits = 1.0;
const A_SIBLING: Bits = 1.0;
const A_PARTNER: Bits = 2.0;
const A_CHILD: Bits = 5.0;
const TWO_KINDS_OF_TIE: Bits = 2.0;
/// The odds that two records of one family start from.
const SAME_FAMILY: Bits = 2.0;
const PARENT_MATCHED_ELSEWHERE: Bits = -5.0;

/// Relatives' dates follow from one's own, and so say less.
const RELATIVE_DISCOUNT: Bits = 1.5;
const UNLIKE_PARENT: Bits = -4.0;
/// Each tree may know other partners and other children.
const UNLIKE_RELATIVES: Bits = -1.5;
const LIKEST_RELATIVES: Bits = 16.0;
/// From this on, relatives are worth mentioning.
const LIKE_RELATIVES: Bits = 2.0;
/// A sire's thousands of children are not all compared.
const MOST_COMPARED: usize = 24;

/// What two records say by themselves.
#[derive(Clone, Copy)]
pub struct Resemblance {
    pub name: NameMatch,
    pub birth: DateMatch,
    pub death: DateMatch,
    pub sexes_differ: bool,
    /// All but the name and the place.
    life: Bits,
    place: Bits,
}

/// The relatives of one that are matched with the same relatives of the other.
#[derive(Clone, Copy, Default)]
pub struct Ties {
    pub parents: usize,
    /// It is only looked for where no parent is matched.
    pub has_sibling: bool,
    pub has_partner: bool,
    pub has_child: bool,
}

#[derive(Clone, Copy)]
pub struct Evidence {
    pub own: Resemblance,
    pub ties: Ties,
    /// Some that are not matched resemble each other.
    pub has_like_relatives: bool,
    pub has_other_parents: bool,
    /// The odds that they are one person.
    pub(super) bits: Bits,
}

impl Resemblance {
    fn given_name(&self, most: Bits) -> Bits {
        match self.name.given {
            GivenName::Same | GivenName::Near => self.name.first.min(most),
            GivenName::BothUnnamed => 0.5,
            GivenName::Unknown => -1.0,
            GivenName::Other => OTHER_GIVEN_NAME,
        }
    }

    /// What a sibling would not share.
    fn personal(&self, is_in_family: bool) -> Bits {
        let [first, further] = match is_in_family {
            true => [GIVEN_NAME_IN_FAMILY, FURTHER_NAMES_IN_FAMILY],
            false => [Bits::INFINITY; 2],
        };
        let whole = if self.name.is_same { WHOLE_NAME } else { 0.0 };
        let name = self.given_name(first) + self.name.further.min(further) + whole;
        let life = match self.name.is_another() {
            true => self.life.min(AS_A_TWIN),
            false => self.life,
        };
        name + self.name.clash + life
    }
}

impl Ties {
    fn bits(self) -> Bits {
        let is_tied_above = self.parents > 0 || self.has_sibling;
        let kinds = [is_tied_above, self.has_partner, self.has_child];
        let has_two_kinds = kinds.iter().filter(|&&it| it).count() > 1;
        let odds = [
            (self.parents > 0, EACH_PARENT),
            (self.parents > 1, EACH_PARENT),
            (self.has_sibling, A_SIBLING),
            (self.has_partner, A_PARTNER),
            (self.has_child, A_CHILD),
            (has_two_kinds, TWO_KINDS_OF_TIE),
        ];
        odds.iter().filter(|it| it.0).map(|it| it.1).sum()
    }

    pub(super) fn any(self) -> bool {
        self.parents > 0 || self.has_sibling || self.has_partner || self.has_child
    }
}

impl Evidence {
    /// Other names are never sure by the place in a family alone, nor by dates alone: the trees may
    /// disagree on who a father is, and twins share their dates.
    pub(super) fn usable_bits(&self) -> Bits {
        let Evidence { own, ties, .. } = self;
        let is_tied_both_ways = ties.parents > 0 && (ties.has_partner || ties.has_child);
        let is_dated = own.birth.agrees() || own.death.agrees();
        let is_borne_out = (is_dated && ties.any()) || is_tied_both_ways;
        let has_like_family = self.has_like_relatives && ties.any();
        match own.name.is_another() && !is_borne_out && !has_like_family {
            true => self.bits.min(DOUBTFUL),
            false => self.bits,
        }
    }
}

impl Matching<'_> {
    pub(super) fn weigh(&self, pair: Pair) -> Evidence {
        let own = self.resemblance(pair, &(0..0));
        let ties = self.ties(pair);
        let mut personal = own.personal(ties.any());
        let mut of_family = own.name.surnames + own.place;
        let is_hopeless = match ties.any() {
            true => personal + ties.bits() < HOPELESS,
            false => personal < 0.0 || (own.name.clash < 0.0 && personal < DESPITE_SURNAMES),
        };
        let [parents, partners, children] = match is_hopeless {
            true => [0.0; 3],
            false => self.unmatched_relatives(pair),
        };
        personal += partners + children;
        of_family += parents;

        let bits = match ties {
            Ties { parents: 2.., .. } => ties.bits() + personal + of_family.min(0.5),
            Ties { parents: 1, .. } => ties.bits() + personal + of_family.min(EACH_PARENT + 0.5),
            Ties {
                has_sibling: true, ..
            } => ties.bits() + personal + of_family.min(EACH_PARENT + 0.5),
            _ if ties.any() => ties.bits() + personal + of_family.min(SAME_FAMILY),
            _ => personal + (of_family - self.odds_against).min(SAME_FAMILY),
        };
        Evidence {
            own,
            ties,
            has_like_relatives: parents.max(partners).max(children) >= LIKE_RELATIVES,
            has_other_parents: parents <= UNLIKE_PARENT,
            bits,
        }
    }

    /// The words of `known` count for nothing.
    fn resemblance(&self, pair: Pair, known: &Name) -> Resemblance {
        let [a, b] = pair.map(|person| self.trees.profile(person));
        let (birth, of_birth) = dates::compare(a.birth, b.birth);
        let (death, mut of_death) = dates::compare(a.death, b.death);
        if of_death > 0.0 {
            of_death = (of_death - DEATH_DISCOUNT).max(0.5);
        }
        let sexes = a.sex.zip(b.sex);
        let of_sex = sexes.map_or(0.0, |(x, y)| if x == y { SAME_SEX } else { OTHER_SEX });
        let of_lives = if lived_apart(a, b) { LIVES_APART } else { 0.0 };
        Resemblance {
            name: self.likest_names([a, b], known),
            birth,
            death,
            sexes_differ: of_sex < 0.0,
            life: of_sex + of_birth + of_death + of_lives,
            place: places(a, b),
        }
    }

    fn likest_names(&self, [a, b]: [&Profile; 2], known: &Name) -> NameMatch {
        let compare = |one, other| self.trees.vocabulary.compare([one, other], known);
        let worth = |it: &NameMatch| it.first + it.further + it.surnames + it.clash;
        let mut best = compare(&a.name, &b.name);
        let of_a = std::iter::once(&a.name).chain(&a.other_names);
        let all = of_a.flat_map(|one| {
            let of_b = std::iter::once(&b.name).chain(&b.other_names);
            of_b.map(move |other| (one, other))
        });
        for found in all.skip(1).map(|(one, other)| compare(one, other)) {
            if worth(&found) > worth(&best) {
                best = found;
            }
        }
        best
    }

    fn ties(&self, [a, b]: Pair) -> Ties {
        let (graph, partners) = (&self.trees.graph, &self.trees.partners);
        let is_parent_of = |child, parent| graph.edge(parent, child).is_some();
        let mate = |person| self.mate(person);
        let matched_parents = graph.parents(a).filter_map(mate);
        let parents = matched_parents.filter(|&it| is_parent_of(b, it)).count();
        let mut siblings = self.trees.siblings(a).take(MOST_COMPARED).filter_map(mate);
        let mut children = graph.children(a).take(MOST_COMPARED).filter_map(mate);
        let mut own_partners = partners.of(a).take(MOST_COMPARED).filter_map(mate);
        Ties {
            parents,
            has_sibling: parents == 0
                && siblings.any(|it| graph.shared_parents([it, b]).next().is_some()),
            has_partner: own_partners
                .any(|it| partners.of(it).take(MOST_COMPARED).any(|of| of == b)),
            has_child: children.any(|child| is_parent_of(child, b)),
        }
    }

    /// What the parents, the partners and the children say who are no ties.
    fn unmatched_relatives(&self, pair: Pair) -> [Bits; 3] {
        let (graph, partners) = (&self.trees.graph, &self.trees.partners);
        let partners = self.unmatched(pair, |it| partners.of(it).take(MOST_COMPARED));
        let children = self.unmatched(pair, |it| graph.children(it).take(MOST_COMPARED));
        [
            self.weigh_parents(pair),
            self.weigh_lists(pair, &partners, true),
            self.weigh_lists(pair, &children, false),
        ]
    }

    fn weigh_parents(&self, pair @ [a, b]: Pair) -> Bits {
        let trees = self.trees;
        let parents = |child, side: usize, other_child| {
            let is_tie = move |it| {
                self.mate(it)
                    .and_then(|it| trees.graph.edge(it, other_child))
            };
            let own = trees.graph.birth_parents(child);
            own.filter(move |&it| trees.profile(it).is_in[side] && is_tie(it).is_none())
        };
        let weigh = |one: PersonId, other: PersonId| {
            let bits = match self.mate(one).or(self.mate(other)) {
                Some(_) => PARENT_MATCHED_ELSEWHERE,
                None => self
                    .weigh_relatives(pair, [one, other], true)
                    .max(UNLIKE_PARENT),
            };
            // Unless both are fathers, or both mothers, they may be a couple.
            match trees.profile(one).sex.zip(trees.profile(other).sex) {
                Some((x, y)) => (x == y).then_some(bits),
                None => Some(bits.max(0.0)),
            }
        };
        let likest = |one| {
            let all = parents(b, 1, a).filter_map(|other| weigh(one, other));
            all.reduce(Bits::max)
        };
        parents(a, 0, b).filter_map(likest).take(2).sum()
    }

    /// The longer the lists are, the likelier it is that two of them agree by chance.
    fn weigh_lists(&self, of: Pair, lists: &[Vec<PersonId>; 2], with_surnames: bool) -> Bits {
        let [of_a, of_b] = lists;
        if of_a.is_empty() || of_b.is_empty() {
            return 0.0;
        }
        let by_chance = (of_a.len().max(of_b.len()) as f32).log2();
        let mut total = 0.0;
        for &one in of_a {
            let weigh = |&other: &PersonId| self.weigh_relatives(of, [one, other], with_surnames);
            total += of_b.iter().map(weigh).fold(by_chance, Bits::max) - by_chance;
            if total >= LIKEST_RELATIVES {
                return LIKEST_RELATIVES;
            }
        }
        if total > 0.0 { total } else { UNLIKE_RELATIVES }
    }

    /// A name may pass from father to son for centuries, so the words that the person bears say nothing.
    fn weigh_relatives(&self, [of, _]: Pair, relatives: Pair, with_surnames: bool) -> Bits {
        let [a, b] = relatives.map(|person| self.trees.profile(person));
        if a.sex.zip(b.sex).is_some_and(|(x, y)| x != y) {
            return OTHER_SEX;
        }
        let own = self.resemblance(relatives, &self.trees.profile(of).name);
        let is_named_so = with_surnames && own.name.given != GivenName::Other;
        let surnames = if is_named_so { own.name.surnames } else { 0.0 };
        (own.personal(false) + surnames - RELATIVE_DISCOUNT).min(LIKEST_RELATIVES)
    }
}

fn lived_apart(a: &Profile, b: &Profile) -> bool {
    let is_undated = a.birth == Period::UNKNOWN || b.birth == Period::UNKNOWN;
    let eras = a.era.zip(b.era).filter(|_| is_undated);
    a.death.is_before(b.birth)
        || b.death.is_before(a.birth)
        || eras.is_some_and(|(x, y)| (x.year - y.year).abs() > x.slack + y.slack + 5)
}

/// One tree may give the parish, and the other only the town or the province.
fn places(a: &Profile, b: &Profile) -> Bits {
    let (x, y) = (a.birth_place, b.birth_place);
    match x.all_words & y.all_words {
        _ if x.locality == 0 || y.locality == 0 => 0.0,
        _ if x.locality == y.locality => SAME_PLACE,
        0 => OTHER_PLACE,
        _ => 0.0,
    }
}
