//! What stays at home when a tree is shared: whatever its files restrict and, if asked, the living.

mod charts;
mod living;
mod names;
mod restrictions;

use std::cell::{Cell, OnceCell};

use compact_str::format_compact;

use self::restrictions::{Restrictions, couple};
use super::facts::{Annotations, Archive, Event, Facts, PARTNERS, Remark};
use super::messages::FamilyNotice;
use crate::answers::Result;
use crate::database::Snapshot;
use crate::family::{Graph, HiddenNames, Living, Person, PersonId, Vital};
use crate::store::{Store, StoredPerson, Union};

/// Some programs give a wedding in the record of each spouse.
pub(super) const WEDDINGS: &[&str] = &[
    "MARR", "MARB", "MARC", "MARL", "MARS", "ENGA", "DIV", "DIVF", "ANUL", "SLGS",
];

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
            let xref = Some(who.person.xref.clone())
                .filter(|id| has_lines && is_anonymous(id) && !may_be_personal(id));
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
            return;
        }
        if self.living.is_some() && self.is_telling_path(&who.file) {
            who.file.clear();
        }
        if self.noting(self.restrictions.other_names.contains(&who.id)) {
            who.person
                .details
                .get_or_insert_default()
                .other_names
                .clear();
        }
        if let Some(events) = self.restrictions.events.get(&who.id) {
            self.noting(true);
            events
                .iter()
                .for_each(|event| event.forget(&mut who.person));
        }
    }

    /// A tree's file is often named after whoever made it.
    fn is_telling_path(&self, path: &str) -> bool {
        self.names().ok().is_none_or(|it| it.are_in_file_name(path))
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
        let mut facts = self.archive.facts(person)?;
        let is_wedding = |event: &Event| WEDDINGS.contains(&&*event.tag);
        if facts.events.iter().any(is_wedding) && self.has_hidden_wedding(person)? {
            facts.events.retain(|event| !is_wedding(event));
        }
        self.shown(facts)
    }

    fn has_hidden_wedding(&self, person: PersonId) -> Result<bool> {
        let is_hidden = |union: &Union| {
            let couple = couple([person, union.partner]);
            self.hides(union.partner)
                || self.restrictions.couples.contains(&couple)
                || self.restrictions.weddings.contains(&couple)
        };
        Ok(self.archive.store.unions(person)?.iter().any(is_hidden))
    }

    /// Whether it hangs from a link to someone hidden, to their family, or to a restricted one.
    fn is_of_hidden_link(&self, remark: &Remark) -> Result<bool> {
        let Some((source, id)) = &remark.linked else {
            return Ok(false);
        };
        let family = self
            .archive
            .record(*source, id, &["FAM"])?
            .unwrap_or_default();
        let joins = self.archive.store.joins()?;
        for id in family.pointers(PARTNERS).chain([id.as_str()]) {
            let record = self.archive.record_id(*source, id)?;
            if record.is_some_and(|it| self.hides(joins.person(it))) {
                return Ok(true);
            }
        }
        Ok(self.noting(family.is_restricted()))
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
        let clear = |annotations: &mut Annotations| -> Result<()> {
            annotations
                .media
                .retain(|it| !names.are_in_file_name(&it.text));
            // For the notes, the sources and the media.
            let tests = [
                HiddenNames::are_in_note,
                HiddenNames::are_in,
                HiddenNames::are_in,
            ];
            for (list, has_names) in annotations.lists().into_iter().zip(tests) {
                list.retain(|it| !self.noting(it.is_restricted) && !has_names(names, &it.text));
                for remark in std::mem::take(list) {
                    if !self.is_of_hidden_link(&remark)? {
                        list.push(remark);
                    }
                }
            }
            Ok(())
        };
        // A title is the person's own, though an heir may bear it too.
        let names_hidden = |event: &Event| {
            let mut texts = event.value.iter().chain([&event.name]);
            event.tag != "TITL" && texts.any(|it| names.are_in(it))
        };
        let restricted = facts
            .events
            .iter()
            .filter(|it| it.is_restricted && happens_once(&it.tag));
        let restricted: Vec<String> = restricted.map(|it| it.tag.clone()).collect();
        facts.events.retain(|it| {
            !self.noting(it.is_restricted) && !restricted.contains(&it.tag) && !names_hidden(it)
        });
        for event in &mut facts.events {
            event.details.retain(|detail| !names.are_in(detail));
            clear(&mut event.annotations)?;
        }
        clear(&mut facts.annotations)?;
        Ok(facts)
    }
}

/// Two events with such a tag, of one person or one couple, are two versions of the same one.
pub(super) fn happens_once(tag: &str) -> bool {
    tag == "MARR" || Vital::ALL.iter().any(|it| it.tags().contains(&tag))
}

/// Whether an id's number may be a date, or that of an identity card.
pub(super) fn may_be_personal(id: &str) -> bool {
    let digits = id.bytes().filter(u8::is_ascii_digit).count();
    digits == 8 || (digits == id.len() && digits >= 6)
}

/// Whether an id is of the kind that programs count out, such as `I52`, and so can hold no name.
pub(super) fn is_anonymous(id: &str) -> bool {
    let prefix = id.trim_end_matches(|c: char| c.is_ascii_digit());
    prefix.len() < id.len() && prefix.len() <= 1
}
