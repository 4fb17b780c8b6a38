//! Finding people. A record is what one file says; a person is one record, or several that are joined.
//! Records come with their corrections, except from the functions that say `imported`.

use compact_str::CompactString;
use foldhash::HashMap;
use rusqlite::Row;

use super::numbering::Numbering;
use crate::family::{Details, KeptColumns, Person, PersonId, Role, Sex};
use crate::store::edits::{ADDED_FILE, ADDED_SOURCE};
use crate::store::{Error, Result, SourceId, Store, text};
use crate::text::name_key;

/// The columns of a record, and then its id and its source.
const RECORD: &str = "
    name, xref, sex, born, died, person_id IS NOT NULL, birth_place, baptized, baptism_place,
    death_place, buried, burial_place, born_by_baptism, role, dead, other_names, other_columns,
    id, source_id";
pub(super) const RECORDS: &str = "people LEFT JOIN person_details ON person_id = id";

/// Reads `person_details.other_names`.
pub(super) fn other_names(row: &Row, column: usize) -> rusqlite::Result<Vec<CompactString>> {
    Ok(text(row, column)?.lines().map(Into::into).collect())
}

/// Reads [`RECORD`], and leaves the file empty.
fn record(row: &Row, numbering: &Numbering) -> rusqlite::Result<StoredPerson> {
    let mut person = Person {
        name: text(row, 0)?.into(),
        xref: text(row, 1)?.into(),
        sex: Sex::from_letter(text(row, 2)?.as_bytes()),
        born: text(row, 3)?.into(),
        died: text(row, 4)?.into(),
        details: None,
    };
    if row.get(5)? {
        person.details = Some(Box::new(Details {
            birth_place: text(row, 6)?.into(),
            baptized: text(row, 7)?.into(),
            baptism_place: text(row, 8)?.into(),
            death_place: text(row, 9)?.into(),
            buried: text(row, 10)?.into(),
            burial_place: text(row, 11)?.into(),
            is_born_by_baptism: row.get(12)?,
            role: Role::parse(text(row, 13)?),
            is_dead: row.get(14)?,
            other_names: other_names(row, 15)?,
            columns: KeptColumns::from_json(text(row, 16)?),
        }));
    }
    Ok(StoredPerson {
        person,
        id: numbering.person(row.get(17)?).unwrap_or_default(),
        source: row.get(18)?,
        file: String::new(),
    })
}

#[derive(Clone, Debug, Default)]
pub struct StoredPerson {
    pub id: PersonId,
    pub person: Person,
    /// The first file that names the person, and its content.
    pub file: String,
    pub source: SourceId,
}

impl Store {
    /// In import order.
    pub(super) fn records_where(
        &self,
        condition: &str,
        params: impl rusqlite::Params,
    ) -> Result<Vec<StoredPerson>> {
        let file = "SELECT path FROM files WHERE source_id = people.source_id ORDER BY position";
        let sql = format!("SELECT {RECORD}, ({file}) FROM {RECORDS} WHERE {condition}");
        let numbering = self.numbering()?;
        let mut records = self.all(&sql, params, |row| {
            Ok(StoredPerson {
                file: text(row, 19)?.to_owned(),
                ..record(row, &numbering)?
            })
        })?;
        records.sort_by_key(|record| record.id);
        Ok(records)
    }

    pub fn record(&self, id: PersonId) -> Result<StoredPerson> {
        let mut record = self.imported_record(id)?;
        self.corrections()?.apply(id, &mut record.person);
        Ok(record)
    }

    /// That of an added person has only a name and an id.
    pub fn imported_record(&self, id: PersonId) -> Result<StoredPerson> {
        if let Some(person) = self.corrections()?.added.get(&id) {
            return Ok(StoredPerson {
                id,
                person: person.clone(),
                file: ADDED_FILE.to_owned(),
                source: ADDED_SOURCE,
            });
        }
        self.records_where("id = ?", [self.numbering()?.row(id)])?
            .pop()
            .ok_or(Error::LostPerson)
    }

    /// The person whom a record is of: the first record, with its gaps filled from the others.
    pub fn person(&self, id: PersonId) -> Result<StoredPerson> {
        let joins = self.joins()?;
        let mut whole = self.record(joins.person(id))?;
        for later in joins.records(id).skip(1) {
            whole.person.absorb(self.record(later)?.person);
        }
        Ok(whole)
    }

    pub fn people(&self, ids: impl IntoIterator<Item = PersonId>) -> Result<Vec<StoredPerson>> {
        ids.into_iter().map(|id| self.person(id)).collect()
    }

    /// Of records, in import order.
    pub fn first_ids(&self, count: usize) -> Result<Vec<PersonId>> {
        let numbering = self.numbering()?;
        let everyone = numbering
            .runs()
            .iter()
            .flat_map(|run| run.first..=run.last());
        Ok(everyone.chain(numbering.added()).take(count).collect())
    }

    pub fn person_count(&self) -> Result<u64> {
        let numbering = self.numbering()?;
        let records = numbering.count() + numbering.added().len() as u32;
        Ok(u64::from(records) - self.joins()?.len() as u64)
    }

    /// Those with a name or an id that is this, case, accents and spacing aside; in import order.
    pub fn records_called(&self, text: &str) -> Result<Vec<StoredPerson>> {
        let key = name_key(text);
        self.as_corrected(self.imported_records_called(text)?, &key, |it| it == key)
    }

    pub(in crate::store) fn imported_records_called(
        &self,
        text: &str,
    ) -> Result<Vec<StoredPerson>> {
        let condition = "id IN (SELECT person_id FROM person_keys WHERE key = ?)";
        self.records_where(condition, [name_key(text)])
    }

    /// Some of those whose name or id starts with this, and is longer.
    pub fn records_starting(&self, text: &str, most: usize) -> Result<Vec<StoredPerson>> {
        let condition = "id IN (SELECT person_id FROM person_keys
                                WHERE key > ?1 AND key < ?1 || char(0x10FFFF) LIMIT ?2)";
        let key = name_key(text);
        let imported = self.records_where(condition, (&key, most))?;
        self.as_corrected(imported, &key, |it| it.starts_with(&key) && it != key)
    }

    /// Turns the imported records with a key that fits into those that have one once they are corrected.
    /// Every key that fits starts with `start`.
    fn as_corrected(
        &self,
        mut records: Vec<StoredPerson>,
        start: &str,
        fits: impl Fn(&str) -> bool,
    ) -> Result<Vec<StoredPerson>> {
        let corrections = self.corrections()?;
        if corrections.facts.is_empty() {
            return Ok(records);
        }
        for record in &mut records {
            corrections.apply(record.id, &mut record.person);
        }
        records.retain(|StoredPerson { person, .. }| {
            let mut texts = [&person.name, &person.xref]
                .into_iter()
                .chain(person.other_names());
            texts.any(|text| fits(&name_key(text)))
        });
        let keys = corrections.keys_from(start);
        for (key, record) in keys.take_while(|(key, _)| key.starts_with(start)) {
            if fits(key) {
                records.push(self.record(*record)?);
            }
        }
        records.sort_by_key(|record| record.id);
        records.dedup_by_key(|record| record.id);
        Ok(records)
    }

    /// The one person with this name in all the files that go by names.
    pub(in crate::store) fn person_going_by(&self, name: &str) -> Result<Option<PersonId>> {
        let sql = "SELECT person_id FROM person_keys
                   CROSS JOIN people ON people.id = person_id
                   CROSS JOIN sources ON sources.id = source_id
                   WHERE key = ? AND name = ? AND by_name";
        let numbering = self.numbering()?;
        let row = self.value(sql, [&name_key(name), name])?;
        Ok(row.and_then(|row| numbering.person(row)))
    }

    /// Streams everyone with their id and source, in import order.
    pub fn each_person(&self, mut visit: impl FnMut(PersonId, Person, SourceId)) -> Result<()> {
        let joins = self.joins()?;
        let numbering = self.numbering()?;
        let corrections = self.corrections()?;
        let mut laters = HashMap::default();
        for added in numbering.added().filter(|&it| joins.person(it) != it) {
            laters.insert(added, self.record(added)?.person);
        }
        let sql = format!(
            "SELECT {RECORD} FROM {RECORDS} WHERE id IN (SELECT person_id FROM joined_people)"
        );
        self.each_row(&sql, [], |row| {
            let mut later = record(row, &numbering)?;
            corrections.apply(later.id, &mut later.person);
            laters.insert(later.id, later.person);
            Ok(())
        })?;
        self.each_record(
            |_| true,
            |mut who| {
                if joins.person(who.id) != who.id {
                    return Ok(());
                }
                for later in joins.records(who.id).skip(1) {
                    who.person
                        .absorb(laters.remove(&later).ok_or(Error::LostPerson)?);
                }
                visit(who.id, who.person, who.source);
                Ok(())
            },
        )
    }

    /// Streams the records of some sources in import order, without their files.
    pub fn each_record(
        &self,
        is_wanted: impl Fn(SourceId) -> bool,
        mut visit: impl FnMut(StoredPerson) -> Result<()>,
    ) -> Result<()> {
        let corrections = self.corrections()?;
        self.each_imported_record(&is_wanted, |mut record| {
            corrections.apply(record.id, &mut record.person);
            visit(record)
        })?;
        let mut added = corrections.added.keys().filter(|_| is_wanted(ADDED_SOURCE));
        added.try_for_each(|&record| visit(self.record(record)?))
    }

    pub(in crate::store) fn each_imported_record(
        &self,
        is_wanted: impl Fn(SourceId) -> bool,
        mut visit: impl FnMut(StoredPerson) -> Result<()>,
    ) -> Result<()> {
        let numbering = self.numbering()?;
        let sql = format!("SELECT {RECORD} FROM {RECORDS} WHERE id BETWEEN ? AND ? ORDER BY id");
        for run in numbering.runs().iter().filter(|run| is_wanted(run.source)) {
            let rows = [run.first_row, run.last_row()];
            self.each_row(&sql, rows, |row| visit(record(row, &numbering)?))?;
        }
        Ok(())
    }

    /// Streams the records that a source is the first to name, without their files.
    pub fn each_record_of(
        &self,
        source: SourceId,
        mut visit: impl FnMut(StoredPerson),
    ) -> Result<()> {
        self.each_record(
            |it| it == source,
            |record| {
                visit(record);
                Ok(())
            },
        )
    }

    /// The records that a source names, ascending. It shares those that go by name with other sources.
    pub fn named_by(&self, source: SourceId) -> Result<Vec<PersonId>> {
        let numbering = self.numbering()?;
        let sql = "SELECT person_id FROM mentions WHERE source_id = ?";
        let mentioned = self.all(sql, [source], |row| Ok(numbering.person(row.get(0)?)))?;
        let own = numbering.runs().iter().filter(|run| run.source == source);
        let mut records: Vec<PersonId> = own.flat_map(|run| run.first..=run.last()).collect();
        records.extend(mentioned.into_iter().flatten());
        records.sort_unstable();
        records.dedup();
        Ok(records)
    }

    /// Every file that names a record.
    pub fn files_naming(&self, id: PersonId) -> Result<Vec<String>> {
        if self.numbering()?.added().contains(&id) {
            return Ok(vec![ADDED_FILE.to_owned()]);
        }
        let sql = "SELECT path FROM files WHERE source_id IN (
                     SELECT source_id FROM people WHERE id = ?1
                     UNION SELECT source_id FROM parent_links WHERE child_id = ?1
                     UNION SELECT source_id FROM parent_links WHERE parent_id = ?1)";
        self.all(sql, [self.numbering()?.row(id)], |row| row.get(0))
    }

    /// The paths of the files that have people.
    pub fn family_paths(&self) -> Result<Vec<String>> {
        let sql = "SELECT path FROM files JOIN sources ON id = source_id
                   WHERE kind IN ('gedcom', 'parentesco') ORDER BY position";
        self.all(sql, [], |row| row.get(0))
    }

    pub fn gedcom_sources(&self) -> Result<Vec<SourceId>> {
        self.all("SELECT id FROM sources WHERE kind = 'gedcom'", [], |row| {
            row.get(0)
        })
    }
}
