//! The joins that the edits leave standing, and which of them are in force.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::descriptions::Description;
use crate::edit::{EditId, Join};
use crate::family::{Joins, PersonId};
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
        let numbering = self.numbering()?;
        let mut joins = Joins::default();
        self.each_row("SELECT person_id, into_id FROM joined_people", [], |row| {
            if let Some([later, first]) = numbering.pair(row)? {
                joins.join(later, first);
            }
            Ok(())
        })?;
        Ok(Rc::clone(self.joins.borrow_mut().insert(Rc::new(joins))))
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

    /// Puts the stored joins in force, in their order, less those that would close a cycle.
    pub(in crate::store) fn apply_joins(&self) -> Result<()> {
        let stored = self.stored_joins()?;
        let before = self.all("SELECT person_id, into_id FROM joined_people", [], |row| {
            row.try_into()
        })?;
        if stored.is_empty() && before.is_empty() {
            return Ok(());
        }
        let records = self.graph_of_records()?;
        let mut joins = Joins::default();
        for pair in stored.iter().filter_map(StoredJoin::records) {
            if joins.descent(&records, pair).is_none() {
                joins.join(pair[0], pair[1]);
            }
        }

        let numbering = self.numbering()?;
        let rows = |(later, first)| numbering.row(later).zip(numbering.row(first));
        let after: BTreeSet<(RowId, RowId)> = joins.iter().filter_map(rows).collect();
        if after == BTreeSet::from_iter(before) && self.has_joined_graph()? {
            return Ok(());
        }
        self.joins.take();
        self.run("DELETE FROM joined_people", [])?;
        for pair in after {
            self.run("INSERT INTO joined_people VALUES (?, ?)", pair)?;
        }
        self.save_joined_graph(&records, &joins)
    }
}
