//! How an edit names a person's record: by a description, which is found again when its file changes.

use foldhash::{HashMap, HashSet};

use crate::edit::DescriptionId;
use crate::family::{Date, Person, PersonId, are_alike};
use crate::store::{Result, SourceId, Store, StoredPerson};
use crate::text::name_words;

/// A record, as it was last seen.
#[derive(Clone)]
pub struct Description {
    pub id: DescriptionId,
    pub path: String,
    /// `None` for someone who goes by name across files.
    hash: Option<String>,
    pub xref: String,
    pub name: String,
    born: String,
    /// Nobody else in its file had that name and that date.
    is_unique: bool,
    /// `None` while it is missing.
    pub record: Option<PersonId>,
}

/// What has become of the trees since the descriptions were written.
#[derive(Clone, Copy)]
pub enum Files {
    /// They give the same rows, though maybe from another path.
    Same,
    Changed,
}

impl Description {
    /// Whether a record could be this one, corrected.
    fn may_be(&self, Person { name, born, .. }: &Person) -> bool {
        let has_same_birth = !born.is_empty() && *born == self.born;
        let has_same_first_word = name_words(name).first() == name_words(&self.name).first();
        *name == self.name || are_alike(name, &self.name) || (has_same_birth && has_same_first_word)
    }

    /// `None` unless both have a date.
    fn is_born_like(&self, person: &Person) -> Option<bool> {
        /// A correction may move a date by so many years, and a namesake is seldom so near.
        const SLACK: i64 = 5;
        let year = |text: &str| {
            let date = Date::parse(text)?;
            Some(i64::from(date.earliest.or(date.latest)?.year))
        };
        Some((year(&self.born)? - year(&person.born)?).abs() <= SLACK)
    }
}

impl Store {
    pub fn descriptions(&self) -> Result<HashMap<DescriptionId, Description>> {
        let numbering = self.numbering()?;
        let sql = "SELECT id, path, hash, xref, name, born, is_unique, person_id FROM descriptions";
        let descriptions = self.all(sql, [], |row| {
            let person: Option<_> = row.get(7)?;
            Ok(Description {
                id: row.get(0)?,
                path: row.get(1)?,
                hash: row.get(2)?,
                xref: row.get(3)?,
                name: row.get(4)?,
                born: row.get(5)?,
                is_unique: row.get(6)?,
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

    /// Follows each described record to where a change of files has left it.
    pub(in crate::store) fn follow_records(&self, files: Files) -> Result<()> {
        for (id, known) in self.descriptions()? {
            let record = match files {
                Files::Same => known.record,
                Files::Changed => self.find_again(&known)?,
            };
            match record {
                Some(record) => self.write_description(Some(id), record)?,
                None => self.run(
                    "UPDATE descriptions SET person_id = NULL WHERE id = ?",
                    [id],
                )?,
            }
        }
        Ok(())
    }

    pub(super) fn keep_only_descriptions(&self, used: &HashSet<DescriptionId>) -> Result<()> {
        for id in self.descriptions()?.keys().filter(|id| !used.contains(id)) {
            self.run("DELETE FROM descriptions WHERE id = ?", [id])?;
        }
        Ok(())
    }

    /// With no `id`, it makes a new one.
    fn write_description(&self, id: Option<DescriptionId>, record: PersonId) -> Result<()> {
        let row = self.numbering()?.row(record);
        let StoredPerson {
            person,
            file,
            source,
            ..
        } = self.record(record)?;
        let [xref, name, born] = [&person.xref, &person.name, &person.born].map(|it| it.as_str());
        let is_unique = self.described_so(source, name, born)?.len() == 1;
        let sql = "INSERT OR REPLACE INTO descriptions
                   VALUES (?, ?, (SELECT hash FROM sources WHERE id = ? AND NOT by_name), ?, ?, ?, ?, ?)";
        self.run(sql, (id, file, source, xref, name, born, is_unique, row))
    }

    /// The records of a source that have just this name and this date of birth.
    fn described_so(&self, source: SourceId, name: &str, born: &str) -> Result<Vec<PersonId>> {
        let mut records = self.records_called(name)?;
        records
            .retain(|it| it.source == source && it.person.name == name && it.person.born == born);
        Ok(records.iter().map(|record| record.id).collect())
    }

    /// Some programs renumber their people on each export, so the id alone is not trusted.
    fn find_again(&self, known: &Description) -> Result<Option<PersonId>> {
        let Some(hash) = &known.hash else {
            return self.person_going_by(&known.name);
        };
        let sql = "SELECT source_id FROM files JOIN sources ON id = source_id
                   WHERE path = ?1 OR hash = ?2 ORDER BY path = ?1 DESC";
        let Some(source) = self.value(sql, [&known.path, hash])? else {
            return Ok(None);
        };
        if known.is_unique
            && let [only] = self.described_so(source, &known.name, &known.born)?[..]
        {
            return Ok(Some(only));
        }
        let mut with_id = self.records_called(&known.xref)?.into_iter();
        let with_id = with_id.find(|it| it.source == source && it.person.xref == known.xref);
        let with_id = with_id.filter(|it| known.may_be(&it.person));
        let mut namesakes = self.records_called(&known.name)?;
        namesakes.retain(|it| it.source == source && it.person.name == known.name);
        // The id may have passed to a namesake, whom only the date gives away.
        let is_other = |it: &StoredPerson| known.is_born_like(&it.person) == Some(false);
        if !with_id.as_ref().is_some_and(is_other) || namesakes.len() < 2 {
            return Ok(with_id.map(|it| it.id));
        }
        namesakes.retain(|it| known.is_born_like(&it.person) == Some(true));
        Ok(namesakes
            .pop()
            .filter(|_| namesakes.is_empty())
            .map(|it| it.id))
    }
}
