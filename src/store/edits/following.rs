//! Finding each described record again, after the files have changed.

use std::cmp::Reverse;
use std::path::Path;

use compact_str::CompactString;
use foldhash::{HashMap, HashSet};

use super::descriptions::Description;
use crate::family::{Match, PersonId};
use crate::store::{Result, SourceId, Store, StoredPerson};

/// What has become of the trees since the descriptions were written.
#[derive(Clone, Copy)]
pub enum Files<'a> {
    /// They give the same rows, though maybe from another path.
    Same,
    Changed {
        arrived: &'a [SourceId],
        /// Stored paths that are no longer on disk.
        vanished: &'a [String],
    },
}

impl Store {
    pub(in crate::store) fn follow_records(&self, files: Files) -> Result<()> {
        let mut descriptions = Vec::from_iter(self.descriptions()?.into_values());
        descriptions.sort_by_key(|known| known.id);
        if let Files::Changed { arrived, vanished } = files {
            self.find_again(&mut descriptions, arrived)?;
            self.follow_to_new_versions(&mut descriptions, arrived, vanished)?;
        }
        for Description { id, record, .. } in descriptions {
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

    fn find_again(&self, descriptions: &mut [Description], arrived: &[SourceId]) -> Result<()> {
        let mut elsewhere = Vec::new();
        for (place, known) in descriptions.iter_mut().enumerate() {
            let sql = "SELECT source_id, hash = ?2 FROM files JOIN sources ON id = source_id
                       WHERE path = ?1 OR hash = ?2 ORDER BY path = ?1 DESC";
            let file = self.first(sql, (&known.path, &known.hash), |row| row.try_into())?;
            known.record = match file {
                _ if known.hash.is_none() => self.person_going_by(&known.traits.person.name)?,
                Some((source, Some(is_unchanged))) => self.find_in(source, is_unchanged, known)?,
                _ => {
                    let found = self.find_elsewhere(known, arrived)?.into_iter();
                    elsewhere.extend(found.map(|(rank, record)| (Reverse(rank), place, record)));
                    None
                }
            };
        }

        // The likest record of all may be the one that it is joined to, which has its own description.
        let mut taken: HashSet<PersonId> = descriptions.iter().filter_map(|it| it.record).collect();
        elsewhere.retain(|(.., record)| !taken.contains(record));
        elsewhere.sort();
        for equals in elsewhere.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
            if let &[(_, place, record)] = equals
                && descriptions[place].record.is_none()
                && taken.insert(record)
            {
                descriptions[place].record = Some(record);
            }
        }
        Ok(())
    }

    /// A file that is both moved and edited arrives as another, while its old content is still stored.
    fn follow_to_new_versions(
        &self,
        descriptions: &mut [Description],
        arrived: &[SourceId],
        vanished: &[String],
    ) -> Result<()> {
        if vanished.is_empty() {
            return Ok(());
        }
        let mut taken: HashSet<PersonId> = descriptions.iter().filter_map(|it| it.record).collect();
        // One that edits already describe is somebody else's tree.
        let mut newcomers = arrived.to_vec();
        for &record in &taken {
            let source = self.record(record)?.source;
            newcomers.retain(|&it| it != source);
        }
        let mut versions = HashMap::default();
        let is_left_behind =
            |it: &&mut Description| it.hash.is_some() && vanished.contains(&it.path);
        for known in descriptions.iter_mut().filter(is_left_behind) {
            let Some(record) = known.record else {
                continue;
            };
            let old = self.record(record)?.source;
            let version = match versions.get(&old) {
                Some(&version) => version,
                None => self.new_version_of(old, &newcomers)?,
            };
            versions.insert(old, version);
            if let Some(version) = version
                && let Some(found) = self.find_in(version, false, known)?
                && taken.insert(found)
            {
                known.record = Some(found);
            }
        }
        Ok(())
    }

    /// The one that shares the most names with it, if they are most of the names of each.
    fn new_version_of(&self, old: SourceId, newcomers: &[SourceId]) -> Result<Option<SourceId>> {
        let old_names = self.names_in(old)?;
        let mut versions = Vec::new();
        for &source in newcomers {
            let names = self.names_in(source)?;
            let shared = names.intersection(&old_names).count();
            if 2 * shared > names.len().max(old_names.len()) {
                versions.push((Reverse(shared), source));
            }
        }
        Ok(versions.into_iter().min().map(|(_, source)| source))
    }

    fn names_in(&self, source: SourceId) -> Result<HashSet<CompactString>> {
        let mut names = HashSet::default();
        self.each_record(
            |it| it == source,
            |record| {
                names.insert(record.person.name);
                Ok(())
            },
        )?;
        Ok(names)
    }

    /// In the record's own file. Two that fit equally well are both left alone.
    fn find_in(
        &self,
        source: SourceId,
        is_unchanged: bool,
        known: &Description,
    ) -> Result<Option<PersonId>> {
        let Description { traits, .. } = known;
        let is_itself =
            |it: &StoredPerson| it.source == source && it.person.xref == traits.person.xref;
        if is_unchanged
            && let Some(same) = self
                .records_called(&traits.person.xref)?
                .into_iter()
                .find(is_itself)
        {
            return Ok(Some(same.id));
        }
        let mut fitting = self.fitting(known, |it| it == source)?;
        fitting.sort_by_key(|&(fit, _)| Reverse(fit));
        Ok(match &fitting[..] {
            [(best, _), (next, _), ..] if best == next => None,
            fitting => fitting.first().map(|(_, record)| record.id),
        })
    }

    /// The record's file is gone, and may be here under another name, edited. Another family's tree may have
    /// the same person too, so it takes two signs, and a file that was here before must give one of its own.
    fn find_elsewhere(
        &self,
        known: &Description,
        arrived: &[SourceId],
    ) -> Result<Vec<((usize, Match), PersonId)>> {
        let mut found = Vec::new();
        for (fit, record) in self.fitting(known, |_| true)? {
            let has_same_file_name =
                Path::new(&record.file).file_name() == Path::new(&known.path).file_name();
            let of_file = [has_same_file_name, fit.has_same_id];
            let of_person = [
                fit.has_same_birth,
                fit.shared_relatives > 0,
                fit.shared_relatives > 1,
            ];
            let signs = of_file
                .iter()
                .chain(&of_person)
                .filter(|&&sign| sign)
                .count();
            if signs >= 2 && (of_file.contains(&true) || arrived.contains(&record.source)) {
                found.push(((signs, fit), record.id));
            }
        }
        Ok(found)
    }

    /// The records of some sources that have its name or its id, and that could be it.
    fn fitting(
        &self,
        known: &Description,
        is_wanted: impl Fn(SourceId) -> bool,
    ) -> Result<Vec<(Match, StoredPerson)>> {
        let mut records = self.records_called(&known.traits.person.name)?;
        records.extend(self.records_called(&known.traits.person.xref)?);
        records.retain(|record| is_wanted(record.source));
        records.sort_by_key(|record| record.id);
        records.dedup_by_key(|record| record.id);
        let mut fitting = Vec::new();
        for record in records {
            let fit = known.traits.fit(&record.person, &self.kinfolk(record.id)?);
            fitting.extend(fit.map(|fit| (fit, record)));
        }
        Ok(fitting)
    }
}
