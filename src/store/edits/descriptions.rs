//! How an edit names a person's record: by a description, which is found again when its file changes.

use foldhash::{HashMap, HashSet};

use super::roster::Roster;
use crate::edit::DescriptionId;
use crate::family::{Person, PersonId, Traits};
use crate::store::bulk::row;
use crate::store::{Result, SourceId, Store, text};

/// So many descriptions are held in memory at once, to be written.
const WRITTEN_AT_ONCE: usize = 4096;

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
    pub fn descriptions(
        &self,
        ids: impl IntoIterator<Item = DescriptionId>,
    ) -> Result<HashMap<DescriptionId, Description>> {
        let ids = serde_json::to_string(&Vec::from_iter(ids))?;
        let found = self.descriptions_where("id IN (SELECT value FROM json_each(?))", [ids])?;
        Ok(found.into_iter().map(|it| (it.id, it)).collect())
    }

    pub(super) fn descriptions_where(
        &self,
        condition: &str,
        params: impl rusqlite::Params,
    ) -> Result<Vec<Description>> {
        let numbering = self.numbering()?;
        let sql = format!(
            "SELECT id, path, hash, xref, name, born, is_unique, person_id, died, namesakes > 0, relatives
             FROM descriptions WHERE {condition}"
        );
        self.all(&sql, params, |row| {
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
        })
    }

    /// The description that edits share for a record, which is made if it has none.
    pub fn describe(&self, record: PersonId) -> Result<DescriptionId> {
        Ok(self.describe_all(&[record])?[0])
    }

    pub fn describe_all(&self, records: &[PersonId]) -> Result<Vec<DescriptionId>> {
        let numbering = self.numbering()?;
        let last: Option<DescriptionId> = self.value("SELECT max(id) FROM descriptions", [])?;
        let mut ids = HashMap::default();
        let mut new = Vec::new();
        // In this order the table and its index are both written from start to end.
        for record in std::collections::BTreeSet::from_iter(records.iter().copied()) {
            let known = last.map(|_| self.description_of(record)).transpose()?;
            let id = known.flatten().unwrap_or_else(|| {
                let id = last.unwrap_or(0) + new.len() as DescriptionId + 1;
                new.push((id, record));
                id
            });
            ids.insert(record, id);
        }
        let mut roster = Roster::new(self);
        roster.expect(new.iter().filter_map(|it| numbering.source_of(it.1)))?;
        self.write_descriptions(&roster, &new)?;
        Ok(records.iter().map(|record| ids[record]).collect())
    }

    pub(super) fn description_of(&self, record: PersonId) -> Result<Option<DescriptionId>> {
        let sql = "SELECT id FROM descriptions WHERE person_id = ?";
        self.value(sql, [self.numbering()?.row(record)])
    }

    pub(super) fn keep_only_descriptions(&self, used: &HashSet<DescriptionId>) -> Result<()> {
        if used.is_empty() {
            return self.run("DELETE FROM descriptions", []);
        }
        let mut unused = self.all("SELECT id FROM descriptions", [], |row| row.get(0))?;
        unused.retain(|id| !used.contains(id));
        let sql = "DELETE FROM descriptions WHERE id IN (SELECT value FROM json_each(?))";
        self.run(sql, [serde_json::to_string(&unused)?])
    }

    /// Describes each record as it is now, under the id that comes with it.
    pub(super) fn write_descriptions(
        &self,
        roster: &Roster,
        records: &[(DescriptionId, PersonId)],
    ) -> Result<()> {
        let numbering = self.numbering()?;
        let sql = "SELECT id, hash FROM sources WHERE NOT by_name";
        let hashes = self.all(sql, [], |row| row.try_into())?;
        let hashes: HashMap<SourceId, String> = hashes.into_iter().collect();
        for batch in records.chunks(WRITTEN_AT_ONCE) {
            let mut described = Vec::new();
            for &(id, record) in batch {
                let own = roster.record(record)?;
                let relatives = serde_json::to_string(&roster.kinfolk(&own)?)?;
                described.push((id, roster.namesakes(&own)?, relatives, own));
            }
            let rows = described.iter().map(|(id, namesakes, relatives, own)| {
                let (namesakes, is_unique) = *namesakes;
                row![
                    *id,
                    own.file.as_str(),
                    hashes.get(&own.source).map(String::as_str),
                    own.person.xref.as_str(),
                    own.person.name.as_str(),
                    own.person.born.as_str(),
                    is_unique,
                    numbering.row(own.id),
                    own.person.died.as_str(),
                    namesakes,
                    relatives.as_str(),
                ]
            });
            self.insert_all("INSERT OR REPLACE INTO descriptions {rows}", rows)?;
        }
        Ok(())
    }
}
