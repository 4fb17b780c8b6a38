//! Which of a child's birth parents gives way to a corrected father or mother.
//!
//! A link does not say whether it is to a father or to a mother, so that is told from the parents.

use serde::{Deserialize, Serialize};

use crate::family::details::Role;
use crate::family::graph::PersonId;
use crate::family::person::Person;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct WantedParent<P> {
    /// A father or a mother, or `None` to go by the parent's sex.
    pub role: Option<Role>,
    /// `None` leaves the child with nobody in that role.
    pub parent: Option<P>,
}

/// A child's birth parents, each with their role if it can be told. One who is both comes twice.
pub struct Parentage(Vec<(PersonId, Option<Role>)>);

impl Parentage {
    pub fn new(parents: &[(PersonId, Person)]) -> Parentage {
        let mut roles: Vec<_> = parents.iter().map(|(id, it)| (*id, role_of(it))).collect();
        if let [(one, first), (other, second)] = parents {
            let is_loose = |it: &Person| role_of(it).is_none() || it.odd_role() == Some(Role::Both);
            match (role_of(first), role_of(second)) {
                _ if one == other => {
                    roles = vec![(*one, Some(Role::Father)), (*one, Some(Role::Mother))];
                }
                (Some(role), _) if is_loose(second) && !is_loose(first) => {
                    roles[1].1 = Some(role.opposite());
                }
                (_, Some(role)) if is_loose(first) && !is_loose(second) => {
                    roles[0].1 = Some(role.opposite());
                }
                _ => {}
            }
        }
        Parentage(roles)
    }

    pub fn parents(&self) -> Vec<PersonId> {
        self.0.iter().map(|&(parent, _)| parent).collect()
    }

    pub fn in_role(&self, role: Role) -> impl Iterator<Item = PersonId> {
        let fitting = self.0.iter().filter(move |it| it.1 == Some(role));
        fitting.map(|&(parent, _)| parent)
    }

    /// The parents that the child is left with, or `None` if that would take a guess.
    pub fn corrected(&self, wanted: &[WantedParent<PersonId>]) -> Option<Vec<PersonId>> {
        let is_replaced = |role| wanted.iter().any(|it| it.role == Some(role));
        let named: Vec<PersonId> = wanted.iter().filter_map(|it| it.parent).collect();
        if is_replaced(Role::Father) && is_replaced(Role::Mother) {
            return Some(named);
        }
        let is_selfed = matches!(self.0[..], [(one, _), (other, _)] if one == other);
        let mut kept = self.0.clone();
        kept.retain(|&(parent, role)| match role {
            Some(role) if is_replaced(role) => false,
            _ => is_selfed || !named.contains(&parent),
        });

        let keeps_unknown = kept.iter().any(|(_, role)| role.is_none());
        let adds_unknown = wanted.iter().any(|it| it.role.is_none());
        let parents: Vec<PersonId> = kept.iter().map(|it| it.0).chain(named).collect();
        let has_too_many = parents.len() > 2 && (keeps_unknown || adds_unknown);
        let clears_nobody = |it: &WantedParent<PersonId>| {
            let has_holder = |role| self.in_role(role).next().is_some();
            it.parent.is_none() && !it.role.is_some_and(has_holder)
        };
        let may_clear_unknown = keeps_unknown && wanted.iter().any(clears_nobody);
        (!has_too_many && !may_clear_unknown).then_some(parents)
    }
}

/// What the file makes someone to all their children, or else what their sex does.
fn role_of(person: &Person) -> Option<Role> {
    let in_file = person.odd_role().filter(|&role| role != Role::Both);
    in_file.or(person.sex.map(Role::of))
}
