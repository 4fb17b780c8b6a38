//! What the view `person_list` can't work out in SQL: years, and people as their edits leave them.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};

use super::numbering::RowId;
use crate::family::{Birth, Person, PersonId};
use crate::store::bulk::row;
use crate::store::{Result, Store, text};

/// So many people's records are in memory at a time.
const PEOPLE_A_BATCH: usize = 10_000;

impl Store {
    /// A migration or an edit by hand may have outdated them.
    pub(in crate::store) fn refresh_years(&self) -> Result<()> {
        let mut outdated = Vec::new();
        self.each_row(
            "SELECT id, born, died, birth_year, death_year FROM people",
            [],
            |row| {
                let years = [text(row, 1)?, text(row, 2)?].map(Birth::year_of);
                if years != [row.get(3)?, row.get(4)?] {
                    outdated.push((years[0], years[1], row.get::<_, RowId>(0)?));
                }
                Ok(())
            },
        )?;
        let sql = "UPDATE people SET birth_year = ?, death_year = ? WHERE id = ?";
        outdated
            .into_iter()
            .try_for_each(|person| self.run(sql, person))
    }

    /// For when the records themselves may have changed.
    pub(in crate::store) fn forget_edited_people(&self) -> Result<()> {
        self.run("DELETE FROM edited_people", [])
    }

    /// Drops the rows of the people who have some record that a correction is about.
    pub(in crate::store) fn forget_corrected_people(&self) -> Result<()> {
        let sql = "WITH corrected (id) AS (
                     SELECT person_id FROM corrected_facts UNION SELECT id FROM added_people)
                   DELETE FROM edited_people WHERE id IN corrected OR id < 0
                      OR id IN (SELECT into_id FROM joined_people WHERE person_id IN corrected)";
        self.run(sql, [])
    }

    /// Gives a row to each joined, corrected or added person who lacks one.
    pub(in crate::store) fn add_edited_people(&self) -> Result<()> {
        let stored = self.all("SELECT id FROM edited_people", [], |row| row.get(0))?;
        let mut edited = self.corrected_people()?;
        edited.extend(self.joins()?.iter().map(|(_, first)| first));
        self.add_rows_of(edited, &HashSet::from_iter(stored))
    }

    /// It follows [`Store::forget_corrected_people`], where all the other joined people have their rows.
    pub(in crate::store) fn add_corrected_people(&self) -> Result<()> {
        self.add_rows_of(self.corrected_people()?, &HashSet::default())
    }

    fn corrected_people(&self) -> Result<Vec<PersonId>> {
        let (joins, corrections) = (self.joins()?, self.corrections()?);
        let records = corrections.facts.keys().chain(corrections.added.keys());
        Ok(records.map(|&it| joins.person(it)).collect())
    }

    fn add_rows_of(&self, people: Vec<PersonId>, stored: &HashSet<RowId>) -> Result<()> {
        let numbering = self.numbering()?;
        let with_row = |person| Some((person, numbering.row(person)?));
        let with_rows = people.into_iter().filter_map(with_row);
        let lacking = BTreeSet::from_iter(with_rows.filter(|(_, row)| !stored.contains(row)));

        for batch in Vec::from_iter(lacking).chunks(PEOPLE_A_BATCH) {
            let people = self.whole_people(batch.iter().map(|&(person, _)| person))?;
            let rows = batch.iter().zip(&people).map(|(&(_, id), person)| {
                let [born, died] =
                    [&person.born, &person.died].map(|it| Birth::year_of(it).map(i64::from));
                let sex = person.sex.map(|sex| sex.as_str());
                row![
                    id,
                    person.xref.as_str(),
                    person.name.as_str(),
                    sex,
                    born,
                    died,
                    person.born.as_str(),
                    person.died.as_str()
                ]
            });
            self.insert_all("INSERT OR FAIL INTO edited_people {rows}", rows)?;
        }
        Ok(())
    }

    /// As [`Store::people`], with one query for them all.
    fn whole_people(&self, people: impl Iterator<Item = PersonId> + Clone) -> Result<Vec<Person>> {
        let (joins, corrections, numbering) =
            (self.joins()?, self.corrections()?, self.numbering()?);
        let records = people.clone().flat_map(|person| joins.records(person));
        let rows =
            serde_json::to_string(&Vec::from_iter(records.filter_map(|it| numbering.row(it))))?;
        let imported = self.records_where("id IN (SELECT value FROM json_each(?))", [rows])?;
        let mut imported = HashMap::from_iter(imported.into_iter().map(|it| (it.id, it.person)));
        let mut corrected = |record| {
            let added = || corrections.added.get(&record).cloned();
            let mut person = imported.remove(&record).or_else(added).unwrap_or_default();
            corrections.apply(record, &mut person);
            person
        };
        let whole = people.map(|person| {
            let mut whole = corrected(person);
            joins
                .records(person)
                .skip(1)
                .for_each(|later| whole.absorb(corrected(later)));
            whole
        });
        Ok(whole.collect())
    }
}
