//! The records as descriptions see them: with their namesakes and their close relatives.
//!
//! A few are looked up one by one. A file of which many are wanted is read whole, once.

use std::hash::{BuildHasher, Hash};

use foldhash::quality::FixedState;
use foldhash::{HashMap, HashSet};

use crate::family::{Kinfolk, PersonId, Traits};
use crate::store::family::RowId;
use crate::store::{Result, SourceId, Store, StoredPerson, text};
use crate::text::name_key;

/// Looking one record up, with its namesakes, may cost as much as reading so many.
const COST_OF_A_LOOKUP: usize = 200;
/// So few lookups are quick in a file of any size.
const FEW_LOOKUPS: usize = 16;
/// Of more namesakes than this, only those who share a birth or a relative with a description are tried.
const MOST_TRIED: usize = 24;
/// A sire may have thousands of offspring.
const MOST_RELATIVES: usize = 50;

pub(super) struct Roster<'a> {
    store: &'a Store,
    whole_files: HashSet<SourceId>,
    records: HashMap<PersonId, StoredPerson>,
    kinfolk: HashMap<RowId, Kinfolk>,
    /// Each record under the hash of each of its keys, ascending.
    index: Vec<(u64, PersonId)>,
}

/// What a record of a file that is read whole can be found by. The first text is a name's key.
#[derive(Hash)]
enum Key<'a> {
    Called(&'a str),
    BornOn(&'a str, &'a str),
    RelatedTo(&'a str, u32),
}

impl Key<'_> {
    fn in_file(self, source: SourceId) -> u64 {
        FixedState::default().hash_one((source, self))
    }
}

impl<'a> Roster<'a> {
    pub fn new(store: &'a Store) -> Roster<'a> {
        Roster {
            store,
            whole_files: HashSet::default(),
            records: HashMap::default(),
            kinfolk: HashMap::default(),
            index: Vec::new(),
        }
    }

    /// Gets ready for one lookup for each time that a source is given.
    pub fn expect(&mut self, lookups: impl IntoIterator<Item = SourceId>) -> Result<()> {
        let mut counts: HashMap<SourceId, usize> = HashMap::default();
        for source in lookups {
            *counts.entry(source).or_default() += 1;
        }
        let mut counts = counts.into_iter();
        counts.try_for_each(|(source, count)| self.expect_in(&[source], count))
    }

    /// Gets ready for so many lookups in each of some sources.
    pub fn expect_in(&mut self, sources: &[SourceId], lookups: usize) -> Result<()> {
        let numbering = self.store.numbering()?;
        for &source in sources.iter().filter(|_| lookups > FEW_LOOKUPS) {
            let is_worth_it = lookups * COST_OF_A_LOOKUP > numbering.count_in(source);
            if is_worth_it && self.whole_files.insert(source) {
                self.read_whole(source)?;
            }
        }
        self.index.sort_unstable();
        self.index.dedup();
        Ok(())
    }

    fn read_whole(&mut self, source: SourceId) -> Result<()> {
        let store = self.store;
        let numbering = store.numbering()?;
        for (rows, _) in numbering.row_ranges().filter(|&(_, it)| it == source) {
            store.add_kinfolk(rows, usize::MAX, &mut self.kinfolk)?;
        }
        let file = store.paths_of(source)?.into_iter().next();
        store.each_imported_record(
            |it| it == source,
            |mut record| {
                record.file = file.clone().unwrap_or_default();
                self.add(numbering.row(record.id), record);
                Ok(())
            },
        )
    }

    fn add(&mut self, row: Option<RowId>, record: StoredPerson) {
        let person = &record.person;
        let mut add = |key: Key| self.index.push((key.in_file(record.source), record.id));
        add(Key::Called(&name_key(&person.xref)));
        let kinfolk = row.and_then(|row| self.kinfolk.get(&row));
        for name in std::iter::once(&person.name).chain(person.other_names()) {
            let name = name_key(name);
            add(Key::Called(&name));
            add(Key::BornOn(&name, &person.born));
            for relative in kinfolk.into_iter().flat_map(Kinfolk::hashes) {
                add(Key::RelatedTo(&name, relative));
            }
        }
        self.records.insert(record.id, record);
    }

    fn indexed(&self, source: SourceId, key: Key) -> &[(u64, PersonId)] {
        let hash = key.in_file(source);
        let rest = &self.index[self.index.partition_point(|entry| entry.0 < hash)..];
        // Most keys have one record, which spares a second search.
        match rest {
            [first, second, ..] if first.0 == hash && second.0 != hash => &rest[..1],
            _ => &rest[..rest.partition_point(|entry| entry.0 == hash)],
        }
    }

    pub fn record(&self, id: PersonId) -> Result<StoredPerson> {
        match self.records.get(&id) {
            Some(record) => Ok(record.clone()),
            None => self.store.imported_record(id),
        }
    }

    /// As the record's own file gives them.
    pub fn kinfolk(&self, record: &StoredPerson) -> Result<Kinfolk> {
        let row = self.store.numbering()?.row(record.id).unwrap_or_default();
        if self.whole_files.contains(&record.source) {
            return Ok(self.kinfolk.get(&row).cloned().unwrap_or_default());
        }
        let mut found = HashMap::default();
        self.store
            .add_kinfolk([row, row], MOST_RELATIVES, &mut found)?;
        Ok(found.remove(&row).unwrap_or_default())
    }

    /// How many others in its file have a record's name, and whether none of them has its birth too.
    pub fn namesakes(&self, own: &StoredPerson) -> Result<(usize, bool)> {
        let (source, person) = (own.source, &own.person);
        if self.whole_files.contains(&source) {
            let name = name_key(&person.name);
            let called = self.indexed(source, Key::Called(&name));
            let born = self.indexed(source, Key::BornOn(&name, &person.born));
            return Ok((called.len().saturating_sub(1), born.len() <= 1));
        }
        let mut namesakes = self.store.imported_records_called(&person.name)?;
        namesakes.retain(|it| it.source == source && it.id != own.id);
        let is_unique = namesakes.iter().all(|it| it.person.born != person.born);
        Ok((namesakes.len(), is_unique))
    }

    /// The records of some sources that have the name or the id of some traits, in import order.
    pub fn candidates(&self, traits: &Traits, sources: &[SourceId]) -> Result<Vec<StoredPerson>> {
        let is_whole = |source: &SourceId| self.whole_files.contains(source);
        let mut records = Vec::new();
        if !sources.iter().all(is_whole) {
            records = self.store.imported_records_called(&traits.person.name)?;
            records.extend(self.store.imported_records_called(&traits.person.xref)?);
            records.retain(|it| sources.contains(&it.source) && !is_whole(&it.source));
        }
        for &source in sources.iter().filter(|it| is_whole(it)) {
            let found = self.indexed_candidates(traits, source).into_iter();
            records.extend(found.filter_map(|id| self.records.get(&id).cloned()));
        }
        records.sort_by_key(|record| record.id);
        records.dedup_by_key(|record| record.id);
        Ok(records)
    }

    fn indexed_candidates(&self, traits: &Traits, source: SourceId) -> Vec<PersonId> {
        let [name, xref] = [&traits.person.name, &traits.person.xref].map(|it| name_key(it));
        let find = |key| self.indexed(source, key);
        let mut lists = vec![find(Key::Called(&name))];
        if lists[0].len() > MOST_TRIED {
            lists.push(find(Key::BornOn(&name, &traits.person.born)));
            let relatives = traits.kinfolk.hashes();
            lists.extend(relatives.map(|relative| find(Key::RelatedTo(&name, relative))));
            lists.retain(|list| list.len() <= MOST_TRIED);
        }
        lists.push(find(Key::Called(&xref)));
        let mut ids: Vec<PersonId> = lists.into_iter().flatten().map(|it| it.1).collect();
        ids.sort_unstable();
        ids.dedup();
        ids
    }
}

impl Store {
    /// Adds the close relatives of the records from one row id to another, up to `most` in all.
    fn add_kinfolk(
        &self,
        [first, last]: [RowId; 2],
        most: usize,
        kinfolk: &mut HashMap<RowId, Kinfolk>,
    ) -> Result<()> {
        let sql = "SELECT own, tie, name FROM (
                     SELECT child_id AS own, 'parent' AS tie, parent_id AS relative
                     FROM parent_links WHERE child_id BETWEEN ?1 AND ?2
                     UNION ALL SELECT first_id, 'partner', second_id
                     FROM marriages WHERE first_id BETWEEN ?1 AND ?2
                     UNION ALL SELECT second_id, 'partner', first_id
                     FROM marriages WHERE second_id BETWEEN ?1 AND ?2
                     UNION ALL SELECT parent_id, 'child', child_id
                     FROM parent_links WHERE parent_id BETWEEN ?1 AND ?2
                     LIMIT ?3)
                   CROSS JOIN people ON id = relative";
        self.each_row(sql, (first, last, crate::store::sql_count(most)), |row| {
            let own = kinfolk.entry(row.get(0)?).or_default();
            if own.hashes().len() < MOST_RELATIVES {
                own.add(text(row, 1)?, text(row, 2)?);
            }
            Ok(())
        })
    }
}
