//! What stays at home when a tree is shared: whatever its files restrict and, if asked, the living.

mod charts;
mod living;
mod restrictions;

use std::cell::{Cell, OnceCell};

use compact_str::format_compact;

use self::restrictions::{Restrictions, couple};
use super::facts::{Annotations, Archive, Event, Facts};
use super::messages::FamilyNotice;
use crate::answers::Result;
use crate::database::Snapshot;
use crate::family::{Graph, HiddenNames, Living, Person, PersonId};
use crate::store::{Store, StoredPerson, Union};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Withheld {
    Nothing,
    #[default]
    Restricted,
    /// What is restricted too.
    Living,
}

impl Withheld {
    /// From the two options of a chart or a book.
    pub fn unless(without_living: bool, with_restricted: bool) -> Withheld {
        match (without_living, with_restricted) {
            (true, _) => Withheld::Living,
            (false, true) => Withheld::Nothing,
            (false, false) => Withheld::Restricted,
        }
    }
}

/// Gives people, links, couples and facts as they may be shown.
pub struct Privacy<'a> {
    pub archive: Archive<'a>,
    withheld: Withheld,
    living: Option<Living>,
    restrictions: Restrictions,
    names: OnceCell<HiddenNames>,
    has_hidden_restricted: Cell<bool>,
}

impl<'a> Privacy<'a> {
    /// Finding the living takes the whole tree, since any relative's date may be the proof.
    pub fn load(store: &'a Store, withheld: Withheld) -> Result<Privacy<'a>> {
        let archive = Archive::open(store)?;
        let living = (withheld == Withheld::Living).then(|| living::living(&archive));
        let restrictions = (withheld != Withheld::Nothing).then(|| Restrictions::find(&archive));
        Ok(Privacy {
            archive,
            withheld,
            living: living.transpose()?,
            restrictions: restrictions.transpose()?.unwrap_or_default(),
            names: OnceCell::new(),
            has_hidden_restricted: Cell::new(false),
        })
    }

    /// It is `false` for everyone unless the living are withheld.
    pub fn is_living(&self, person: PersonId) -> bool {
        self.living.as_ref().is_some_and(|it| it.includes(person))
    }

    pub fn is_restricted(&self, person: PersonId) -> bool {
        self.restrictions.people.contains(&person)
    }

    pub fn hides(&self, person: PersonId) -> bool {
        self.noting(self.is_restricted(person)) || self.is_living(person)
    }

    /// Remembers that something restricted was hidden.
    fn noting(&self, is_restricted: bool) -> bool {
        self.has_hidden_restricted
            .update(|has| has || is_restricted);
        is_restricted
    }

    /// Says that something restricted has been hidden, unless the user asked for that.
    pub fn report(&self, snapshot: &mut Snapshot) {
        if self.withheld == Withheld::Restricted && self.has_hidden_restricted.get() {
            snapshot.note(FamilyNotice::RestrictedHidden.into());
        }
    }

    /// Leaves someone who is hidden with only their sex, and anyone else without their restricted events.
    pub fn hide(&self, who: &mut StoredPerson) {
        if self.hides(who.id) {
            let has_lines = self.archive.has_lines(who.source);
            let xref = Some(who.person.xref.clone()).filter(|id| has_lines && is_anonymous(id));
            let name = if self.is_living(who.id) {
                "(persona viva)"
            } else {
                "(persona reservada)"
            };
            who.file.clear();
            who.person = Person {
                xref: xref.unwrap_or_else(|| format_compact!("X{}", who.id)),
                name: name.into(),
                sex: who.person.sex,
                ..Person::default()
            };
        } else if let Some(events) = self.restrictions.events.get(&who.id) {
            self.noting(true);
            events
                .iter()
                .for_each(|event| event.forget(&mut who.person));
        }
    }

    /// Without the links of restricted families. It takes [`Store::graph_of_links`].
    pub fn graph(&self, graph: Graph) -> Graph {
        let cut = &self.restrictions.links;
        if cut.is_empty() {
            return graph;
        }
        Graph::from_edges(
            graph
                .edges()
                .filter(|edge| !cut.contains(&[edge.parent, edge.child])),
        )
    }

    /// Whether a link is of a restricted family.
    pub fn hides_link(&self, parent: PersonId, child: PersonId) -> bool {
        self.noting(self.restrictions.links.contains(&[parent, child]))
    }

    /// Without the couples of restricted families, and with no wedding that is hidden or restricted.
    pub fn unions(&self, person: PersonId) -> Result<Vec<Union>> {
        let is_in = |set: &foldhash::HashSet<_>, union: &Union| {
            self.noting(set.contains(&couple([person, union.partner])))
        };
        let mut unions = self.archive.store.unions(person)?;
        unions.retain(|union| !is_in(&self.restrictions.couples, union));
        for union in &mut unions {
            if self.hides(person)
                || self.hides(union.partner)
                || is_in(&self.restrictions.weddings, union)
            {
                *union = Union {
                    partner: union.partner,
                    is_married: union.is_married,
                    ..Union::default()
                };
            }
        }
        Ok(unions)
    }

    /// [`Archive::facts`], less what is restricted or names someone hidden. Someone hidden has none.
    pub fn facts(&self, person: PersonId) -> Result<Facts> {
        if self.hides(person) {
            return Ok(Facts::default());
        }
        self.shown(self.archive.facts(person)?)
    }

    /// The same for [`Archive::family_facts`]. A couple with someone hidden is left out.
    pub fn family_facts(&self, person: PersonId) -> Result<Vec<(Option<PersonId>, Facts)>> {
        let mut families = Vec::new();
        for (partner, facts) in self.archive.family_facts(person)? {
            let has_hidden = self.hides(person) || partner.is_some_and(|it| self.hides(it));
            let is_withheld =
                self.withheld != Withheld::Nothing && self.noting(facts.is_restricted);
            if !has_hidden && !is_withheld {
                families.push((partner, self.shown(facts)?));
            }
        }
        Ok(families)
    }

    fn shown(&self, mut facts: Facts) -> Result<Facts> {
        if self.withheld == Withheld::Nothing {
            return Ok(facts);
        }
        let names = self.names()?;
        let clear = |annotations: &mut Annotations| {
            annotations
                .media
                .retain(|it| !names.are_in_file_name(&it.text));
            for list in annotations.lists() {
                list.retain(|it| !self.noting(it.is_restricted) && !names.are_in(&it.text));
            }
        };
        // A title is the person's own, though an heir may bear it too.
        let names_hidden = |event: &Event| {
            let mut texts = event.value.iter().chain([&event.name]);
            event.tag != "TITL" && texts.any(|it| names.are_in(it))
        };
        facts
            .events
            .retain(|it| !self.noting(it.is_restricted) && !names_hidden(it));
        for event in &mut facts.events {
            event.details.retain(|detail| !names.are_in(detail));
            clear(&mut event.annotations);
        }
        clear(&mut facts.annotations);
        Ok(facts)
    }

    /// Those of everyone who is hidden.
    pub fn names(&self) -> Result<&HiddenNames> {
        if let Some(names) = self.names.get() {
            return Ok(names);
        }
        let mut names = HiddenNames::default();
        if self.living.is_some() || !self.restrictions.people.is_empty() {
            self.each_name(true, |name| names.add_hidden(name))?;
        }
        if !names.is_empty() {
            self.each_name(false, |name| names.add_shown(name))?;
        }
        Ok(self.names.get_or_init(|| names))
    }

    fn each_name(&self, of_hidden: bool, mut visit: impl FnMut(&str)) -> Result<()> {
        let store = self.archive.store;
        let joins = store.joins()?;
        Ok(store.each_record(
            |_| true,
            |record| {
                let person = joins.person(record.id);
                if (self.is_living(person) || self.is_restricted(person)) == of_hidden {
                    visit(&record.person.name);
                    record.person.other_names().iter().for_each(|it| visit(it));
                }
                Ok(())
            },
        )?)
    }
}

/// Whether an id is of the kind that programs count out, such as `I52`, and so can hold no name.
pub(super) fn is_anonymous(id: &str) -> bool {
    let prefix = id.trim_end_matches(|c: char| c.is_ascii_digit());
    prefix.len() < id.len() && prefix.len() <= 1
}
