//! The things about one person that can be corrected.

use std::collections::BTreeMap;

use compact_str::CompactString;
use serde::{Deserialize, Serialize};

use crate::family::details::Role;
use crate::family::person::{Person, Sex};

/// The serialized names are stored, and so never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fact {
    Name,
    /// `M` or `F`.
    Sex,
    Born,
    BirthPlace,
    Baptized,
    BaptismPlace,
    Died,
    DeathPlace,
    Buried,
    BurialPlace,
    /// [`Fact::YES`] for someone who has died, even if nobody knows when.
    Dead,
    /// Nobody types this one: it follows from correcting someone's children.
    Role,
}

/// An empty text clears the fact.
pub type Facts = BTreeMap<Fact, CompactString>;

impl Fact {
    pub const YES: &str = "yes";

    /// Each of those that users type, with the name of its option and what sentences call it.
    pub const TYPED: [(Fact, &str, &str); 11] = [
        (Fact::Name, "nombre", "nombre"),
        (Fact::Sex, "sexo", "sexo"),
        (Fact::Born, "nacimiento", "fecha de nacimiento"),
        (Fact::BirthPlace, "lugar-nacimiento", "lugar de nacimiento"),
        (Fact::Baptized, "bautismo", "fecha de bautismo"),
        (Fact::BaptismPlace, "lugar-bautismo", "lugar de bautismo"),
        (Fact::Died, "defuncion", "fecha de defunción"),
        (Fact::DeathPlace, "lugar-defuncion", "lugar de defunción"),
        (Fact::Buried, "entierro", "fecha de entierro"),
        (Fact::BurialPlace, "lugar-entierro", "lugar de entierro"),
        (Fact::Dead, "fallecido", "fallecimiento"),
    ];

    /// Any of these says that the person has died.
    pub const OF_DEATH: [Fact; 5] = [
        Fact::Died,
        Fact::DeathPlace,
        Fact::Buried,
        Fact::BurialPlace,
        Fact::Dead,
    ];

    pub fn is_date(self) -> bool {
        matches!(
            self,
            Fact::Born | Fact::Baptized | Fact::Died | Fact::Buried
        )
    }
}

impl Person {
    /// Empty if it is unknown.
    pub fn fact(&self, fact: Fact) -> &str {
        match (fact, &self.details) {
            (Fact::Name, _) => &self.name,
            (Fact::Sex, _) => self.sex.map_or("", Sex::as_str),
            (Fact::Born, _) if self.is_born_by_baptism() => "",
            (Fact::Born, _) => &self.born,
            (Fact::Died, _) => &self.died,
            (Fact::Dead, _) if self.is_dead() => Fact::YES,
            (Fact::Dead, _) | (_, None) => "",
            (Fact::BirthPlace, Some(details)) => &details.birth_place,
            (Fact::Baptized, Some(details)) => &details.baptized,
            (Fact::BaptismPlace, Some(details)) => &details.baptism_place,
            (Fact::DeathPlace, Some(details)) => &details.death_place,
            (Fact::Buried, Some(details)) => &details.buried,
            (Fact::BurialPlace, Some(details)) => &details.burial_place,
            (Fact::Role, Some(details)) => details.role.map_or("", Role::as_str),
        }
    }

    pub(super) fn correct(&mut self, facts: &Facts) {
        self.born = self.fact(Fact::Born).into();
        let mut details = *self.details.take().unwrap_or_default();
        for (fact, value) in facts {
            let value = value.clone();
            match fact {
                Fact::Name => self.name = value,
                Fact::Sex => self.sex = Sex::from_letter(value.as_bytes()),
                Fact::Born => self.born = value,
                Fact::BirthPlace => details.birth_place = value,
                Fact::Baptized => details.baptized = value,
                Fact::BaptismPlace => details.baptism_place = value,
                Fact::Died => self.died = value,
                Fact::DeathPlace => details.death_place = value,
                Fact::Buried => details.buried = value,
                Fact::BurialPlace => details.burial_place = value,
                Fact::Dead => details.is_dead = !value.is_empty(),
                Fact::Role => details.role = Role::parse(&value),
            }
        }
        details.is_born_by_baptism = self.born.is_empty() && !details.baptized.is_empty();
        if details.is_born_by_baptism {
            self.born = details.baptized.clone();
        }
        details.other_names.retain(|other| *other != self.name);
        self.details = details.boxed();
    }
}
