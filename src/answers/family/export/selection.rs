//! Which records of the draft go out, and how much of each.

use super::concealing::{is_about_hidden, is_withheld};
use super::draft::{Draft, Key, Kind, LINKS};
use super::{Gedcom, Scope};
use crate::answers::family::privacy::Privacy;
use crate::family::{HiddenNames, PersonId};
use crate::formats::gedcom::kept::Node;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Inclusion {
    Whole,
    /// It is of someone living or restricted.
    LinksOnly,
    /// It goes out if some line that does points to it.
    IfPointedTo,
    LeftOut,
}

pub struct Selection<'a> {
    pub draft: &'a Draft,
    pub privacy: &'a Privacy<'a>,
    pub scope: &'a Scope,
    /// `None` unless the living and what is restricted are taken out.
    pub names: Option<&'a HiddenNames>,
}

impl Selection<'_> {
    /// One for each record.
    pub fn inclusions(&self) -> Vec<Inclusion> {
        (0..self.draft.records.len())
            .map(|key| self.inclusion(key))
            .collect()
    }

    fn inclusion(&self, key: Key) -> Inclusion {
        let has_everything = self.scope.is_whole() && self.names.is_none();
        match (self.draft.records[key].kind, self.names) {
            (Kind::Person(person), _) if !self.scope.has(person) => Inclusion::LeftOut,
            (Kind::Person(person), _) if self.privacy.hides(person) => Inclusion::LinksOnly,
            (Kind::Person(_), _) | (Kind::Header, None) => Inclusion::Whole,
            (Kind::Family, _) => self.of_family(key),
            (Kind::Other | Kind::Missing, _) if has_everything => Inclusion::Whole,
            (Kind::Other, Some(names)) if is_withheld(&self.draft.get(key), names) => {
                Inclusion::LeftOut
            }
            (Kind::Other, _) => Inclusion::IfPointedTo,
            (Kind::Header | Kind::Missing | Kind::Gone | Kind::JoinedInto(_), _) => {
                Inclusion::LeftOut
            }
        }
    }

    fn of_family(&self, key: Key) -> Inclusion {
        let members = &self.draft.members[&key];
        let partners = self.people(&members.partners);
        let everyone = [partners.clone(), self.people(&members.children)].concat();
        let present = everyone.iter().filter(|&&it| self.scope.has(it)).count();
        // With one member left, a family would tell only of those who are left out.
        let is_alone = !self.scope.is_whole() && present < everyone.len().clamp(1, 2);
        let is_restricted = || {
            let is_marked =
                self.draft.may_be_restricted(key) && self.draft.get(key).is_restricted();
            is_marked || self.has_moved_restricted_link(key)
        };
        if is_alone || (self.names.is_some() && (everyone.is_empty() || is_restricted())) {
            return Inclusion::LeftOut;
        }
        // Its lines are about the couple or, if it has none, about the children.
        let subjects = if partners.is_empty() {
            everyone
        } else {
            partners
        };
        match subjects.iter().any(|&it| self.privacy.hides(it)) {
            true => Inclusion::LinksOnly,
            false => Inclusion::Whole,
        }
    }

    /// A correction of one parent moves the link with the other to a new family, which has no mark.
    fn has_moved_restricted_link(&self, family: Key) -> bool {
        let members = &self.draft.members[&family];
        let hides_child = |&parent: &PersonId| {
            let mut children = self.people(&members.children).into_iter();
            children.any(|child| self.privacy.hides_link(parent, child))
        };
        self.draft.records[family].id.is_empty()
            && self.people(&members.partners).iter().any(hides_child)
    }

    fn people(&self, keys: &[Key]) -> Vec<PersonId> {
        keys.iter()
            .filter_map(|&key| self.draft.person(key))
            .collect()
    }

    /// With no text yet.
    pub fn counted(&self, inclusions: &[Inclusion]) -> Gedcom {
        let mut gedcom = Gedcom {
            version: self.draft.version.as_str(),
            ..Gedcom::default()
        };
        for (record, &inclusion) in self.draft.records.iter().zip(inclusions) {
            let goes_out = inclusion != Inclusion::LeftOut;
            let is_person = matches!(record.kind, Kind::Person(_));
            gedcom.people += usize::from(goes_out && is_person);
            gedcom.hidden += usize::from(is_person && inclusion == Inclusion::LinksOnly);
            gedcom.families += usize::from(goes_out && record.kind == Kind::Family);
        }
        gedcom
    }

    /// The living or restricted people who go out, and those who are left out but whose wedding would go.
    pub fn private_people(&self, inclusions: &[Inclusion]) -> Vec<PersonId> {
        let is_link = |line: &Node| line.is(LINKS) || line.tag == Node::COPARENTS;
        let mut people = Vec::new();
        for key in (0..inclusions.len()).filter(|&key| inclusions[key] == Inclusion::LinksOnly) {
            people.extend(self.draft.person(key));
            let partners = self
                .draft
                .members
                .get(&key)
                .map_or(&[][..], |it| &it.partners);
            let mut absent = self.people(partners);
            absent.retain(|&it| !self.scope.has(it) && self.privacy.hides(it));
            if !absent.is_empty() && !self.draft.get(key).children.iter().all(is_link) {
                people.extend(absent);
            }
        }
        people.sort_unstable();
        people.dedup();
        people
    }

    /// The notes, sources and media that are left out for naming someone hidden.
    pub fn naming_hidden(&self, inclusions: &[Inclusion]) -> Vec<Key> {
        let is_left_out = |&key: &Key| {
            inclusions[key] == Inclusion::LeftOut && self.draft.records[key].kind == Kind::Other
        };
        let is_mention = |&key: &Key| {
            self.names
                .is_some_and(|names| is_about_hidden(&self.draft.get(key), names))
        };
        (0..inclusions.len())
            .filter(is_left_out)
            .filter(is_mention)
            .collect()
    }
}
