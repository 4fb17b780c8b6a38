//! The joins that the edits leave standing, and which of them are in force.

use std::collections::BTreeMap;
use std::rc::Rc;

use foldhash::HashMap;

use crate::edit::{DescriptionId, EditId, Join};
use crate::family::{Joins, PersonId};
use crate::store::bulk::row;
use crate::store::family::RowId;
use crate::store::{Result, Store};

pub struct StoredJoin {
    pub(super) id: i64,
    /// The edit that made it.
    pub(super) edit: EditId,
    pub ends: [JoinEnd; 2],
}

pub struct JoinEnd {
    pub description: DescriptionId,
    /// `None` while it is missing.
    pub record: Option<PersonId>,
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
        self.load_corrected_links(&mut joins)?;
        Ok(Rc::clone(self.joins.borrow_mut().insert(Rc::new(joins))))
    }

    /// From a table that pairs each later record with its person's first.
    pub(super) fn joins_in(&self, table: &str) -> Result<Joins> {
        let mut joins = Joins::default();
        for [later, first] in self.pairs(&format!("SELECT person_id, into_id FROM {table}"))? {
            joins.join(later, first);
        }
        Ok(joins)
    }

    /// The people whose row ids a query gives, less the rows that name someone who is gone.
    pub(super) fn pairs(&self, sql: &str) -> Result<impl Iterator<Item = [PersonId; 2]>> {
        let numbering = self.numbering()?;
        let pairs = self.all(sql, [], |row| numbering.pair(row))?;
        Ok(pairs.into_iter().flatten())
    }

    /// In the order in which they were made.
    pub fn stored_joins(&self) -> Result<Vec<StoredJoin>> {
        let numbering = self.numbering()?;
        let sql = "SELECT id, person_id FROM descriptions WHERE person_id IS NOT NULL";
        let rows = self.all(sql, [], |row| row.try_into())?;
        let rows: HashMap<DescriptionId, RowId> = rows.into_iter().collect();
        let end = |description| JoinEnd {
            description,
            record: rows.get(&description).and_then(|&it| numbering.person(it)),
        };
        let sql = "SELECT id, edit_id, description_id FROM join_sides ORDER BY id, side";
        let sides: Vec<(i64, EditId, DescriptionId)> = self.all(sql, [], |row| row.try_into())?;
        let joins = sides.chunk_by(|a, b| a.0 == b.0).filter_map(|sides| {
            let &[(id, edit, a), (.., b)] = sides else {
                return None;
            };
            let ends = [a, b].map(end);
            Some(StoredJoin { id, edit, ends })
        });
        Ok(joins.collect())
    }

    /// How many of each edit's joins are not in force, for the edits that have any such.
    pub fn suspended_joins(&self) -> Result<BTreeMap<EditId, usize>> {
        let sql = "SELECT edit_id, count(*) FROM suspended_joins GROUP BY edit_id";
        let counts = self.all(sql, [], |row| row.try_into())?;
        Ok(counts.into_iter().collect())
    }

    pub fn suspended_join_count(&self) -> Result<u64> {
        self.count("SELECT count(*) FROM suspended_joins", [])
    }

    /// Only the rows after those that the two lists share are written.
    pub(super) fn set_joins(&self, before: &[Join], after: &[Join]) -> Result<()> {
        let kept = before.iter().zip(after).take_while(|(a, b)| a == b).count();
        self.run("DELETE FROM join_sides WHERE id > ?", [kept])?;
        let numbered = (1_usize..).zip(after).skip(kept);
        let rows = numbered.flat_map(|(id, &Join { edit, records })| {
            [0_usize, 1].map(|side| row![id, side, edit, records[side]])
        });
        self.insert_all("INSERT OR FAIL INTO join_sides {rows}", rows)?;
        self.apply_family_edits()
    }

    /// Applies the joins and the corrections that are in force to links that have changed elsewhere.
    pub(in crate::store) fn keep_joins(&self) -> Result<()> {
        if self.has_joined_graph()? {
            return Ok(());
        }
        let joins = self.joins()?;
        if joins.leaves_links_alone() {
            return Ok(());
        }
        self.save_joined_graph(&self.graph_of_records()?, &joins)
    }
}

/// The records that the joins make one person, by the edit that does: each join's own two, and those
/// that are joined through records that are missing.
pub(super) fn record_pairs(stored: &[StoredJoin]) -> Vec<(EditId, [PersonId; 2])> {
    let whole = |join: &StoredJoin| Some((join.edit, join.records()?));
    let mut pairs: Vec<_> = stored.iter().filter_map(whole).collect();
    let broken = || stored.iter().filter(|join| join.records().is_none());
    // The same bookkeeping serves for descriptions, whose ids are small numbers too.
    let number = |end: &JoinEnd| end.description as PersonId;
    let mut groups = Joins::default();
    for StoredJoin { ends: [a, b], .. } in broken() {
        groups.join(number(a), number(b));
    }
    let mut first_found = HashMap::default();
    for (edit, end) in broken().flat_map(|join| join.ends.iter().map(|end| (join.edit, end))) {
        if let Some(record) = end.record {
            let first = first_found
                .entry(groups.person(number(end)))
                .or_insert(record);
            pairs.push((edit, [*first, record]));
        }
    }
    pairs.sort_by_key(|&(edit, _)| edit);
    pairs
}
