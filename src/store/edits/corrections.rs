//! The tables that follow from the corrections, and the people whom the user has added.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use crate::edit::{DescriptionId, EditId};
use crate::family::{
    CorrectedCouple, Corrections, CoupleStatus, Edge, Joins, Obstacle, Person, Wedding,
};
use crate::store::family::RowId;
use crate::store::{Result, SourceId, Store, parsed, text};

/// The source of the added people, which no file gives.
pub const ADDED_SOURCE: SourceId = 0;
/// What stands for their file.
pub const ADDED_FILE: &str = "añadidas";

/// A row of `corrected_links`.
pub(super) type LinkRow = (RowId, RowId, bool, bool);

impl Store {
    pub fn corrections(&self) -> Result<Rc<Corrections>> {
        if let Some(known) = self.corrections.borrow().as_ref() {
            return Ok(Rc::clone(known));
        }
        let numbering = self.numbering()?;
        let mut corrections = Corrections::default();
        let sql = "SELECT person_id, json_quote(fact), value FROM corrected_facts";
        self.each_row(sql, [], |row| {
            if let Some(record) = numbering.person(row.get(0)?) {
                let fact = parsed(row, 1, |json| serde_json::from_str(json).ok())?;
                let facts = corrections.facts.entry(record).or_default();
                facts.insert(fact, text(row, 2)?.into());
            }
            Ok(())
        })?;
        let sql = "SELECT first_id, second_id, is_added, is_parted, date, place, status
                   FROM corrected_couples";
        self.each_row(sql, [], |row| {
            if let Some([a, b]) = numbering.pair(row)? {
                let couple = corrected_couple(row)?;
                corrections.couples.insert([a.min(b), a.max(b)], couple);
            }
            Ok(())
        })?;
        let sql = "SELECT person_id, xref, name FROM descriptions WHERE person_id < 0";
        self.each_row(sql, [], |row| {
            let person = Person {
                xref: text(row, 1)?.into(),
                ..Person::named(text(row, 2)?)
            };
            let record = numbering.person(row.get(0)?);
            corrections.added.extend(record.map(|it| (it, person)));
            Ok(())
        })?;
        let corrections = Rc::new(corrections.indexed());
        self.corrections.replace(Some(Rc::clone(&corrections)));
        Ok(corrections)
    }

    /// Makes the description that an added person is, with an id that nobody has.
    pub fn describe_added(&self, name: &str) -> Result<DescriptionId> {
        let sql = "SELECT max(CAST(substr(xref, 2) AS INTEGER)) FROM added_people";
        let mut number = self.count(sql, [])? + 1;
        while !self.records_called(&format!("A{number}"))?.is_empty() {
            number += 1;
        }
        let id = self.count("SELECT max(id) FROM descriptions", [])? as DescriptionId + 1;
        let sql = "INSERT INTO descriptions (id, path, xref, name, born, is_unique, person_id)
                   VALUES (?1, ?2, 'A' || ?3, ?4, '', 1, -?1)";
        self.run(sql, (id, ADDED_FILE, number, name))?;
        self.forget_numbering();
        Ok(id)
    }

    /// What keeps each correction, or a part of it, from being in force.
    pub fn obstacles(&self) -> Result<BTreeMap<EditId, Obstacle>> {
        let sql = "SELECT edit_id, obstacle FROM suspended_corrections";
        let obstacles = self.all(sql, [], |row| {
            let obstacle = parsed(row, 1, |json| serde_json::from_str(json).ok())?;
            Ok((row.get(0)?, obstacle))
        })?;
        Ok(obstacles.into_iter().collect())
    }

    pub(super) fn corrected_link_rows(&self) -> Result<BTreeSet<LinkRow>> {
        let sql = "SELECT parent_id, child_id, is_added, selfed FROM corrected_links";
        Ok(BTreeSet::from_iter(
            self.all(sql, [], |row| row.try_into())?,
        ))
    }

    pub(super) fn load_corrected_links(&self, joins: &mut Joins) -> Result<()> {
        let numbering = self.numbering()?;
        for (parent, child, is_added, selfed) in self.corrected_link_rows()? {
            match numbering.person(parent).zip(numbering.person(child)) {
                Some((parent, child)) if is_added => joins.add_link(Edge {
                    parent,
                    child,
                    adoptive: false,
                    selfed,
                }),
                Some(link) => joins.supersede(link.into()),
                None => {}
            }
        }
        Ok(())
    }

    pub(super) fn clear_corrections(&self) -> Result<()> {
        self.corrections.take();
        let sql = "DELETE FROM corrected_facts; DELETE FROM corrected_couples;
                   DELETE FROM corrected_links; DELETE FROM suspended_corrections";
        Ok(self.connection.execute_batch(sql)?)
    }

    /// It follows [`Store::clear_corrections`].
    pub(super) fn save_corrections(
        &self,
        corrections: &Corrections,
        links: &BTreeSet<LinkRow>,
        obstacles: &BTreeMap<EditId, Obstacle>,
    ) -> Result<()> {
        let numbering = self.numbering()?;
        for (&record, facts) in &corrections.facts {
            let sql = "INSERT INTO corrected_facts SELECT ?, key, value FROM json_each(?)";
            self.run(sql, (numbering.row(record), serde_json::to_string(facts)?))?;
        }
        for (records, couple) in &corrections.couples {
            let [first, second] = records.map(|record| numbering.row(record));
            let values = (
                first,
                second,
                couple.is_added,
                couple.is_parted,
                couple.wedding.date.as_deref(),
                couple.wedding.place.as_deref(),
                couple.wedding.status.map(CoupleStatus::as_str),
            );
            let sql = "INSERT INTO corrected_couples VALUES (?, ?, ?, ?, ?, ?, ?)";
            self.run(sql, values)?;
        }
        for &link in links {
            self.run("INSERT INTO corrected_links VALUES (?, ?, ?, ?)", link)?;
        }
        for (edit, obstacle) in obstacles {
            let values = (edit, serde_json::to_string(obstacle)?);
            self.run("INSERT INTO suspended_corrections VALUES (?, ?)", values)?;
        }
        self.corrections.take();
        Ok(())
    }
}

fn corrected_couple(row: &rusqlite::Row) -> rusqlite::Result<CorrectedCouple> {
    let given = |column| -> rusqlite::Result<_> {
        Ok(row.get_ref(column)?.as_str_or_null()?.map(Into::into))
    };
    let status = text(row, 6)?;
    let mut statuses = CoupleStatus::ALL.into_iter();
    Ok(CorrectedCouple {
        is_added: row.get(2)?,
        is_parted: row.get(3)?,
        wedding: Wedding {
            date: given(4)?,
            place: given(5)?,
            status: statuses.find(|it| it.as_str() == status),
        },
    })
}
