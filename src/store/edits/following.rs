//! Finding each described record again, after the files have changed.

use std::cmp::Reverse;
use std::path::Path;

use compact_str::CompactString;
use foldhash::{HashMap, HashSet};

use super::ADDED_FILE;
use super::descriptions::Description;
use super::roster::Roster;
use super::unsettled::Settled;
use crate::edit::DescriptionId;
use crate::family::{Match, PersonId};
use crate::store::{Result, SourceId, Store, StoredPerson};

/// What has become of the trees since the descriptions were written.
#[derive(Clone, Copy)]
pub enum Files<'a> {
    /// They give the same rows, though maybe from another path.
    Same,
    /// An upgrade or an edit by hand may have changed any row, but none has moved.
    Rebuilt,
    Changed {
        arrived: &'a [SourceId],
        /// Stored paths that are no longer on disk.
        vanished: &'a [String],
        /// Some of the trees whose people go by name have come, gone or moved.
        by_name: bool,
    },
}

/// The source that a description's file gives now, and whether its content is the same.
type OwnFile = Option<(SourceId, bool)>;

/// One search for the records of the descriptions that are not settled.
struct Search<'a> {
    store: &'a Store,
    roster: Roster<'a>,
    settled: Settled,
    arrived: &'a [SourceId],
    /// These had no record before the change either.
    were_missing: HashSet<DescriptionId>,
}

impl Store {
    /// Returns whether any description may have another record than before.
    pub(in crate::store) fn follow_records(&self, files: Files) -> Result<bool> {
        if !self.exists("SELECT 1 FROM descriptions", [])? {
            return Ok(false);
        }
        let mut search = Search {
            store: self,
            roster: Roster::new(self),
            settled: self.settled_rows(files)?,
            arrived: &[],
            were_missing: HashSet::default(),
        };
        let mut descriptions = Vec::new();
        for rows in search.settled.gaps() {
            descriptions.extend(self.descriptions_where("person_id BETWEEN ? AND ?", rows)?);
        }
        descriptions.retain(|known| known.path != ADDED_FILE);
        if let Files::Changed {
            arrived, vanished, ..
        } = files
        {
            let missing = self.descriptions_where("person_id IS NULL", [])?;
            search.arrived = arrived;
            search.were_missing = missing.iter().map(|known| known.id).collect();
            descriptions.extend(missing);
            descriptions.sort_by_key(|known| known.id);
            search.find_again(&mut descriptions)?;
            search.follow_to_new_versions(&mut descriptions, vanished)?;
        }
        descriptions.retain(|it| it.record.is_some() || !search.were_missing.contains(&it.id));
        search.save(&descriptions)?;
        Ok(!descriptions.is_empty())
    }

    fn own_files(&self, descriptions: &[Description]) -> Result<Vec<OwnFile>> {
        let sql = "SELECT source_id, hash IS ?2 FROM files JOIN sources ON id = source_id
                   WHERE path = ?1 OR hash = ?2 ORDER BY path = ?1 DESC";
        let mut files = Vec::new();
        for same in descriptions.chunk_by(|a, b| (&a.path, &a.hash) == (&b.path, &b.hash)) {
            let file = self.first(sql, (&same[0].path, &same[0].hash), |row| row.try_into())?;
            files.extend(std::iter::repeat_n(file, same.len()));
        }
        Ok(files)
    }
}

impl Search<'_> {
    fn save(&mut self, descriptions: &[Description]) -> Result<()> {
        let numbering = self.store.numbering()?;
        let mut found = Vec::new();
        for known in descriptions {
            let sql = "UPDATE descriptions SET person_id = NULL WHERE id = ?";
            match known.record {
                Some(record) => found.push((known.id, record)),
                None => self.store.run(sql, [known.id])?,
            }
        }
        let sources = found.iter().filter_map(|it| numbering.source_of(it.1));
        self.roster.expect(sources)?;
        self.store.write_descriptions(&self.roster, &found)
    }

    fn find_again(&mut self, descriptions: &mut [Description]) -> Result<()> {
        let files = self.store.own_files(descriptions)?;
        self.roster.expect(files.iter().flatten().map(|it| it.0))?;
        let mut homeless = Vec::new();
        for (place, (known, file)) in descriptions.iter_mut().zip(files).enumerate() {
            known.record = match file {
                _ if known.hash.is_none() => {
                    self.store.person_going_by(&known.traits.person.name)?
                }
                Some((source, is_unchanged)) => self.find_in(source, is_unchanged, known)?,
                None => {
                    homeless.push(place);
                    None
                }
            };
        }

        // The trees that were here when a record went missing were searched then.
        let numbering = self.store.numbering()?;
        let every_tree = HashSet::from_iter(numbering.row_ranges().map(|(_, source)| source));
        let every_tree = Vec::from_iter(every_tree);
        let was_missing = |&place: &usize| self.were_missing.contains(&descriptions[place].id);
        let (long_gone, just_gone): (Vec<usize>, Vec<usize>) =
            homeless.into_iter().partition(was_missing);
        let mut elsewhere = Vec::new();
        for (places, sources) in [(long_gone, self.arrived), (just_gone, &every_tree[..])] {
            self.roster.expect_in(sources, places.len())?;
            for place in places {
                let found = self.find_elsewhere(&descriptions[place], sources)?;
                let ranked = |(rank, record)| (Reverse(rank), place, record);
                elsewhere.extend(found.into_iter().map(ranked));
            }
        }

        // The likest record of all may be the one that it is joined to, which has its own description.
        let mut taken: HashSet<PersonId> = descriptions.iter().filter_map(|it| it.record).collect();
        for &(.., record) in &elsewhere {
            let is_settled = numbering
                .row(record)
                .is_some_and(|it| self.settled.includes(it));
            if is_settled && self.store.description_of(record)?.is_some() {
                taken.insert(record);
            }
        }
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
        &mut self,
        descriptions: &mut [Description],
        vanished: &[String],
    ) -> Result<()> {
        if vanished.is_empty() {
            return Ok(());
        }
        let mut taken: HashSet<PersonId> = descriptions.iter().filter_map(|it| it.record).collect();
        // One that edits already describe is somebody else's tree.
        let mut newcomers = self.arrived.to_vec();
        let numbering = self.store.numbering()?;
        for &record in &taken {
            newcomers.retain(|&it| Some(it) != numbering.source_of(record));
        }
        let mut versions = HashMap::default();
        let is_left_behind =
            |it: &&mut Description| it.hash.is_some() && vanished.contains(&it.path);
        let left_behind = Vec::from_iter(descriptions.iter_mut().filter(is_left_behind));
        self.roster.expect_in(&newcomers, left_behind.len())?;
        for known in left_behind {
            let Some(old) = known.record.and_then(|record| numbering.source_of(record)) else {
                continue;
            };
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
        self.store.each_imported_record(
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
        let candidates = self.roster.candidates(&known.traits, &[source])?;
        let is_itself = |it: &&StoredPerson| it.person.xref == known.traits.person.xref;
        if is_unchanged && let Some(same) = candidates.iter().find(is_itself) {
            return Ok(Some(same.id));
        }
        let mut fitting = self.fitting(known, candidates)?;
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
        sources: &[SourceId],
    ) -> Result<Vec<((usize, Match), PersonId)>> {
        let mut found = Vec::new();
        let candidates = self.roster.candidates(&known.traits, sources)?;
        for (fit, record) in self.fitting(known, candidates)? {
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
            if signs >= 2 && (of_file.contains(&true) || self.arrived.contains(&record.source)) {
                found.push(((signs, fit), record.id));
            }
        }
        Ok(found)
    }

    /// Those of some records that could be it.
    fn fitting(
        &self,
        known: &Description,
        records: Vec<StoredPerson>,
    ) -> Result<Vec<(Match, StoredPerson)>> {
        let mut fitting = Vec::new();
        for record in records {
            let kinfolk = self.roster.kinfolk(&record)?;
            let fit = known.traits.fit(&record.person, &kinfolk);
            fitting.extend(fit.map(|fit| (fit, record)));
        }
        Ok(fitting)
    }
}
