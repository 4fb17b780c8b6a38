//! Which descriptions a change of files can have outdated. The others are not even read.

use super::following::Files;
use crate::store::family::RowId;
use crate::store::{Result, SourceId, Store};

/// A tree so many times smaller than another is no new version of it.
const MOST_SHRINKAGE: usize = 20;

/// The ranges of row ids whose descriptions stand as they are, ascending.
pub(super) struct Settled(Vec<[RowId; 2]>);

impl Settled {
    pub fn includes(&self, row: RowId) -> bool {
        let place = self.0.partition_point(|&[_, last]| last < row);
        self.0.get(place).is_some_and(|&[first, _]| first <= row)
    }

    /// The ranges of all the other row ids.
    pub fn gaps(&self) -> impl Iterator<Item = [RowId; 2]> {
        let firsts = std::iter::once(RowId::MIN).chain(self.0.iter().map(|range| range[1] + 1));
        let lasts = self.0.iter().map(|range| range[0] - 1).chain([RowId::MAX]);
        let gaps = firsts.zip(lasts).filter(|(first, last)| first <= last);
        gaps.map(Into::into)
    }
}

impl Store {
    pub(super) fn settled_rows(&self, files: Files) -> Result<Settled> {
        let mut settled = Vec::new();
        for (rows, source) in self.numbering()?.row_ranges() {
            if self.is_settled(rows, source, files)? {
                settled.push(rows);
            }
        }
        Ok(Settled(settled))
    }

    /// The descriptions of one source's records all have one path and one hash, so any tells for the rest.
    fn is_settled(&self, rows: [RowId; 2], source: SourceId, files: Files) -> Result<bool> {
        let sql = "SELECT path, hash IS NULL,
                          path IS (SELECT path FROM files WHERE source_id = ?3 ORDER BY position)
                          AND hash IS (SELECT hash FROM sources WHERE id = ?3 AND NOT by_name)
                   FROM descriptions WHERE person_id BETWEEN ?1 AND ?2";
        let sample = self.first(sql, [rows[0], rows[1], source], |row| row.try_into())?;
        let Some((path, goes_by_name, has_same_file)): Option<(String, bool, bool)> = sample else {
            return Ok(true);
        };
        let Files::Changed {
            arrived,
            vanished,
            by_name,
        } = files
        else {
            return Ok(has_same_file && matches!(files, Files::Same));
        };
        let numbering = self.numbering()?;
        let may_replace_it =
            |&new: &SourceId| numbering.count_in(new) * MOST_SHRINKAGE > numbering.count_in(source);
        let may_have_moved = vanished.contains(&path) && arrived.iter().any(may_replace_it);
        let has_changed = arrived.contains(&source) || (goes_by_name && by_name);
        Ok(has_same_file && !has_changed && !may_have_moved)
    }
}
