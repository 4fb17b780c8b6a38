//! The two numbers that a person has. The row id is `people.id`, which never moves. The rules go by a
//! [`PersonId`], which follows the import order, so that no answer depends on the order of past changes.

use std::ops::Range;
use std::rc::Rc;

use foldhash::HashMap;
use rusqlite::Row;

use crate::family::PersonId;
use crate::store::{Result, SourceId, Store};

pub type RowId = i64;

/// People of one source, whose row ids and places in the order are both consecutive.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Run {
    pub first: PersonId,
    pub first_row: RowId,
    pub people: u32,
    pub source: SourceId,
}

impl Run {
    pub fn last(&self) -> PersonId {
        self.first + self.people - 1
    }

    pub fn last_row(&self) -> RowId {
        self.row(self.last())
    }

    /// The row that a person would have, were they in this run.
    pub fn row(&self, person: PersonId) -> RowId {
        self.first_row + RowId::from(person) - RowId::from(self.first)
    }
}

pub struct Numbering {
    in_order: Vec<Run>,
    by_row: Vec<Run>,
    /// The people whom no file has come after all the others. Their row ids are negative, and descend.
    added: Vec<RowId>,
}

impl Numbering {
    /// `None` for a row that has been deleted by hand.
    pub fn person(&self, row: RowId) -> Option<PersonId> {
        if row < 0
            && let Ok(place) = self.added.binary_search_by(|it| row.cmp(it))
        {
            return Some(self.added().start + place as PersonId);
        }
        let place = self.by_row.partition_point(|run| run.last_row() < row);
        let run = self.by_row.get(place)?;
        Some(run.first + u32::try_from(row.checked_sub(run.first_row)?).ok()?)
    }

    pub fn row(&self, person: PersonId) -> Option<RowId> {
        let place = self.in_order.partition_point(|run| run.last() < person);
        let Some(run) = self.in_order.get(place) else {
            let place = person.checked_sub(self.added().start)?;
            return self.added.get(place as usize).copied();
        };
        (run.first <= person).then(|| run.row(person))
    }

    /// The two people whose row ids a query gives first.
    pub fn pair(&self, row: &Row) -> rusqlite::Result<Option<[PersonId; 2]>> {
        let pair = self.person(row.get(0)?).zip(self.person(row.get(1)?));
        Ok(pair.map(Into::into))
    }

    pub(super) fn runs(&self) -> &[Run] {
        &self.in_order
    }

    /// The first and the last row id of each run, with its source, by row id.
    pub(in crate::store) fn row_ranges(&self) -> impl Iterator<Item = ([RowId; 2], SourceId)> {
        let runs = self.by_row.iter();
        runs.map(|run| ([run.first_row, run.last_row()], run.source))
    }

    pub(in crate::store) fn source_of(&self, person: PersonId) -> Option<SourceId> {
        let place = self.in_order.partition_point(|run| run.last() < person);
        self.in_order.get(place).map(|run| run.source)
    }

    /// How many people a source is the first to name.
    pub(in crate::store) fn count_in(&self, source: SourceId) -> usize {
        let runs = self.in_order.iter().filter(|run| run.source == source);
        runs.map(|run| run.people as usize).sum()
    }

    pub(super) fn added(&self) -> Range<PersonId> {
        let first = self.last() + 1;
        first..first + self.added.len() as PersonId
    }

    /// The last of those whom the files give, or 0 if there is nobody.
    pub(super) fn last(&self) -> PersonId {
        self.in_order.last().map_or(0, Run::last)
    }

    pub(super) fn count(&self) -> u32 {
        self.in_order.iter().map(|run| run.people).sum()
    }
}

/// A row of `people`, with what decides its place in the order.
struct Place {
    row: RowId,
    source: SourceId,
    /// The source's position, and then the person's among those that the source names.
    key: (u64, u32),
}

impl Store {
    pub(in crate::store) fn numbering(&self) -> Result<Rc<Numbering>> {
        if let Some(known) = self.numbering.borrow().as_ref() {
            return Ok(Rc::clone(known));
        }
        let sql = "SELECT first_number, first_id, people, source_id FROM person_order
                   WHERE people > 0 ORDER BY first_number";
        let in_order = self.all(sql, [], |row| {
            Ok(Run {
                first: row.get(0)?,
                first_row: row.get(1)?,
                people: row.get(2)?,
                source: row.get(3)?,
            })
        })?;
        let mut by_row = in_order.clone();
        by_row.sort_by_key(|run| run.first_row);
        let sql = "SELECT id FROM added_people ORDER BY id DESC";
        let added = self.all(sql, [], |row| row.get(0))?;
        let numbering = Rc::new(Numbering {
            in_order,
            by_row,
            added,
        });
        Ok(Rc::clone(self.numbering.borrow_mut().insert(numbering)))
    }

    pub(super) fn add_runs(&self, runs: &[Run]) -> Result<()> {
        self.forget_numbering();
        for run in runs.iter().filter(|run| run.people > 0) {
            let values = (run.first, run.first_row, run.people, run.source);
            self.run("INSERT INTO person_order VALUES (?, ?, ?, ?)", values)?;
        }
        Ok(())
    }

    pub(super) fn delete_runs(&self, condition: &str) -> Result<()> {
        self.forget_numbering();
        self.run(&format!("DELETE FROM person_order WHERE {condition}"), [])
    }

    /// The number that the next person to be added will have.
    pub fn next_added(&self) -> Result<PersonId> {
        Ok(self.numbering()?.added().end)
    }

    pub(in crate::store) fn forget_numbering(&self) {
        self.corrections.take();
        self.numbering.take();
        self.joins.take();
    }

    /// Numbers everyone as one fresh import would, and gives each the first source that names them.
    pub(super) fn renumber(&self) -> Result<()> {
        let mut runs: Vec<Run> = Vec::new();
        for (place, person) in self.places()?.into_iter().zip(1..) {
            match runs.last_mut() {
                Some(run) if run.source == place.source && run.last_row() == place.row - 1 => {
                    run.people += 1;
                }
                _ => runs.push(Run {
                    first: person,
                    first_row: place.row,
                    people: 1,
                    source: place.source,
                }),
            }
        }
        self.delete_runs("true")?;
        self.add_runs(&runs)
    }

    /// Of everyone, in import order.
    fn places(&self) -> Result<Vec<Place>> {
        let sql = "SELECT source_id, position FROM source_files";
        let positions = self.all(sql, [], |row| row.try_into())?;
        let positions: HashMap<SourceId, u64> = positions.into_iter().collect();
        let position = |source| positions.get(&source).copied().unwrap_or(u64::MAX);

        let mut places = self.all("SELECT id, source_id FROM people ORDER BY id", [], |row| {
            let source = row.get(1)?;
            Ok(Place {
                row: row.get(0)?,
                source,
                key: (position(source), u32::MAX),
            })
        })?;
        let mut moved = Vec::new();
        let sql = "SELECT person_id, source_id, ordinal FROM mentions";
        self.each_row(sql, [], |row| {
            let (person, source, ordinal): (RowId, SourceId, u32) = row.try_into()?;
            let key = (position(source), ordinal);
            if let Ok(index) = places.binary_search_by_key(&person, |place| place.row)
                && key < places[index].key
            {
                if places[index].source != source {
                    moved.push([source, person]);
                }
                places[index] = Place {
                    row: person,
                    source,
                    key,
                };
            }
            Ok(())
        })?;
        for values in moved {
            self.run("UPDATE people SET source_id = ? WHERE id = ?", values)?;
        }
        places.sort_by_key(|place| place.key);
        Ok(places)
    }
}
