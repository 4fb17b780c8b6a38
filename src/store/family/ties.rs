//! One person's links and couples, straight from their tables and with the joins and the corrections applied.

use std::collections::{BTreeMap, BTreeSet};

use compact_str::CompactString;

use super::graph::{LINK, link};
use crate::algo::merge_sort_by_key;
use crate::family::{
    CorrectedCouple, CoupleStatus, Edge, Graph, Household, Link, LinkKind, Period, PersonId,
    Spouses, Wedding,
};
use crate::source::Kind;
use crate::store::{ADDED_SOURCE, Result, SourceId, Store, text};

/// What the files say about someone's couple with one partner.
#[derive(Clone, Default, PartialEq)]
pub struct Union {
    pub partner: PersonId,
    /// Those of the wedding, and empty if unknown.
    pub date: CompactString,
    pub place: CompactString,
    pub is_married: bool,
    pub is_divorced: bool,
}

impl Union {
    /// What would make a family that says nothing say this.
    pub fn as_correction(&self) -> CorrectedCouple {
        let status = match (self.is_married, self.is_divorced) {
            (_, true) => Some(CoupleStatus::Divorced),
            (false, false) => Some(CoupleStatus::Unmarried),
            (true, false) => None,
        };
        let given = |text: &CompactString| Some(text.clone()).filter(|it| !it.is_empty());
        CorrectedCouple {
            wedding: Wedding {
                date: given(&self.date),
                place: given(&self.place),
                status,
            },
            ..CorrectedCouple::default()
        }
    }

    /// `None` if the user denies it.
    fn corrected(mut self, correction: Option<&CorrectedCouple>) -> Option<Union> {
        let Some(CorrectedCouple {
            is_parted, wedding, ..
        }) = correction
        else {
            return Some(self);
        };
        self.date = wedding.date.clone().unwrap_or(self.date);
        self.place = wedding.place.clone().unwrap_or(self.place);
        if let Some(status) = wedding.status {
            self.is_married = status != CoupleStatus::Unmarried;
            self.is_divorced = status == CoupleStatus::Divorced;
        }
        let mut given = [&wedding.date, &wedding.place].into_iter().flatten();
        self.is_married |= given.any(|text| !text.is_empty());
        (!is_parted).then_some(self)
    }

    /// A new couple is a marriage unless the user says otherwise, as a GEDCOM's family is.
    fn added(partner: PersonId) -> Union {
        Union {
            partner,
            is_married: true,
            ..Union::default()
        }
    }
}

impl Store {
    pub fn links_to_parents(&self, child: PersonId) -> Result<Vec<Link>> {
        self.links_of(child, "child_id", self.joins()?.added_links_up(child))
    }

    pub fn links_to_children(&self, parent: PersonId) -> Result<Vec<Link>> {
        self.links_of(parent, "parent_id", self.joins()?.added_links_down(parent))
    }

    /// Those that have the record in a column.
    pub(in crate::store) fn imported_links(
        &self,
        record: PersonId,
        column: &str,
    ) -> Result<Vec<Link>> {
        let numbering = self.numbering()?;
        let sql = format!("SELECT {LINK} FROM parent_links WHERE {column} = ?");
        let found = self.all(&sql, [numbering.row(record)], |row| link(row, &numbering))?;
        Ok(found.into_iter().flatten().collect())
    }

    /// One for each relative, of the closest kind that any file gives.
    fn links_of(
        &self,
        person: PersonId,
        column: &str,
        added: impl Iterator<Item = Edge>,
    ) -> Result<Vec<Link>> {
        let joins = self.joins()?;
        let mut links = Vec::new();
        for record in joins.records(person) {
            links.extend(self.imported_links(record, column)?);
        }
        links.retain(|link| !joins.is_superseded(link.parent, link.child));
        links.extend(added.map(|edge| Link {
            selfed: edge.selfed,
            ..Link::new(edge.parent, edge.child, LinkKind::Birth, 0)
        }));
        for link in &mut links {
            (link.parent, link.child) = (joins.person(link.parent), joins.person(link.child));
        }
        links.retain(|link| link.parent != link.child);
        links.sort_by_key(|link| (link.parent, link.child, link.kind));
        links.dedup_by_key(|link| (link.parent, link.child));
        Ok(links)
    }

    /// What each file says of a record's couples. The partners are records too.
    pub(in crate::store) fn imported_unions(
        &self,
        record: PersonId,
    ) -> Result<Vec<(SourceId, Union)>> {
        let numbering = self.numbering()?;
        let sql = "SELECT second_id, date, place, married, divorced, source_id
                   FROM marriages WHERE first_id = ?1
                   UNION ALL SELECT first_id, date, place, married, divorced, source_id
                   FROM marriages WHERE second_id = ?1";
        let mut unions = Vec::new();
        self.each_row(sql, [numbering.row(record)], |row| {
            if let Some(partner) = numbering.person(row.get(0)?) {
                let union = Union {
                    partner,
                    date: text(row, 1)?.into(),
                    place: text(row, 2)?.into(),
                    is_married: row.get(3)?,
                    is_divorced: row.get(4)?,
                };
                unions.push((row.get(5)?, union));
            }
            Ok(())
        })?;
        Ok(unions)
    }

    /// One for each partner, by the date of the wedding.
    pub fn unions(&self, person: PersonId) -> Result<Vec<Union>> {
        let joins = self.joins()?;
        let corrections = self.corrections()?;
        let mut mentions: BTreeMap<PersonId, Vec<(SourceId, Union)>> = BTreeMap::new();
        for record in joins.records(person) {
            let added = corrections.added_partners(record);
            let added = added.map(|partner| (ADDED_SOURCE, Union::added(partner)));
            for (source, union) in added.chain(self.imported_unions(record)?) {
                let correction = corrections.couple([record, union.partner]);
                if let Some(mut union) = union.corrected(correction) {
                    union.partner = joins.person(union.partner);
                    let of_partner = mentions.entry(union.partner).or_default();
                    of_partner.push((source, union));
                }
            }
        }
        mentions.remove(&joins.person(person));
        let unions = mentions.values().map(|of_partner| as_one(of_partner));
        Ok(merge_sort_by_key(unions.collect(), |union| {
            Period::of(&union.date).last
        }))
    }

    /// Streams every couple, with the date of its wedding and whether there was one.
    pub fn each_couple(&self, mut visit: impl FnMut([PersonId; 2], &str, bool)) -> Result<()> {
        let joins = self.joins()?;
        let numbering = self.numbering()?;
        let corrections = self.corrections()?;
        let mut offer = |records: [PersonId; 2], union: Union| {
            let couple = records.map(|record| joins.person(record));
            let union = union.corrected(corrections.couple(records));
            if let Some(union) = union.filter(|_| couple[0] != couple[1]) {
                visit(couple, &union.date, union.is_married);
            }
        };
        let sql = "SELECT first_id, second_id, date, married FROM marriages";
        self.each_row(sql, [], |row| {
            if let Some(records) = numbering.pair(row)? {
                let union = Union {
                    date: text(row, 2)?.into(),
                    is_married: row.get(3)?,
                    ..Union::default()
                };
                offer(records, union);
            }
            Ok(())
        })?;
        for records in corrections.added_couples() {
            offer(records, Union::added(records[1]));
        }
        Ok(())
    }

    pub fn spouses(&self, with_unmarried: bool) -> Result<Spouses> {
        let mut couples = Vec::new();
        self.each_couple(|couple, _, is_married| {
            if is_married || with_unmarried {
                couples.push(couple);
            }
        })?;
        Ok(Spouses::new(couples))
    }

    pub fn household(&self, graph: &Graph, person: PersonId) -> Result<Household> {
        let links = self.links_to_parents(person)?.into_iter();
        let step_links = links.filter(|link| link.kind == LinkKind::Step);
        let mut household = Household {
            person,
            step_parents: step_links.map(|link| link.parent).collect(),
            ..Household::default()
        };
        // Of the files only a GEDCOM makes couples, and in a herd an animal may have thousands of siblings.
        let sql = "SELECT 1 FROM people JOIN sources ON sources.id = source_id
                   WHERE people.id = ? AND kind = ?";
        let row = self.numbering()?.row(person);
        let is_unedited = self.joins()?.is_empty() && self.corrections()?.couples.is_empty();
        if is_unedited && !self.exists(sql, (row, Kind::Gedcom.as_str()))? {
            return Ok(household);
        }
        for union in self.unions(person)? {
            if union.is_married {
                household.spouses.push(union.partner);
            } else {
                household.partners.push(union.partner);
            }
        }
        household.spouses.sort_unstable();
        let siblings = graph
            .parents(person)
            .flat_map(|parent| graph.children(parent));
        let siblings: BTreeSet<PersonId> = siblings.filter(|&other| other != person).collect();
        household.married_children = self.with_spouses(graph.children(person))?;
        household.married_siblings = self.with_spouses(siblings.into_iter())?;
        Ok(household)
    }

    fn with_spouses(&self, people: impl Iterator<Item = PersonId>) -> Result<Vec<[PersonId; 2]>> {
        let mut couples = Vec::new();
        for person in people {
            let marriages = self.unions(person)?.into_iter().filter(|it| it.is_married);
            couples.extend(marriages.map(|marriage| [person, marriage.partner]));
        }
        Ok(couples)
    }
}

/// A second marriage in the same file undoes a divorce. Another file's silence does not.
fn as_one(mentions: &[(SourceId, Union)]) -> Union {
    let mut whole = Union::default();
    for (source, union) in mentions {
        let mut in_file = mentions.iter().filter(|(other, _)| other == source);
        whole.is_divorced |= in_file.all(|(_, it)| it.is_divorced);
        whole.is_married |= union.is_married;
        whole.partner = union.partner;
        for (known, given) in [
            (&mut whole.date, &union.date),
            (&mut whole.place, &union.place),
        ] {
            if known.is_empty() {
                known.clone_from(given);
            }
        }
    }
    whole
}
