//! The records that a user has joined, and finding them again after an import.

use std::rc::Rc;

use rusqlite::Row;

use crate::family::{Date, Joins, Person, PersonId, are_alike};
use crate::store::{Error, Result, SourceId, Store, StoredPerson};
use crate::text::name_words;

/// One record of a join, as it was last seen.
pub struct JoinEnd {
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

impl JoinEnd {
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

pub struct StoredJoin {
    pub id: i64,
    pub ends: [JoinEnd; 2],
}

impl StoredJoin {
    pub fn records(&self) -> Option<[PersonId; 2]> {
        Some([self.ends[0].record?, self.ends[1].record?])
    }

    /// It is not if a record is missing, or if it would now close a cycle.
    pub fn is_in_force(&self, joins: &Joins) -> bool {
        let records = self.records();
        records.is_some_and(|[a, b]| joins.person(a) == joins.person(b))
    }
}

fn join_end(row: &Row, first: usize) -> rusqlite::Result<JoinEnd> {
    Ok(JoinEnd {
        path: row.get(first)?,
        hash: row.get(first + 1)?,
        xref: row.get(first + 2)?,
        name: row.get(first + 3)?,
        born: row.get(first + 4)?,
        is_unique: row.get(first + 5)?,
        record: row.get(first + 6)?,
    })
}

impl Store {
    /// Those in force.
    pub fn joins(&self) -> Result<Rc<Joins>> {
        if let Some(known) = self.joins.borrow().as_ref() {
            return Ok(Rc::clone(known));
        }
        let mut joins = Joins::default();
        let sql = "SELECT person_id, into_id FROM joined_people
                   WHERE EXISTS (SELECT 1 FROM people WHERE id = person_id)
                   AND EXISTS (SELECT 1 FROM people WHERE id = into_id)";
        self.each_row(sql, [], |row| {
            joins.join(row.get(0)?, row.get(1)?);
            Ok(())
        })?;
        Ok(Rc::clone(self.joins.borrow_mut().insert(Rc::new(joins))))
    }

    /// In the order in which they were made.
    pub fn stored_joins(&self) -> Result<Vec<StoredJoin>> {
        let sql = "SELECT a.id, a.path, a.hash, a.xref, a.name, a.born, a.is_unique, a.person_id,
                          b.path, b.hash, b.xref, b.name, b.born, b.is_unique, b.person_id
                   FROM joins a JOIN joins b ON b.id = a.id
                   WHERE a.side = 0 AND b.side = 1 ORDER BY a.id";
        self.all(sql, [], |row| {
            Ok(StoredJoin {
                id: row.get(0)?,
                ends: [join_end(row, 1)?, join_end(row, 8)?],
            })
        })
    }

    pub fn suspended_join_count(&self) -> Result<usize> {
        let joins = self.joins()?;
        let stored = self.stored_joins()?;
        Ok(stored.iter().filter(|it| !it.is_in_force(&joins)).count())
    }

    /// Forgets some joins and makes others.
    pub fn change_joins(&self, forgotten: &[i64], made: &[[PersonId; 2]]) -> Result<()> {
        for id in forgotten {
            self.run("DELETE FROM joins WHERE id = ?", [id])?;
        }
        for pair in made {
            let id = self.count("SELECT max(id) + 1 FROM joins", [])? as i64;
            for (side, &record) in pair.iter().enumerate() {
                self.describe_end(id, side, record)?;
            }
        }
        self.apply_joins()
    }

    /// Follows each joined record to where a change of files has left it.
    pub(in crate::store) fn settle_joins(&self, have_trees_changed: bool) -> Result<()> {
        let stored = self.stored_joins()?;
        for join in &stored {
            for (side, end) in join.ends.iter().enumerate() {
                let record = if have_trees_changed {
                    self.find_again(end)?
                } else {
                    end.record
                };
                let lose = "UPDATE joins SET person_id = NULL WHERE id = ? AND side = ?";
                match record.map(|record| self.describe_end(join.id, side, record)) {
                    // The second is for a row that was deleted by hand.
                    None | Some(Err(Error::LostPerson)) => self.run(lose, (join.id, side))?,
                    Some(described) => described?,
                }
            }
        }
        if have_trees_changed && !stored.is_empty() {
            self.apply_joins()?;
        }
        Ok(())
    }

    fn describe_end(&self, join: i64, side: usize, id: PersonId) -> Result<()> {
        let record = self.record(id)?;
        let Person {
            xref, name, born, ..
        } = &record.person;
        let is_unique = self.described_so(record.source, name, born)?.len() == 1;
        let sql = "INSERT OR REPLACE INTO joins
                   SELECT ?, ?, ?, iif(by_name, NULL, hash), ?, ?, ?, ?, ? FROM sources WHERE id = ?";
        let [xref, name, born] = [xref, name, born].map(|text| text.as_str());
        self.run(
            sql,
            (
                join,
                side,
                &record.file,
                xref,
                name,
                born,
                is_unique,
                id,
                record.source,
            ),
        )
    }

    /// The records of a source that have just this name and this date of birth.
    fn described_so(&self, source: SourceId, name: &str, born: &str) -> Result<Vec<PersonId>> {
        let mut records = self.records_called(name)?;
        records
            .retain(|it| it.source == source && it.person.name == name && it.person.born == born);
        Ok(records.iter().map(|record| record.id).collect())
    }

    /// Some programs renumber their people on each export, so the id alone is not trusted.
    fn find_again(&self, end: &JoinEnd) -> Result<Option<PersonId>> {
        let Some(hash) = &end.hash else {
            return self.person_going_by(&end.name);
        };
        let sql = "SELECT source_id FROM files JOIN sources ON id = source_id
                   WHERE path = ?1 OR hash = ?2 ORDER BY path = ?1 DESC";
        let Some(source) = self.value(sql, [&end.path, hash])? else {
            return Ok(None);
        };
        if end.is_unique
            && let [only] = self.described_so(source, &end.name, &end.born)?[..]
        {
            return Ok(Some(only));
        }
        let mut with_id = self.records_called(&end.xref)?.into_iter();
        let with_id = with_id.find(|it| it.source == source && it.person.xref == end.xref);
        let with_id = with_id.filter(|it| end.may_be(&it.person));
        let mut namesakes = self.records_called(&end.name)?;
        namesakes.retain(|it| it.source == source && it.person.name == end.name);
        // The id may have passed to a namesake, whom only the date gives away.
        let is_other = |it: &StoredPerson| end.is_born_like(&it.person) == Some(false);
        if !with_id.as_ref().is_some_and(is_other) || namesakes.len() < 2 {
            return Ok(with_id.map(|it| it.id));
        }
        namesakes.retain(|it| end.is_born_like(&it.person) == Some(true));
        Ok(namesakes
            .pop()
            .filter(|_| namesakes.is_empty())
            .map(|it| it.id))
    }

    /// Puts the stored joins in force, in their order, less those that would close a cycle.
    fn apply_joins(&self) -> Result<()> {
        let records = self.graph_of_records()?;
        let mut joins = Joins::default();
        for pair in self.stored_joins()?.iter().filter_map(StoredJoin::records) {
            if joins.descent(&records, pair).is_none() {
                joins.join(pair[0], pair[1]);
            }
        }
        self.run("DELETE FROM joined_people", [])?;
        for pair in joins.iter() {
            self.run("INSERT INTO joined_people VALUES (?, ?)", pair)?;
        }
        self.joins.take();
        self.save_joined_graph(&records, &joins)
    }
}
