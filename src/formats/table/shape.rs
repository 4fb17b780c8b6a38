//! The kinds of table, and the roles that each has.

use super::role::Role;
use crate::source::Kind;

/// What [`Shape::of`] asks for, in words.
pub const NEEDED_ROLES: &str = "palabra y definicion, o frase, o padre e hijo, o id, padre y madre";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Words,
    Phrases,
    /// One link a row.
    Links,
    /// One person a row.
    Pedigree,
}

impl Shape {
    pub fn kind(self) -> Kind {
        match self {
            Shape::Words => Kind::Words,
            Shape::Phrases => Kind::Phrases,
            Shape::Links | Shape::Pedigree => Kind::Links,
        }
    }

    /// `None` if the roles are not enough for any.
    pub fn of(roles: &[Role]) -> Option<Shape> {
        let has = |role| roles.contains(&role);
        let parents = Role::PARENTS.into_iter().filter(|&role| has(role)).count();
        if has(Role::Word) && has(Role::Clue) {
            Some(Shape::Words)
        } else if parents == 1 && has(Role::Child) {
            Some(Shape::Links)
        } else if parents > 0 && (has(Role::Id) || has(Role::Child) || has(Role::Name)) {
            Some(Shape::Pedigree)
        } else {
            has(Role::Phrase).then_some(Shape::Phrases)
        }
    }

    pub fn uses(self, role: Role) -> bool {
        match role {
            Role::Word | Role::Syllables | Role::Clue => self == Shape::Words,
            Role::Phrase | Role::Columns | Role::Author => self == Shape::Phrases,
            Role::Id | Role::Name | Role::Family | Role::Sex | Role::Born | Role::Died => {
                self == Shape::Pedigree
            }
            _ => self.kind() == Kind::Links,
        }
    }
}
