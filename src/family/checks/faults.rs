//! What can't be true on any reading of the dates.

use foldhash::HashMap;

use super::census::{Census, Life};
use crate::family::details::Role;
use crate::family::graph::{Graph, PersonId};
use crate::family::period::Period;

// These limits are in years.
pub const LONGEST_LIFE: i32 = 125;
pub const YOUNGEST_PARENT: i32 = 5;
pub const OLDEST_MOTHER: i32 = 75;
/// A child may be born so long after the father's death.
const FATHERS_GRACE: i32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    DiedBeforeBirth,
    LivedTooLong,
    BaptizedBeforeBirth,
    BuriedBeforeDeath,
    FatherAndMother,
    RoleAgainstSex,
    // These name the child and then the parent or the ancestor.
    BornBeforeParent,
    BornAfterParentDied,
    ParentTooYoung,
    ParentTooOld,
    BornBeforeAncestor,
    // These name the child and then every parent.
    TooManyParents,
    ParentsOfOneSex,
    // These name the one whose dates don't fit and then the spouse.
    MarriedBeforeBirth,
    MarriedAfterDeath,
}

pub struct Fault {
    pub kind: FaultKind,
    pub people: Vec<PersonId>,
}

impl Fault {
    fn new(kind: FaultKind, people: impl IntoIterator<Item = PersonId>) -> Fault {
        let people = people.into_iter().collect();
        Fault { kind, people }
    }
}

/// The faults of lives and of births, in the order of the first person that each names.
pub fn faults(census: &Census, graph: &Graph) -> Vec<Fault> {
    let inherited = dated_ancestors(census, graph);
    let mut faults = Vec::new();
    for person in census.people() {
        let life = census.life(person);
        let own = [of_dates, of_baptism, of_burial, of_role].into_iter();
        let own = own.filter_map(|check| check(life));
        faults.extend(own.map(|kind| Fault::new(kind, [person])));
        if let Some(kind) = of_parents(census, graph, person) {
            let parents = graph.birth_parents(person);
            faults.push(Fault::new(kind, [person].into_iter().chain(parents)));
        }
        for parent in graph.birth_parents(person) {
            if let Some(kind) = of_birth(life, census.life(parent)) {
                faults.push(Fault::new(kind, [person, parent]));
            } else if let Some(&ancestor) = inherited.get(&parent)
                && is_older(life, census.life(ancestor))
            {
                faults.push(Fault::new(
                    FaultKind::BornBeforeAncestor,
                    [person, ancestor],
                ));
            }
        }
    }
    faults.dedup_by(|a, b| a.kind == b.kind && a.people == b.people);
    faults
}

/// A wedding has one fault at most, though both spouses may not fit the date.
pub fn wedding_fault(census: &Census, [a, b]: [PersonId; 2], date: &str) -> Option<Fault> {
    let wedding = Period::of(date);
    [[a, b], [b, a]].into_iter().find_map(|couple| {
        let (birth, death) = trusted_dates(census.life(couple[0]));
        if wedding.is_before(birth) {
            return Some(Fault::new(FaultKind::MarriedBeforeBirth, couple));
        }
        death
            .is_before(wedding)
            .then(|| Fault::new(FaultKind::MarriedAfterDeath, couple))
    })
}

fn of_dates(life: &Life) -> Option<FaultKind> {
    if life.death.is_before(life.first_date) {
        return Some(FaultKind::DiedBeforeBirth);
    }
    let is_too_long = life.birth().is_years_before(LONGEST_LIFE, life.death);
    is_too_long.then_some(FaultKind::LivedTooLong)
}

fn of_baptism(life: &Life) -> Option<FaultKind> {
    life.is_baptized_early
        .then_some(FaultKind::BaptizedBeforeBirth)
}

fn of_burial(life: &Life) -> Option<FaultKind> {
    life.is_buried_early.then_some(FaultKind::BuriedBeforeDeath)
}

fn of_role(life: &Life) -> Option<FaultKind> {
    match life.odd_role? {
        Role::Both => Some(FaultKind::FatherAndMother),
        role => (role != Role::of(life.sex?)).then_some(FaultKind::RoleAgainstSex),
    }
}

fn of_parents(census: &Census, graph: &Graph, child: PersonId) -> Option<FaultKind> {
    let mut parents = graph.birth_parents(child).map(|parent| census.life(parent));
    let (one, other) = (parents.next()?, parents.next()?);
    if parents.next().is_some() {
        return Some(FaultKind::TooManyParents);
    }
    let is_explained = of_role(one).or(of_role(other)).is_some();
    (one.sex? == other.sex? && !is_explained).then_some(FaultKind::ParentsOfOneSex)
}

/// The birth and the death. Two that contradict each other are one fault, and cause no others.
fn trusted_dates(life: &Life) -> (Period, Period) {
    if of_dates(life).is_some() {
        return (Period::UNKNOWN, Period::UNKNOWN);
    }
    let mut birth = of_baptism(life).map_or(life.birth(), |_| Period::UNKNOWN);
    let death = of_burial(life).map_or(life.death, |_| Period::UNKNOWN);
    birth.last = birth.last.min(death.last);
    (birth, death)
}

fn is_older(descendant: &Life, ancestor: &Life) -> bool {
    trusted_dates(ancestor)
        .0
        .most_until(trusted_dates(descendant).0)
        <= 0
}

/// Gives the most specific fault, where several hold.
fn of_birth(child: &Life, parent: &Life) -> Option<FaultKind> {
    let (birth, _) = trusted_dates(child);
    let (parents_birth, parents_death) = trusted_dates(parent);
    let grace = if parent.is_mother() { 0 } else { FATHERS_GRACE };
    let oldest = if parent.is_mother() && parent.is_human {
        OLDEST_MOTHER
    } else {
        LONGEST_LIFE + grace
    };
    if is_older(child, parent) {
        Some(FaultKind::BornBeforeParent)
    } else if parents_death.is_years_before(grace, birth) {
        Some(FaultKind::BornAfterParentDied)
    } else if parent.is_human && parents_birth.most_until(birth) < 365 * YOUNGEST_PARENT {
        Some(FaultKind::ParentTooYoung)
    } else if parents_birth.is_years_before(oldest, birth) {
        Some(FaultKind::ParentTooOld)
    } else {
        None
    }
}

/// For each person with no dates, the last born of the nearest ancestors who have them.
fn dated_ancestors(census: &Census, graph: &Graph) -> HashMap<PersonId, PersonId> {
    let is_undated = |person| {
        let life = census.life(person);
        life.first_date == Period::UNKNOWN && life.death == Period::UNKNOWN
    };
    let mut ancestors = HashMap::default();
    for person in graph.oldest_first() {
        if !is_undated(person) {
            continue;
        }
        let dated = graph.birth_parents(person).filter_map(|parent| {
            if is_undated(parent) {
                ancestors.get(&parent).copied()
            } else {
                Some(parent)
            }
        });
        let last_born = dated.max_by_key(|&it| trusted_dates(census.life(it)).0.first);
        ancestors.extend(last_born.map(|ancestor| (person, ancestor)));
    }
    ancestors
}
