//! Deriving what is in force in the families from the joins and the corrections, in their order.

use std::collections::BTreeSet;

use foldhash::HashMap;

use super::corrections::LinkRow;
use super::joins::{StoredJoin, record_pairs};
use super::replay::Replay;
use crate::edit::{Correction, DescriptionId, Edit, EditId};
use crate::family::{Graph, Joins, Obstacle, PersonId};
use crate::store::bulk::row;
use crate::store::family::RowId;
use crate::store::{Result, Store};

impl Store {
    pub(in crate::store) fn apply_family_edits(&self) -> Result<()> {
        // Those whom the corrections were about, and those whom they are about now.
        self.forget_corrected_people()?;
        self.replay_family_edits()?;
        self.forget_corrected_people()?;
        self.add_edited_people()
    }

    /// The last edit goes on from what the others have left, so no join has to be made again.
    pub(super) fn apply_last_correction(&self, correction: &Correction) -> Result<()> {
        if self.has_cycles_through_joins()? {
            return self.apply_family_edits();
        }
        // Only a change of ties looks at the links.
        let records = match correction.ties[..] {
            [] => Graph::default(),
            _ => self.graph_of_records()?,
        };
        let links_before = self.corrected_link_rows()?;
        let mut replay = Replay::resume(self, &records)?;
        let found = self.records_of([correction], &[])?;
        correct(&mut replay, self.last_edit()?, correction, &found)?;

        let links = self.link_rows(&replay)?;
        self.clear_corrections()?;
        self.save_corrections(&replay.corrections, &links, &replay.obstacles)?;
        if links != links_before {
            self.joins.take();
            self.save_joined_graph(&records, &*self.joins()?)?;
        }
        self.forget_corrected_people()?;
        self.add_corrected_people()
    }

    /// The link that such a cycle loses depends on dates, which a correction may change.
    fn has_cycles_through_joins(&self) -> Result<bool> {
        self.exists("SELECT 1 FROM superseded_links WHERE in_cycle", [])
    }

    /// The herds' joins come first. A join or a link that would close a cycle is left out.
    fn replay_family_edits(&self) -> Result<()> {
        let stored = self.stored_joins()?;
        let corrections = self.stored_corrections()?;
        let mut of_herds = self.joins_in("same_animals")?;
        let joined_before = self.joined_rows()?;
        let links_before = self.corrected_link_rows()?;
        self.clear_corrections()?;
        self.run("DELETE FROM suspended_joins", [])?;
        let has_edits = !stored.is_empty() || !corrections.is_empty();
        if !has_edits && of_herds.is_empty() && joined_before.is_empty() && links_before.is_empty()
        {
            return Ok(());
        }
        let sql = "SELECT parent_id, child_id FROM superseded_links WHERE NOT in_cycle";
        self.pairs(sql)?.for_each(|link| of_herds.supersede(link));

        let records = self.graph_of_records()?;
        let mut replay = Replay::new(self, &records, of_herds);
        let found = self.records_of(corrections.iter().map(|(_, it)| it), &stored)?;
        let (edits, pairs): (Vec<_>, Vec<_>) = record_pairs(&stored).into_iter().unzip();
        let mut done = 0;
        for (edit, correction) in &corrections {
            let earlier = edits.partition_point(|other| other < edit);
            replay.joins.join_all(&records, &pairs[done..earlier]);
            done = earlier;
            correct(&mut replay, *edit, correction, &found)?;
        }
        replay.joins.join_all(&records, &pairs[done..]);

        let suspended = stored.iter().filter(|it| !it.is_in_force(&replay.joins));
        let rows = suspended.map(|join| row![join.id, join.edit]);
        self.insert_all("INSERT OR FAIL INTO suspended_joins {rows}", rows)?;
        let links = self.link_rows(&replay)?;
        self.save_corrections(&replay.corrections, &links, &replay.obstacles)?;
        let numbering = self.numbering()?;
        let rows = |(later, first)| numbering.row(later).zip(numbering.row(first));
        let joined: BTreeSet<(RowId, RowId)> = replay.joins.iter().filter_map(rows).collect();
        let has_cycles = self.has_cycles_through_joins()?;
        let is_same = joined == joined_before && links == links_before && !has_cycles;
        if is_same && self.has_joined_graph()? {
            return Ok(());
        }
        self.run("DELETE FROM superseded_links WHERE in_cycle", [])?;
        for &pair in joined_before.symmetric_difference(&joined) {
            self.run("DELETE FROM edited_people WHERE id IN (?, ?)", pair)?;
        }
        for (later, _) in joined_before.difference(&joined) {
            self.run("DELETE FROM joined_people WHERE person_id = ?", [later])?;
        }
        let added = joined.difference(&joined_before);
        let rows = added.map(|&(later, first)| row![later, first]);
        self.insert_all("INSERT OR FAIL INTO joined_people {rows}", rows)?;
        self.joins.take();
        self.save_joined_graph(&records, &*self.joins()?)
    }

    fn joined_rows(&self) -> Result<BTreeSet<(RowId, RowId)>> {
        let sql = "SELECT person_id, into_id FROM joined_people";
        Ok(BTreeSet::from_iter(
            self.all(sql, [], |row| row.try_into())?,
        ))
    }

    fn link_rows(&self, replay: &Replay) -> Result<BTreeSet<LinkRow>> {
        let numbering = self.numbering()?;
        let cut = replay.cut.iter().map(|&link| (link, false, false));
        let added = replay.joins.added_links();
        let added = added.map(|edge| ([edge.parent, edge.child], true, edge.selfed));
        let rows = cut
            .chain(added)
            .filter_map(|([parent, child], is_added, selfed)| {
                let (parent, child) = numbering.row(parent).zip(numbering.row(child))?;
                Some((parent, child, is_added, selfed))
            });
        Ok(rows.collect())
    }

    fn stored_corrections(&self) -> Result<Vec<(EditId, Correction)>> {
        let edits = self.edits_where("kind IN ('correct', 'add_person')")?;
        let corrections = edits.into_iter().filter_map(|listed| match listed.edit {
            Edit::Correct(correction) | Edit::AddPerson(correction) => {
                Some((listed.id, correction))
            }
            _ => None,
        });
        Ok(corrections.collect())
    }

    /// The record of each description that the corrections name. For one that is missing, another
    /// that it was joined to will do.
    fn records_of<'a>(
        &self,
        corrections: impl IntoIterator<Item = &'a Correction>,
        joins: &[StoredJoin],
    ) -> Result<HashMap<DescriptionId, PersonId>> {
        let numbering = self.numbering()?;
        let mut found = HashMap::default();
        let mut missing = Vec::new();
        for id in corrections.into_iter().flat_map(Correction::records) {
            let row = self.value("SELECT person_id FROM descriptions WHERE id = ?", [id])?;
            match row.and_then(|row| numbering.person(row)) {
                Some(record) => found.extend([(id, record)]),
                None => missing.push(id),
            }
        }
        if missing.is_empty() {
            return Ok(found);
        }
        // The same bookkeeping serves for descriptions, whose ids are small numbers too.
        let mut groups = Joins::default();
        let mut present = HashMap::default();
        for StoredJoin { ends, .. } in joins {
            groups.join(
                ends[0].description as PersonId,
                ends[1].description as PersonId,
            );
            let ends = ends.iter();
            present.extend(ends.filter_map(|end| Some((end.description as PersonId, end.record?))));
        }
        for id in missing {
            let other = groups
                .records(id as PersonId)
                .find_map(|it| present.get(&it));
            found.extend(other.map(|&record| (id, record)));
        }
        Ok(found)
    }
}

/// Each part that can be applied is, whatever becomes of the others.
fn correct(
    replay: &mut Replay,
    edit: EditId,
    correction: &Correction,
    found: &HashMap<DescriptionId, PersonId>,
) -> Result<()> {
    let record_of = |id| found.get(&id).copied().ok_or(Obstacle::Missing);
    match record_of(correction.record) {
        Ok(record) => replay.set_facts(record, &correction.facts),
        Err(obstacle) => replay.suspend(edit, obstacle),
    }
    for change in &correction.ties {
        match change.try_map(record_of) {
            Ok(change) => replay.change_tie(edit, &change)?,
            Err(obstacle) => replay.suspend(edit, obstacle),
        }
    }
    Ok(())
}
