//! The files that animals come from, and the other columns of those.

use std::rc::Rc;

use crate::family::{KeptColumns, PersonId};
use crate::store::{Result, SourceId, Store, text};

impl Store {
    /// The version of the pedigree reader that first kept the other columns.
    pub const FIRST_READER_OF_COLUMNS: u32 = 3;

    /// Those with one person a row.
    pub fn pedigree_sources(&self) -> Result<Vec<SourceId>> {
        let sql = "SELECT id FROM sources WHERE kind = 'parentesco' AND NOT by_name";
        self.all(sql, [], |row| row.get(0))
    }

    pub fn last_kept_columns(&self, most: usize) -> Result<Vec<KeptColumns>> {
        let sql = "SELECT other_columns FROM person_details WHERE other_columns IS NOT NULL
                   ORDER BY person_id DESC LIMIT ?";
        self.all(sql, [most], |row| Ok(KeptColumns::from_json(text(row, 0)?)))
    }

    /// For each of some people, the path of their first record's file. It is quickest in import order.
    pub fn first_files(&self, people: &[PersonId]) -> Result<Vec<Rc<str>>> {
        let numbering = self.numbering()?;
        let runs = numbering.runs();
        let run_of = |&record: &PersonId| runs.partition_point(|run| run.last() < record);
        let mut paths = Vec::with_capacity(people.len());
        for of_run in people.chunk_by(|one, next| run_of(one) == run_of(next)) {
            let path: Rc<str> = self.record(of_run[0])?.file.into();
            paths.extend(std::iter::repeat_n(path, of_run.len()));
        }
        Ok(paths)
    }

    /// The path of each file that has a record of any of some people, in import order.
    pub fn files_of_people(&self, people: &[PersonId]) -> Result<Vec<Rc<str>>> {
        let joins = self.joins()?;
        let mut records: Vec<_> = people.iter().flat_map(|&id| joins.records(id)).collect();
        records.sort_unstable();
        let mut paths = self.first_files(&records)?;
        paths.dedup();
        Ok(paths)
    }
}
