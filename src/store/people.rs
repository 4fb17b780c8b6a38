//! Finding people, and their ties by marriage.

use anyhow::{Context, Result};
use rusqlite::Row;

use super::{SourceId, Store, text};
use crate::kinship::{Graph, Household, Person, PersonId, Sex};
use crate::text::name_key;

pub(super) const PERSON: &str = "name, xref, sex, born, died";

/// Reads [`PERSON`].
pub(super) fn person(row: &Row) -> rusqlite::Result<Person> {
    let [name, xref, sex, born, died] = [0, 1, 2, 3, 4].map(|column| text(row, column));
    let sex = Sex::from_letter(sex?.as_bytes());
    Ok(Person {
        name: name?.into(),
        xref: xref?.into(),
        sex,
        born: born?.into(),
        died: died?.into(),
    })
}

#[derive(Clone)]
pub struct StoredPerson {
    pub id: PersonId,
    pub person: Person,
    /// The first file that names the person.
    pub file: String,
}

fn stored(row: &Row) -> rusqlite::Result<StoredPerson> {
    Ok(StoredPerson {
        person: person(row)?,
        id: row.get(5)?,
        file: text(row, 6)?.to_owned(),
    })
}

fn select(condition: &str) -> String {
    let file = "SELECT path FROM files WHERE source_id = people.source_id ORDER BY position";
    format!("SELECT {PERSON}, id, ({file}) FROM people WHERE {condition}")
}

impl Store {
    pub fn person(&self, id: PersonId) -> Result<StoredPerson> {
        let found = self.first(&select("id = ?"), [id], stored)?;
        found
            .context("falta una persona en la tabla people; quite su fichero y vuelva a importarlo")
    }

    pub fn person_count(&self) -> Result<u64> {
        self.count("SELECT count(*) FROM people", [])
    }

    /// Those whose name or id is this, case, accents and spacing aside; in import order.
    pub fn people_called(&self, text: &str) -> Result<Vec<StoredPerson>> {
        self.all(
            &select("id IN (SELECT person_id FROM person_keys WHERE key = ?) ORDER BY id"),
            [name_key(text)],
            stored,
        )
    }

    /// Streams those whose name holds `part` of a key.
    pub fn each_person_with(&self, part: &str, mut visit: impl FnMut(StoredPerson)) -> Result<()> {
        self.each(
            &select("id IN (SELECT person_id FROM person_keys WHERE instr(key, ?)) ORDER BY id"),
            [part],
            |row| {
                visit(stored(row)?);
                Ok(())
            },
        )
    }

    /// Streams everyone's id and name, in import order.
    pub fn each_person_name(&self, mut visit: impl FnMut(PersonId, &str)) -> Result<()> {
        self.each("SELECT id, name FROM people ORDER BY id", [], |row| {
            visit(row.get(0)?, text(row, 1)?);
            Ok(())
        })
    }

    /// Every file that names a person.
    pub fn files_naming(&self, id: PersonId) -> Result<Vec<String>> {
        let sql =
            "SELECT source_id FROM people WHERE id = ?1 UNION SELECT source_id FROM parent_links WHERE child_id = ?1
                   UNION SELECT source_id FROM parent_links WHERE parent_id = ?1";
        let sources: Vec<SourceId> = self.all(sql, [id], |row| row.get(0))?;
        Ok(sources
            .into_iter()
            .map(|source| self.paths_of(source))
            .collect::<Result<Vec<_>>>()?
            .concat())
    }

    pub fn spouses(&self, id: PersonId) -> Result<Vec<PersonId>> {
        let sql = "SELECT second_id FROM marriages WHERE first_id = ?1 UNION SELECT first_id FROM marriages WHERE second_id = ?1";
        self.all(sql, [id], |row| row.get(0))
    }

    pub fn household(&self, graph: &Graph, person: PersonId) -> Result<Household> {
        let sql = "SELECT parent_id FROM parent_links WHERE child_id = ? AND kind = 'step'";
        let step_parents = self.all(sql, [person], |row| row.get(0))?;
        let mut married_children = Vec::new();
        for child in graph.children(person) {
            married_children.extend(
                self.spouses(child)?
                    .into_iter()
                    .map(|spouse| [child, spouse]),
            );
        }
        Ok(Household {
            person,
            spouses: self.spouses(person)?,
            step_parents,
            married_children,
        })
    }
}
