//! Whether two tables are one herd, judging by the animals whose ids they share.

use compact_str::CompactString;

use super::graph::PersonId;
use super::period::Period;
use super::person::{Person, Sex};
use crate::text::name_key;

/// Among herds that merely share numbers, fewer than one id in so many agrees by chance.
const CONFLICTS_TO_A_COINCIDENCE: u64 = 10;

/// So many ids that conflict are no slips, unless some other has the same parent in both tables.
const MANY_CONFLICTS: u64 = 10;

/// What one table says of an id.
pub struct Animal {
    pub record: PersonId,
    pub person: Person,
    /// `false` if the table names it only as a parent.
    pub has_row: bool,
    /// By birth.
    pub parents: Vec<Parent>,
    /// The birth of its eldest offspring in the table.
    pub first_offspring: Period,
}

pub struct Parent {
    pub record: PersonId,
    pub xref: CompactString,
    pub sex: Option<Sex>,
}

impl Animal {
    fn has_parent(&self, parent: &Parent) -> bool {
        self.parents.iter().any(|own| own.xref == parent.xref)
    }

    /// Those of its parents whose place another record gives to someone else.
    pub fn parents_denied_by<'a>(&'a self, other: &'a Animal) -> impl Iterator<Item = &'a Parent> {
        let is_taken = |own: &&Parent| {
            let is_rival =
                |it: &Parent| it.sex.is_some() && it.sex == own.sex && !self.has_parent(it);
            other.parents.len() >= 2 || other.parents.iter().any(is_rival)
        };
        let unshared = self.parents.iter().filter(|own| !other.has_parent(own));
        unshared.filter(is_taken)
    }

    /// Whether their names, sexes or dates can't be those of one animal.
    fn is_unlike(&self, other: &Animal) -> bool {
        let (a, b) = (&self.person, &other.person);
        let are_named = a.name != a.xref && b.name != b.xref;
        let (a_born, b_born) = (Period::of(&a.born), Period::of(&b.born));
        (are_named && name_key(&a.name) != name_key(&b.name))
            || a.sex.zip(b.sex).is_some_and(|(a, b)| a != b)
            || a_born.gap(b_born) > 0
            || other.first_offspring.is_before(a_born)
            || self.first_offspring.is_before(b_born)
    }
}

/// What the shared ids of two tables say.
#[derive(Clone, Debug, Default)]
pub struct HerdEvidence {
    pub shared: u64,
    /// Those with the same known parent, or that are a parent in one table and have their row in the other.
    pub agreeing: u64,
    /// Those of the agreeing ones that have the same known parent.
    with_same_parent: u64,
    pub conflicting: u64,
    /// Those of the conflicting ones that differ in one parent alone, as a correction would leave them.
    corrected: u64,
    /// Those of the conflicting ones that a table names only as a parent, of the wrong sex or too young.
    /// Any large book has a few such slips within itself.
    slips: u64,
    pub first_conflict: Option<CompactString>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum HerdVerdict {
    One,
    Mixed,
    /// Nothing speaks for it or against it.
    Unknown,
    Apart,
}

impl HerdEvidence {
    pub fn add(&mut self, a: &Animal, b: &Animal) {
        self.shared += 1;
        let is_unlike = a.is_unlike(b);
        let shares_a_parent = a.parents.iter().any(|parent| b.has_parent(parent));
        if is_unlike
            || a.parents_denied_by(b)
                .chain(b.parents_denied_by(a))
                .next()
                .is_some()
        {
            self.conflicting += 1;
            self.corrected += u64::from(shares_a_parent && !is_unlike);
            self.slips += u64::from(!a.has_row || !b.has_row);
            self.first_conflict
                .get_or_insert_with(|| a.person.xref.clone());
        } else if shares_a_parent || a.has_row != b.has_row {
            self.agreeing += 1;
            self.with_same_parent += u64::from(shares_a_parent);
        }
    }

    /// Whether no two rows contradict each other.
    pub fn has_only_slips(&self) -> bool {
        self.slips == self.conflicting
    }

    pub fn verdict(&self) -> HerdVerdict {
        let is_rare = self.agreeing * CONFLICTS_TO_A_COINCIDENCE < self.conflicting;
        // A parent with no row agrees with any herd that has used its number.
        let is_outweighed =
            self.with_same_parent == 0 && self.conflicting >= self.agreeing.max(MANY_CONFLICTS);
        let is_chance = (is_rare || is_outweighed) && self.corrected * 2 <= self.conflicting;
        let are_slips_few = self.slips * CONFLICTS_TO_A_COINCIDENCE <= self.agreeing;
        match (self.agreeing, self.conflicting) {
            (0, 0) => HerdVerdict::Unknown,
            (_, 0) => HerdVerdict::One,
            _ if self.has_only_slips() && are_slips_few => HerdVerdict::One,
            _ if is_chance => HerdVerdict::Apart,
            _ => HerdVerdict::Mixed,
        }
    }
}
