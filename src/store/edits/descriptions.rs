//! How an edit names a person's record: by a description, which is found again when its file changes.

use foldhash::{HashMap, HashSet};

use crate::edit::DescriptionId;
use crate::family::{Kinfolk, Person, PersonId, Traits};
use crate::store::{Result, Store, text};

/// A record, as it was last seen.
#[derive(Clone)]
pub struct Description {
    pub id: DescriptionId,
    pub path: String,
    /// `None` for someone who goes by name across files.
    pub(super) hash: Option<String>,
    pub traits: Traits,
    /// `None` while it is missing.
    pub record: Option<PersonId>,
}

impl Store {
    pub fn descriptions(&self) -> Result<HashMap<DescriptionId, Description>> {
        let numbering = self.numbering()?;
        let sql = "SELECT id, path, hash, xref, name, born, is_unique, person_id, died, namesakes > 0, relatives
                   FROM descriptions";
        let descriptions = self.all(sql, [], |row| {
            let person: Option<_> = row.get(7)?;
            let traits = Traits {
                person: Person {
                    xref: text(row, 3)?.into(),
                    name: text(row, 4)?.into(),
                    born: text(row, 5)?.into(),
                    died: text(row, 8)?.into(),
                    ..Person::default()
                },
                is_unique: row.get(6)?,
                has_namesakes: row.get(9)?,
                kinfolk: serde_json::from_str(text(row, 10)?).unwrap_or_default(),
            };
            Ok(Description {
                id: row.get(0)?,
                path: row.get(1)?,
                hash: row.get(2)?,
                traits,
                record: person.and_then(|person| numbering.person(person)),
            })
        })?;
        Ok(descriptions.into_iter().map(|it| (it.id, it)).collect())
    }

    /// The description that edits share for a record, which is made if it has none.
    pub fn describe(&self, record: PersonId) -> Result<DescriptionId> {
        let sql = "SELECT id FROM descriptions WHERE person_id = ?";
        if let Some(known) = self.value(sql, [self.numbering()?.row(record)])? {
            return Ok(known);
        }
        self.write_description(None, record)?;
        Ok(self.connection.last_insert_rowid())
    }

    pub(super) fn keep_only_descriptions(&self, used: &HashSet<DescriptionId>) -> Result<()> {
        for id in self.descriptions()?.keys().filter(|id| !used.contains(id)) {
            self.run("DELETE FROM descriptions WHERE id = ?", [id])?;
        }
        Ok(())
    }

    /// With no `id`, it makes a new one.
    pub(super) fn write_description(
        &self,
        id: Option<DescriptionId>,
        record: PersonId,
    ) -> Result<()> {
        let own = self.record(record)?;
        let Person {
            xref,
            name,
            born,
            died,
            ..
        } = &own.person;
        let mut namesakes = self.records_called(name)?;
        namesakes.retain(|it| it.source == own.source && it.id != record);
        let is_unique = namesakes.iter().all(|it| it.person.born != *born);
        let [xref, name, born, died] = [xref, name, born, died].map(|text| text.as_str());
        let row = self.numbering()?.row(record);
        let relatives = serde_json::to_string(&self.kinfolk(record)?)?;
        let sql = "INSERT OR REPLACE INTO descriptions
                   VALUES (?, ?, (SELECT hash FROM sources WHERE id = ? AND NOT by_name), ?, ?, ?, ?, ?, ?, ?, ?)";
        let values = (
            id,
            &own.file,
            own.source,
            xref,
            name,
            born,
            is_unique,
            row,
            died,
            namesakes.len(),
            relatives,
        );
        self.run(sql, values)
    }

    /// As the record's own file gives them.
    pub(super) fn kinfolk(&self, record: PersonId) -> Result<Kinfolk> {
        // A sire may have thousands of offspring.
        let sql = "SELECT tie, name FROM (
                     SELECT 'parent' AS tie, parent_id AS relative FROM parent_links WHERE child_id = ?1
                     UNION ALL SELECT 'partner', second_id FROM marriages WHERE first_id = ?1
                     UNION ALL SELECT 'partner', first_id FROM marriages WHERE second_id = ?1
                     UNION ALL SELECT 'child', child_id FROM parent_links WHERE parent_id = ?1
                     LIMIT 50)
                   JOIN people ON id = relative";
        let mut kinfolk = Kinfolk::default();
        self.each_row(sql, [self.numbering()?.row(record)], |row| {
            kinfolk.add(text(row, 0)?, text(row, 1)?);
            Ok(())
        })?;
        Ok(kinfolk)
    }
}
