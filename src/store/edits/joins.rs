//! The joins that the edits leave standing, and which of them are in force.

use std::collections::BTreeSet;
use std::rc::Rc;

use foldhash::HashMap;

use super::descriptions::Description;
use crate::edit::{EditId, Join};
use crate::family::{Joins, PersonId};
use crate::store::bulk::row;
use crate::store::family::RowId;
use crate::store::{Result, Store};

pub struct StoredJoin {
    /// The edit that made it.
    pub edit: EditId,
    pub ends: [Description; 2],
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

impl Store {
    /// Those in force.
    pub fn joins(&self) -> Result<Rc<Joins>> {
        if let Some(known) = self.joins.borrow().as_ref() {
            return Ok(Rc::clone(known));
        }
        let mut joins = self.joins_in("joined_people")?;
        for link in self.pairs("SELECT parent_id, child_id FROM superseded_links")? {
            joins.supersede(link);
        }
        Ok(Rc::clone(self.joins.borrow_mut().insert(Rc::new(joins))))
    }

    /// From a table that pairs each later record with its person's first.
    fn joins_in(&self, table: &str) -> Result<Joins> {
        let mut joins = Joins::default();
        for [later, first] in self.pairs(&format!("SELECT person_id, into_id FROM {table}"))? {
            joins.join(later, first);
        }
        Ok(joins)
    }

    /// The people whose row ids a query gives, less the rows that name someone who is gone.
    fn pairs(&self, sql: &str) -> Result<impl Iterator<Item = [PersonId; 2]>> {
        let numbering = self.numbering()?;
        let pairs = self.all(sql, [], |row| numbering.pair(row))?;
        Ok(pairs.into_iter().flatten())
    }

    /// In the order in which they were made.
    pub fn stored_joins(&self) -> Result<Vec<StoredJoin>> {
        let descriptions = self.descriptions()?;
        let described = |id| descriptions.get(&id).cloned();
        let sql = "SELECT a.edit_id, a.description_id, b.description_id
                   FROM join_sides a JOIN join_sides b USING (id)
                   WHERE a.side = 0 AND b.side = 1 ORDER BY id";
        let joins = self.all(sql, [], |row| {
            let edit = row.get(0)?;
            let ends = described(row.get(1)?).zip(described(row.get(2)?));
            Ok(ends.map(|ends| StoredJoin {
                edit,
                ends: ends.into(),
            }))
        })?;
        Ok(joins.into_iter().flatten().collect())
    }

    /// The edit of each join that is not in force.
    pub fn suspended_joins(&self) -> Result<Vec<EditId>> {
        let joins = self.joins()?;
        let mut suspended = self.stored_joins()?;
        suspended.retain(|join| !join.is_in_force(&joins));
        Ok(suspended.iter().map(|join| join.edit).collect())
    }

    pub fn suspended_join_count(&self) -> Result<usize> {
        Ok(self.suspended_joins()?.len())
    }

    pub(super) fn set_joins(&self, joins: &[Join]) -> Result<()> {
        self.run("DELETE FROM join_sides", [])?;
        for (id, Join { edit, records }) in joins.iter().enumerate() {
            let sql = "INSERT INTO join_sides VALUES (?1, 0, ?2, ?3), (?1, 1, ?2, ?4)";
            self.run(sql, (id + 1, edit, records[0], records[1]))?;
        }
        self.apply_joins()
    }

    /// Puts the stored joins in force after those of the herds, less any that would close a cycle.
    pub(in crate::store) fn apply_joins(&self) -> Result<()> {
        let numbering = self.numbering()?;
        let stored = self.stored_joins()?;
        let mut joins = self.joins_in("same_animals")?;
        let before = self.all("SELECT person_id, into_id FROM joined_people", [], |row| {
            row.try_into()
        })?;
        if stored.is_empty() && before.is_empty() && joins.is_empty() {
            return Ok(());
        }
        let records = self.graph_of_records()?;
        for pair in record_pairs(&stored) {
            if joins.descent(&records, pair).is_none() {
                joins.join(pair[0], pair[1]);
            }
        }

        let rows = |(later, first)| numbering.row(later).zip(numbering.row(first));
        let after: BTreeSet<(RowId, RowId)> = joins.iter().filter_map(rows).collect();
        if after == BTreeSet::from_iter(before) && self.has_joined_graph()? {
            return Ok(());
        }
        self.run("DELETE FROM joined_people", [])?;
        let rows = after.into_iter().map(|(later, first)| row![later, first]);
        self.insert_all("INSERT INTO joined_people {rows}", rows)?;
        self.joins.take();
        self.save_joined_graph(&records, &*self.joins()?)
    }
}

/// The records that the joins make one person: each join's own two, and then those that are joined
/// through records that are missing.
fn record_pairs(stored: &[StoredJoin]) -> Vec<[PersonId; 2]> {
    let mut pairs: Vec<[PersonId; 2]> = stored.iter().filter_map(StoredJoin::records).collect();
    let broken = || stored.iter().filter(|join| join.records().is_none());
    // The same bookkeeping serves for descriptions, whose ids are small numbers too.
    let number = |end: &Description| end.id as PersonId;
    let mut groups = Joins::default();
    for StoredJoin { ends: [a, b], .. } in broken() {
        groups.join(number(a), number(b));
    }
    let mut first_found = HashMap::default();
    for end in broken().flat_map(|join| &join.ends) {
        if let Some(record) = end.record {
            let first = first_found
                .entry(groups.person(number(end)))
                .or_insert(record);
            pairs.push([*first, record]);
        }
    }
    pairs
}
