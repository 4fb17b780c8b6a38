//! The kinds of table.

use super::headers::Role;
use crate::source::Kind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Words,
    Phrases,
    Links,
    Pedigree,
}

impl Shape {
    pub(super) fn kind(self) -> Kind {
        match self {
            Shape::Words => Kind::Words,
            Shape::Phrases => Kind::Phrases,
            Shape::Links | Shape::Pedigree => Kind::Links,
        }
    }

    pub(super) fn of(roles: &[Option<Role>]) -> Option<Shape> {
        let count = |wanted: &[Role]| {
            wanted
                .iter()
                .filter(|&&role| roles.contains(&Some(role)))
                .count()
        };
        let parents = count(&[Role::Father, Role::Mother, Role::Parent, Role::OtherParent]);
        if count(&[Role::Word, Role::Clue]) == 2 {
            Some(Shape::Words)
        } else if count(&[Role::Phrase]) == 1
            && (count(&[Role::Columns, Role::Author]) > 0 || roles.len() == 1)
        {
            Some(Shape::Phrases)
        } else if parents == 1 && count(&[Role::Child]) == 1 {
            Some(Shape::Links)
        } else {
            (parents > 0 && count(&[Role::Id, Role::Child, Role::Name]) > 0)
                .then_some(Shape::Pedigree)
        }
    }
}
