//! Finding people, and their ties by marriage.

use std::collections::BTreeSet;

use rusqlite::Row;

use crate::kinship::{Graph, Household, Person, PersonId, Sex};
use crate::source::Kind;
use crate::store::{Error, Result, Store, text};
use crate::text::name_key;

pub(super) const PERSON: &str = "name, xref, sex, born, died";

/// Reads [`PERSON`].
pub(super) fn person(row: &Row) -> rusqlite::Result<Person> {
    Ok(Person {
        name: text(row, 0)?.into(),
        xref: text(row, 1)?.into(),
        sex: Sex::from_letter(text(row, 2)?.as_bytes()),
        born: text(row, 3)?.into(),
        died: text(row, 4)?.into(),
    })
}

#[derive(Clone, Debug, Default)]
pub struct StoredPerson {
    pub id: PersonId,
    pub person: Person,
    /// The first file that names the person.
    pub file: String,
}

fn stored_person(row: &Row) -> rusqlite::Result<StoredPerson> {
    Ok(StoredPerson {
        person: person(row)?,
        id: row.get(5)?,
        file: text(row, 6)?.to_owned(),
    })
}

/// A query for [`stored_person`], in import order.
fn people_where(condition: &str) -> String {
    let file = "SELECT path FROM files WHERE source_id = people.source_id ORDER BY position";
    format!("SELECT {PERSON}, id, ({file}) FROM people WHERE {condition} ORDER BY id")
}

impl Store {
    pub fn person(&self, id: PersonId) -> Result<StoredPerson> {
        let found = self.first(&people_where("id = ?"), [id], stored_person)?;
        found.ok_or(Error::LostPerson)
    }

    pub fn person_count(&self) -> Result<u64> {
        self.count("SELECT count(*) FROM people", [])
    }

    /// Those whose name or id is this, case, accents and spacing aside; in import order.
    pub fn people_called(&self, text: &str) -> Result<Vec<StoredPerson>> {
        let sql = people_where("id IN (SELECT person_id FROM person_keys WHERE key = ?)");
        self.all(&sql, [name_key(text)], stored_person)
    }

    /// Streams those whose name holds `part` of a key.
    pub fn each_person_with(&self, part: &str, mut visit: impl FnMut(StoredPerson)) -> Result<()> {
        let sql = people_where("id IN (SELECT person_id FROM person_keys WHERE instr(key, ?))");
        self.each_row(&sql, [part], |row| {
            visit(stored_person(row)?);
            Ok(())
        })
    }

    /// Streams everyone's id and name, in import order.
    pub fn each_person_name(&self, mut visit: impl FnMut(PersonId, &str)) -> Result<()> {
        self.each_row("SELECT id, name FROM people ORDER BY id", [], |row| {
            visit(row.get(0)?, text(row, 1)?);
            Ok(())
        })
    }

    /// Every file that names a person.
    pub fn files_naming(&self, id: PersonId) -> Result<Vec<String>> {
        let sql = "SELECT path FROM files WHERE source_id IN (
                     SELECT source_id FROM people WHERE id = ?1
                     UNION SELECT source_id FROM parent_links WHERE child_id = ?1
                     UNION SELECT source_id FROM parent_links WHERE parent_id = ?1)";
        self.all(sql, [id], |row| row.get(0))
    }

    pub fn household(&self, graph: &Graph, person: PersonId) -> Result<Household> {
        let sql = "SELECT parent_id FROM parent_links WHERE child_id = ? AND kind = 'step'";
        let mut household = Household {
            person,
            step_parents: self.all(sql, [person], |row| row.get(0))?,
            ..Household::default()
        };
        // Only a GEDCOM makes couples, and in a herd an animal may have thousands of siblings.
        let sql = "SELECT 1 FROM people JOIN sources ON sources.id = source_id
                   WHERE people.id = ? AND kind = ?";
        if !self.exists(sql, (person, Kind::Gedcom.as_str()))? {
            return Ok(household);
        }
        let siblings = graph
            .parents(person)
            .flat_map(|parent| graph.children(parent));
        let siblings: BTreeSet<PersonId> = siblings.filter(|&other| other != person).collect();
        household.spouses = self.partners(person, true)?;
        household.partners = self.partners(person, false)?;
        household.married_children = self.with_spouses(graph.children(person))?;
        household.married_siblings = self.with_spouses(siblings.into_iter())?;
        Ok(household)
    }

    fn with_spouses(&self, people: impl Iterator<Item = PersonId>) -> Result<Vec<[PersonId; 2]>> {
        let mut couples = Vec::new();
        for person in people {
            for spouse in self.partners(person, true)? {
                couples.push([person, spouse]);
            }
        }
        Ok(couples)
    }

    fn partners(&self, id: PersonId, are_married: bool) -> Result<Vec<PersonId>> {
        let sql = "SELECT second_id FROM marriages WHERE first_id = ?1 AND married = ?2
                   UNION SELECT first_id FROM marriages WHERE second_id = ?1 AND married = ?2";
        self.all(sql, (id, are_married), |row| row.get(0))
    }
}
