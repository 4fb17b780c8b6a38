//! What the user corrects, as it lies over what the files say.

mod facts;
mod parents;

use std::collections::{BTreeMap, BTreeSet};

use compact_str::CompactString;
use serde::{Deserialize, Serialize};

pub use self::facts::{Fact, Facts};
pub use self::parents::{Parentage, WantedParent};
use super::graph::PersonId;
use super::person::Person;
use crate::text::name_key;

/// A change to someone's links or couples. `P` stands for a person. The serialized names are stored.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TieChange<P> {
    /// Each takes the place of whoever has the same role.
    Parents {
        child: P,
        parents: Vec<WantedParent<P>>,
    },
    /// Cuts their link, of whatever kind it is.
    Unlink {
        parent: P,
        child: P,
    },
    Couple {
        partners: [P; 2],
        wedding: Wedding,
    },
    Part {
        partners: [P; 2],
    },
}

impl<P: Copy> TieChange<P> {
    /// The same change, with each person given in another way.
    pub fn try_map<Q, E>(&self, mut to: impl FnMut(P) -> Result<Q, E>) -> Result<TieChange<Q>, E> {
        Ok(match self {
            TieChange::Parents { child, parents } => {
                let child = to(*child)?;
                let parents = parents.iter().map(|wanted| {
                    let (role, parent) = (wanted.role, wanted.parent.map(&mut to).transpose()?);
                    Ok(WantedParent { role, parent })
                });
                let parents = parents.collect::<Result<_, E>>()?;
                TieChange::Parents { child, parents }
            }
            TieChange::Unlink { parent, child } => TieChange::Unlink {
                parent: to(*parent)?,
                child: to(*child)?,
            },
            TieChange::Couple { partners, wedding } => TieChange::Couple {
                partners: [to(partners[0])?, to(partners[1])?],
                wedding: wedding.clone(),
            },
            TieChange::Part { partners } => TieChange::Part {
                partners: [to(partners[0])?, to(partners[1])?],
            },
        })
    }

    pub fn people(&self) -> Vec<P> {
        match self {
            TieChange::Parents { child, parents } => {
                let parents = parents.iter().filter_map(|wanted| wanted.parent);
                parents.chain([*child]).collect()
            }
            TieChange::Unlink { parent, child } => vec![*parent, *child],
            TieChange::Couple { partners, .. } | TieChange::Part { partners } => partners.to_vec(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CoupleStatus {
    Married,
    Divorced,
    Unmarried,
}

impl CoupleStatus {
    pub const ALL: [CoupleStatus; 3] = [Self::Married, Self::Divorced, Self::Unmarried];

    /// As in the database.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Married => "married",
            Self::Divorced => "divorced",
            Self::Unmarried => "unmarried",
        }
    }

    /// As users type it.
    pub fn word(self) -> &'static str {
        match self {
            Self::Married => "casados",
            Self::Divorced => "divorciados",
            Self::Unmarried => "sin-casar",
        }
    }
}

/// What is corrected of a couple. `None` leaves a value as it is, and an empty text clears it.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Wedding {
    pub date: Option<CompactString>,
    pub place: Option<CompactString>,
    pub status: Option<CoupleStatus>,
}

impl Wedding {
    pub fn update(&mut self, later: &Wedding) {
        self.date = later.date.clone().or(self.date.take());
        self.place = later.place.clone().or(self.place.take());
        self.status = later.status.or(self.status);
    }
}

#[derive(Clone, Default)]
pub struct CorrectedCouple {
    /// No file gives it.
    pub is_added: bool,
    /// A file gives it, and the user denies it.
    pub is_parted: bool,
    pub wedding: Wedding,
}

/// Why a correction, or a part of it, is not in force.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Obstacle {
    /// Someone whom it names is in no file.
    Missing,
    /// The line from the child down to the parent.
    Cycle(Vec<PersonId>),
    /// Nothing says which of the child's parents is the one to go.
    UnclearParents { child: PersonId },
}

/// What the corrections come to, but for the links, which are in [`Joins`](super::Joins).
#[derive(Default)]
pub struct Corrections {
    /// By record. Each record of a joined person has its own copy.
    pub facts: BTreeMap<PersonId, Facts>,
    /// By their two records, the lower first.
    pub couples: BTreeMap<[PersonId; 2], CorrectedCouple>,
    /// The people whom no file has, with only their id and their first name.
    pub added: BTreeMap<PersonId, Person>,
    /// The keys of the corrected names, and of the added people's ids.
    keys: BTreeSet<(String, PersonId)>,
    /// The added couples, both ways round.
    partners: BTreeSet<[PersonId; 2]>,
}

impl Corrections {
    pub fn facts(&self, record: PersonId) -> Option<&Facts> {
        self.facts.get(&record)
    }

    pub fn apply(&self, record: PersonId, person: &mut Person) {
        if let Some(facts) = self.facts(record) {
            person.correct(facts);
        }
    }

    pub fn couple(&self, [a, b]: [PersonId; 2]) -> Option<&CorrectedCouple> {
        self.couples.get(&[a.min(b), a.max(b)])
    }

    pub fn added_couples(&self) -> impl Iterator<Item = [PersonId; 2]> {
        let added = self.couples.iter().filter(|(_, couple)| couple.is_added);
        added.map(|(&records, _)| records)
    }

    pub fn added_partners(&self, record: PersonId) -> impl Iterator<Item = PersonId> {
        let couples = self.partners.range([record, 0]..=[record, PersonId::MAX]);
        couples.map(|&[_, partner]| partner)
    }

    /// The corrected names and those of the added people, from one record on.
    pub fn names_from(&self, first: PersonId) -> impl Iterator<Item = (PersonId, &str)> {
        let corrected = self.facts.range(first..);
        corrected.filter_map(|(&record, facts)| Some((record, facts.get(&Fact::Name)?.as_str())))
    }

    /// Gets it ready for [`Corrections::keys_from`] and [`Corrections::added_partners`].
    pub fn indexed(mut self) -> Corrections {
        let ids = self.added.iter().map(|(&id, it)| (id, it.xref.as_str()));
        let texts = self.names_from(0).chain(ids);
        self.keys = texts.map(|(id, text)| (name_key(text), id)).collect();
        let both_ways = self.added_couples().flat_map(|[a, b]| [[a, b], [b, a]]);
        self.partners = both_ways.collect();
        self
    }

    /// In order, from one key on.
    pub fn keys_from(&self, key: &str) -> impl Iterator<Item = &(String, PersonId)> {
        self.keys.range((key.to_owned(), 0)..)
    }
}
