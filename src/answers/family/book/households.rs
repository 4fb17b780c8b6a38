//! A person's parents, and their children by each partner.

use super::{Author, Life};
use crate::algo::merge_sort_by_key;
use crate::answers::Result;
use crate::answers::family::facts::Facts;
use crate::family::{Direction, Edge, PersonId, Sex};
use crate::store::Union;

#[derive(Clone, Copy)]
pub struct BookRelative {
    pub person: PersonId,
    pub is_adoptive: bool,
}

#[derive(Default)]
pub struct BookFamily {
    pub partner: Option<PersonId>,
    /// `None` if they are only known to share children.
    pub union: Option<Union>,
    pub facts: Facts,
    /// From the eldest.
    pub children: Vec<BookRelative>,
    /// The partner's entry comes first, and has the family's children and its notes.
    pub is_told_before: bool,
    /// In a book of descendants, that of a partner who has no entry.
    pub partners_life: Option<Life>,
}

impl Author<'_> {
    /// The father goes first.
    pub(super) fn parents(&mut self, child: PersonId) -> Result<Vec<BookRelative>> {
        let mut parents = Vec::new();
        for edge in self.graph.edges_up(child) {
            let is_mother = self.cast.add(edge.parent)?.person.sex == Some(Sex::Female);
            let (person, is_adoptive) = (edge.parent, edge.adoptive);
            parents.push((
                is_mother,
                BookRelative {
                    person,
                    is_adoptive,
                },
            ));
        }
        let in_order = merge_sort_by_key(parents, |&(is_mother, _)| is_mother);
        Ok(in_order.into_iter().map(|(_, parent)| parent).collect())
    }

    pub(super) fn families(&mut self, person: PersonId) -> Result<Vec<BookFamily>> {
        let mut families = Households::default();
        for union in self.privacy.unions(person)? {
            let family = families.with(Some(union.partner));
            family.union = Some(union);
        }
        for child in self.children(person)? {
            let is_alike = |edge: &Edge| edge.adoptive == child.is_adoptive;
            let edges = self.graph.edges_up(child.person).filter(is_alike);
            let other_parent = edges.map(|edge| edge.parent).find(|&it| it != person);
            families.with(other_parent).children.push(child);
        }
        for (partner, facts) in self.privacy.family_facts(person)? {
            if partner.is_none() || families.places.contains_key(&partner) {
                families.with(partner).facts = facts;
            }
        }

        let mut families = merge_sort_by_key(families.all, |it| it.partner.is_none());
        for family in &mut families {
            let Some(partner) = family.partner else {
                continue;
            };
            self.cast.add(partner)?;
            let couple = [person.min(partner), person.max(partner)];
            family.is_told_before = !self.told_couples.insert(couple);
            if self.direction == Direction::Descendants && self.told_lives.insert(partner) {
                family.partners_life = Some(self.life(partner)?);
            }
        }
        Ok(families)
    }

    fn children(&mut self, parent: PersonId) -> Result<Vec<BookRelative>> {
        let mut children = Vec::new();
        for edge in self.graph.edges_down(parent) {
            let order = self.cast.add(edge.child)?.birth_order;
            let (person, is_adoptive) = (edge.child, edge.adoptive);
            children.push((
                order,
                BookRelative {
                    person,
                    is_adoptive,
                },
            ));
        }
        let in_order = merge_sort_by_key(children, |&(order, _)| order);
        Ok(in_order.into_iter().map(|(_, child)| child).collect())
    }
}

/// One family for each partner, in the order in which they are first asked for.
#[derive(Default)]
struct Households {
    all: Vec<BookFamily>,
    places: foldhash::HashMap<Option<PersonId>, usize>,
}

impl Households {
    fn with(&mut self, partner: Option<PersonId>) -> &mut BookFamily {
        let place = *self.places.entry(partner).or_insert(self.all.len());
        if place == self.all.len() {
            self.all.push(BookFamily {
                partner,
                ..BookFamily::default()
            });
        }
        &mut self.all[place]
    }
}
