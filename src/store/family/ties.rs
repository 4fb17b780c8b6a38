//! One person's links and couples, straight from their tables and with the joins applied.

use std::collections::{BTreeMap, BTreeSet};

use compact_str::CompactString;

use super::graph::{LINK, link};
use crate::algo::merge_sort_by_key;
use crate::family::{Graph, Household, Link, LinkKind, Period, PersonId, Spouses};
use crate::source::Kind;
use crate::store::{Result, SourceId, Store, text};

/// What the files say about someone's couple with one partner.
#[derive(Clone, Default)]
pub struct Union {
    pub partner: PersonId,
    /// Those of the wedding, and empty if unknown.
    pub date: CompactString,
    pub place: CompactString,
    pub is_married: bool,
    pub is_divorced: bool,
}

impl Store {
    pub fn links_to_parents(&self, child: PersonId) -> Result<Vec<Link>> {
        self.links_of(child, "child_id")
    }

    pub fn links_to_children(&self, parent: PersonId) -> Result<Vec<Link>> {
        self.links_of(parent, "parent_id")
    }

    /// One for each relative, of the closest kind that any file gives.
    fn links_of(&self, person: PersonId, column: &str) -> Result<Vec<Link>> {
        let joins = self.joins()?;
        let numbering = self.numbering()?;
        let sql = format!("SELECT {LINK} FROM parent_links WHERE {column} = ?");
        let mut links = Vec::new();
        for record in joins.records(person) {
            let found = self.all(&sql, [numbering.row(record)], |row| link(row, &numbering))?;
            links.extend(found.into_iter().flatten());
        }
        links.retain(|link| !joins.is_superseded(link.parent, link.child));
        for link in &mut links {
            (link.parent, link.child) = (joins.person(link.parent), joins.person(link.child));
        }
        links.retain(|link| link.parent != link.child);
        links.sort_by_key(|link| (link.parent, link.child, link.kind));
        links.dedup_by_key(|link| (link.parent, link.child));
        Ok(links)
    }

    /// One for each partner, by the date of the wedding.
    pub fn unions(&self, person: PersonId) -> Result<Vec<Union>> {
        let joins = self.joins()?;
        let numbering = self.numbering()?;
        let sql = "SELECT second_id, date, place, married, divorced, source_id
                   FROM marriages WHERE first_id = ?1
                   UNION ALL SELECT first_id, date, place, married, divorced, source_id
                   FROM marriages WHERE second_id = ?1";
        let mut mentions: BTreeMap<PersonId, Vec<(SourceId, Union)>> = BTreeMap::new();
        for record in joins.records(person) {
            self.each_row(sql, [numbering.row(record)], |row| {
                let Some(partner) = numbering.person(row.get(0)?) else {
                    return Ok(());
                };
                let union = Union {
                    partner: joins.person(partner),
                    date: text(row, 1)?.into(),
                    place: text(row, 2)?.into(),
                    is_married: row.get(3)?,
                    is_divorced: row.get(4)?,
                };
                let of_partner = mentions.entry(union.partner).or_default();
                of_partner.push((row.get(5)?, union));
                Ok(())
            })?;
        }
        mentions.remove(&person);
        let unions = mentions.values().map(|of_partner| as_one(of_partner));
        Ok(merge_sort_by_key(unions.collect(), |union| {
            Period::of(&union.date).last
        }))
    }

    /// Streams every couple, with the date of its wedding and whether there was one.
    pub fn each_couple(&self, mut visit: impl FnMut([PersonId; 2], &str, bool)) -> Result<()> {
        let joins = self.joins()?;
        let numbering = self.numbering()?;
        let sql = "SELECT first_id, second_id, date, married FROM marriages";
        self.each_row(sql, [], |row| {
            let couple = numbering
                .pair(row)?
                .map(|pair| pair.map(|it| joins.person(it)));
            if let Some(couple) = couple.filter(|[one, other]| one != other) {
                visit(couple, text(row, 2)?, row.get(3)?);
            }
            Ok(())
        })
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
        // Only a GEDCOM makes couples, and in a herd an animal may have thousands of siblings.
        let sql = "SELECT 1 FROM people JOIN sources ON sources.id = source_id
                   WHERE people.id = ? AND kind = ?";
        let row = self.numbering()?.row(person);
        if self.joins()?.is_empty() && !self.exists(sql, (row, Kind::Gedcom.as_str()))? {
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
