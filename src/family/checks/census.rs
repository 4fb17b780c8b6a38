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
    pub baptism: Period,
    /// With no date of its own, any day up to the burial.
    pub death: Period,
    pub burial: Period,
    /// Whether the record is from a GEDCOM. A table may be of animals, which breed at other ages.
    pub is_human: bool,
}

impl Life {
    const UNKNOWN: Life = Life {
        sex: None,
        odd_role: None,
        first_date: Period::UNKNOWN,
        is_born_by_baptism: false,
        baptism: Period::UNKNOWN,
        death: Period::UNKNOWN,
        burial: Period::UNKNOWN,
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

/// Everyone's life, by id.
#[derive(Default)]
pub struct Census(Vec<Life>);

impl Census {
    /// People come in the order of their ids.
    pub fn add(&mut self, id: PersonId, person: &Person, is_human: bool) {
        self.0.resize(id as usize, Life::UNKNOWN);
        let burial = Period::of(person.buried());
        let death = if person.died.is_empty() {
            burial.or_earlier()
        } else {
            Period::of(&person.died)
        };
        self.0.push(Life {
            sex: person.sex,
            odd_role: person.odd_role(),
            first_date: Period::of(&person.born),
            is_born_by_baptism: person.is_born_by_baptism(),
            baptism: Period::of(person.baptized()),
            death,
            burial,
            is_human,
        });
    }

    pub fn life(&self, person: PersonId) -> &Life {
        self.0.get(person as usize).unwrap_or(&Life::UNKNOWN)
    }

    pub fn people(&self) -> std::ops::Range<PersonId> {
        0..self.0.len() as PersonId
    }
}
