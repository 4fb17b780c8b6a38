//! The records that a user has joined, and finding them again after an import.

use std::rc::Rc;

use rusqlite::Row;

use crate::kinship::{Joins, PersonId, are_alike};
use crate::store::{Result, SourceId, Store};

/// One record of a join, as it was last seen.
pub struct JoinEnd {
    pub path: String,
    /// `None` for someone who goes by name across files.
    hash: Option<String>,
    pub xref: String,
    pub name: String,
    born: String,
    /// `None` while it is missing.
    pub record: Option<PersonId>,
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
        record: row.get(first + 5)?,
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
        let sql = "SELECT a.id, a.path, a.hash, a.xref, a.name, a.born, a.person_id,
                          b.path, b.hash, b.xref, b.name, b.born, b.person_id
                   FROM joins a JOIN joins b ON b.id = a.id
                   WHERE a.side = 0 AND b.side = 1 ORDER BY a.id";
        self.all(sql, [], |row| {
            Ok(StoredJoin {
                id: row.get(0)?,
                ends: [join_end(row, 1)?, join_end(row, 7)?],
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
                match record {
                    Some(record) => self.describe_end(join.id, side, record)?,
                    None => self.run(lose, (join.id, side))?,
                }
            }
        }
        if have_trees_changed && !stored.is_empty() {
            self.apply_joins()?;
        }
        Ok(())
    }

    fn describe_end(&self, join: i64, side: usize, record: PersonId) -> Result<()> {
        let sql = "INSERT OR REPLACE INTO joins
                   SELECT ?, ?, path, iif(by_name, NULL, hash), xref, name, ifnull(born, ''), people.id
                   FROM people JOIN sources ON sources.id = people.source_id
                   JOIN files ON files.source_id = sources.id
                   WHERE people.id = ? ORDER BY position LIMIT 1";
        self.run(sql, (join, side, record))
    }

    /// Some programs renumber their people on each export, so the id alone is not trusted.
    fn find_again(&self, end: &JoinEnd) -> Result<Option<PersonId>> {
        let Some(hash) = &end.hash else {
            return self.person_going_by(&end.name);
        };
        let sql = "SELECT source_id FROM files JOIN sources ON id = source_id
                   WHERE path = ?1 OR hash = ?2 ORDER BY path = ?1 DESC";
        let source: Option<SourceId> = self.value(sql, [&end.path, hash])?;
        let in_file = |key: &str| -> Result<_> {
            let mut records = self.records_called(key)?;
            records.retain(|record| Some(record.source) == source);
            Ok(records)
        };
        let mut with_id = in_file(&end.xref)?.into_iter();
        let with_id = with_id.find(|record| record.person.xref == end.xref);
        let mut unchanged = in_file(&end.name)?;
        unchanged.retain(|it| it.person.name == end.name && it.person.born == end.born);
        if let [only] = &unchanged[..] {
            return Ok(Some(only.id));
        }
        let corrected = with_id.filter(|record| {
            let has_same_birth = !end.born.is_empty() && record.person.born == end.born;
            let name = &record.person.name;
            has_same_birth || *name == end.name || are_alike(name, &end.name)
        });
        Ok(corrected.map(|record| record.id))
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
