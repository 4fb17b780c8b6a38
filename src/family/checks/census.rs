//! As little of everyone as it takes to check a whole tree.

use crate::family::details::Role;
use crate::family::graph::PersonId;
use crate::family::period::Period;
use crate::family::person::{Person, Sex};

#[derive(Clone, Copy)]
pub struct Life {
    pub sex: Option<Sex>,
    /// The person's role as a parent, if their sex would not lead one to expect it.
    pub odd_role: Option<Role>,
    /// The date of the birth or, failing it, of the baptism.
    pub first_date: Period,
    pub is_born_by_baptism: bool,
    /// With no date of its own, any day up to the burial.
    pub death: Period,
    /// Before the birth.
    pub is_baptized_early: bool,
    /// Before the death.
    pub is_buried_early: bool,
    /// Whether the record is from a GEDCOM. A table may be of animals, which breed at other ages.
    pub is_human: bool,
}

impl Life {
    const UNKNOWN: Life = Life {
        sex: None,
        odd_role: None,
        first_date: Period::UNKNOWN,
        is_born_by_baptism: false,
        death: Period::UNKNOWN,
        is_baptized_early: false,
        is_buried_early: false,
        is_human: false,
    };

    /// A baptism may come at any age.
    pub fn birth(&self) -> Period {
        if self.is_born_by_baptism {
            self.first_date.or_earlier()
        } else {
            self.first_date
        }
    }

    pub fn is_mother(&self) -> bool {
        self.odd_role.or(self.sex.map(Role::of)) == Some(Role::Mother)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct Rites {
    pub baptism: Period,
    pub burial: Period,
}

impl Rites {
    const UNKNOWN: Rites = Rites {
        baptism: Period::UNKNOWN,
        burial: Period::UNKNOWN,
    };
}

/// Both lists go by id.
#[derive(Default)]
pub struct Census {
    lives: Vec<Life>,
    /// It ends at the last person who has any, since many files have none.
    rites: Vec<Rites>,
}

impl Census {
    /// People come in the order of their ids.
    pub fn add(&mut self, id: PersonId, person: &Person, is_human: bool) {
        self.lives.resize(id as usize, Life::UNKNOWN);
        let burial = Period::of(person.buried());
        let death = if person.died.is_empty() {
            burial.or_earlier()
        } else {
            Period::of(&person.died)
        };
        let life = self.lives.push_mut(Life {
            sex: person.sex,
            odd_role: person.odd_role(),
            first_date: Period::of(&person.born),
            is_born_by_baptism: person.is_born_by_baptism(),
            death,
            is_baptized_early: false,
            is_buried_early: burial.is_before(death),
            is_human,
        });
        let baptism = Period::of(person.baptized());
        life.is_baptized_early = baptism.is_before(life.birth());
        let rites = Rites { baptism, burial };
        if rites != Rites::UNKNOWN {
            self.rites.resize(id as usize, Rites::UNKNOWN);
            self.rites.push(rites);
        }
    }

    pub fn life(&self, person: PersonId) -> &Life {
        self.lives.get(person as usize).unwrap_or(&Life::UNKNOWN)
    }

    pub fn rites(&self, person: PersonId) -> Rites {
        *self.rites.get(person as usize).unwrap_or(&Rites::UNKNOWN)
    }

    pub fn people(&self) -> std::ops::Range<PersonId> {
        0..self.lives.len() as PersonId
    }
}
