//! What only some files say about a person.

use compact_str::CompactString;

use super::columns::KeptColumns;
use super::person::Sex;

/// Each text is as the file wrote it, and empty if unknown.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Details {
    pub birth_place: CompactString,
    pub baptized: CompactString,
    pub baptism_place: CompactString,
    pub death_place: CompactString,
    pub buried: CompactString,
    pub burial_place: CompactString,
    /// The file has no date of birth, and that of the baptism stands for it.
    pub is_born_by_baptism: bool,
    /// The file says that the person died, and not when.
    pub is_dead: bool,
    /// Every name but the first.
    pub other_names: Vec<CompactString>,
    /// Only where the person's sex would not lead one to expect it.
    pub role: Option<Role>,
    pub columns: KeptColumns,
}

impl Details {
    /// `None` if they say nothing.
    pub fn boxed(self) -> Option<Box<Details>> {
        (self != Details::default()).then(|| Box::new(self))
    }

    pub(super) fn tell_of_death(&self) -> bool {
        let signs = [&self.death_place, &self.buried, &self.burial_place];
        self.is_dead || signs.iter().any(|sign| !sign.is_empty())
    }

    /// Fills the gaps from another record of the same person.
    pub(super) fn absorb(&mut self, other: Details) {
        for (own, others) in [
            (&mut self.birth_place, other.birth_place),
            (&mut self.baptized, other.baptized),
            (&mut self.baptism_place, other.baptism_place),
            (&mut self.death_place, other.death_place),
            (&mut self.buried, other.buried),
            (&mut self.burial_place, other.burial_place),
        ] {
            if own.is_empty() {
                *own = others;
            }
        }
        self.is_dead |= other.is_dead;
        for name in other.other_names {
            if !self.other_names.contains(&name) {
                self.other_names.push(name);
            }
        }
        self.role = Role::together(self.role, other.role);
        self.columns.update(other.columns);
    }
}

/// What a file makes someone to their children by birth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Father,
    Mother,
    Both,
}

impl Role {
    pub fn of(sex: Sex) -> Role {
        match sex {
            Sex::Male => Role::Father,
            Sex::Female => Role::Mother,
        }
    }

    pub fn sex(self) -> Option<Sex> {
        match self {
            Role::Father => Some(Sex::Male),
            Role::Mother => Some(Sex::Female),
            Role::Both => None,
        }
    }

    /// That of the child's other parent.
    pub fn opposite(self) -> Role {
        match self {
            Role::Father => Role::Mother,
            Role::Mother => Role::Father,
            Role::Both => Role::Both,
        }
    }

    pub fn word(self) -> &'static str {
        match self {
            Role::Father => "padre",
            Role::Mother => "madre",
            Role::Both => "padre y madre",
        }
    }

    pub fn together(one: Option<Role>, other: Option<Role>) -> Option<Role> {
        match (one, other) {
            (Some(one), Some(other)) if one != other => Some(Role::Both),
            _ => one.or(other),
        }
    }

    /// As in the database.
    pub fn as_str(self) -> &'static str {
        match self {
            Role::Father => "father",
            Role::Mother => "mother",
            Role::Both => "both",
        }
    }

    pub fn parse(name: &str) -> Option<Role> {
        let mut all = [Role::Father, Role::Mother, Role::Both].into_iter();
        all.find(|role| role.as_str() == name)
    }
}
