//! Leaving nothing of deleted rows in the file, without writing it all again.
//!
//! With `secure_delete`, SQLite zeroes what it deletes. But when it rearranges a page it leaves copies of
//! live rows in the page's unused middle, and a change that is rolled back leaves its rows in free pages.
//! Those bytes mean nothing to SQLite, so zeroing them needs no journal.
//! The layouts are those of <https://sqlite.org/fileformat.html>.

use std::ops::Range;

use super::sqlite_file::{FileHandle, number_at};
use crate::source::Kind;
use crate::store::{Error, Result, SourceId, Store};

/// The first pages of the tables that have users' text, and of their indexes. The two parameters say
/// whether to go through the large tables of games, and those of people.
const ROOTS: &str = "
    SELECT rootpage FROM sqlite_schema
    WHERE CASE WHEN rootpage > 0 AND tbl_name <> 'parent_links'
                AND (?1 OR tbl_name NOT IN ('games', 'game_shelves'))
                AND (?2 OR tbl_name NOT IN ('people', 'person_keys', 'person_details', 'marriages'))
          THEN EXISTS (SELECT 1 FROM pragma_table_info(tbl_name) WHERE type = 'TEXT') END";

/// Where the database's header names the first page of the list of free ones.
const FIRST_TRUNK: u64 = 32;

/// That of an interior page.
const LONGEST_HEADER: usize = 12;

// The first byte of a page of a table or an index.
const INTERIOR_PAGES: [u8; 2] = [2, 5];
const LEAF_PAGES: [u8; 2] = [10, 13];

impl Store {
    /// It follows [`Store::commit`]. Games and people, which may be most of the file, are gone through
    /// only if one of `sources_before` had some and is gone.
    pub fn wipe(&self, sources_before: &[(SourceId, Kind)]) -> Result<()> {
        let is_unwiped = self.exists("SELECT 1 FROM settings WHERE name = 'unwiped'", [])?;
        if is_unwiped || self.has_write_ahead_log()? {
            let sql = "VACUUM; DELETE FROM settings WHERE name = 'unwiped';
                       PRAGMA wal_checkpoint(TRUNCATE)";
            return Ok(self.connection.execute_batch(sql)?);
        }
        // Without room to pack the file, its free pages are zeroed.
        if self.shrink().unwrap_or(false) {
            return Ok(());
        }
        self.connection.execute_batch("BEGIN IMMEDIATE")?;
        let wiped = self.zero_unused_bytes(sources_before);
        self.roll_back();
        wiped
    }

    fn zero_unused_bytes(&self, sources_before: &[(SourceId, Kind)]) -> Result<()> {
        let mut gone = sources_before.to_vec();
        let sources = self.sources_in_order()?;
        gone.retain(|source| !sources.contains(source));
        let has_lost_games = gone.iter().any(|(_, kind)| kind.has_games());
        let has_lost_people = gone
            .iter()
            .any(|(_, kind)| matches!(kind, Kind::Links | Kind::Gedcom));
        let page_bytes = self.count("PRAGMA page_size", [])? as usize;
        let page_count = self.count("PRAGMA page_count", [])? as usize;
        let mut pages = Pages {
            file: FileHandle::of_database(&self.connection)?,
            page: vec![0; page_bytes],
            zeros: vec![0; page_bytes],
            is_seen: vec![false; page_count + 1],
            unused: Vec::new(),
        };
        pages
            .survey_trees(self.all(ROOTS, [has_lost_games, has_lost_people], |row| row.get(0))?)?;
        pages.survey_free_list()?;
        pages.zero_unused()
    }
}

/// Nothing is written until all has been read, so a damaged file is left as it is.
struct Pages<'a> {
    file: FileHandle<'a>,
    /// What has been read of the page at hand.
    page: Vec<u8>,
    zeros: Vec<u8>,
    is_seen: Vec<bool>,
    /// The offset and the length of each unused stretch that is not all zeros.
    unused: Vec<(u64, usize)>,
}

impl Pages<'_> {
    fn survey_trees(&mut self, mut pending: Vec<u32>) -> Result<()> {
        while let Some(number) = pending.pop() {
            let offset = self.visit(number)?;
            self.read(offset, 0..LONGEST_HEADER)?;
            let is_interior = INTERIOR_PAGES.contains(&self.page[0]);
            if !is_interior && !LEAF_PAGES.contains(&self.page[0]) {
                return Err(Error::Corrupt);
            }
            let first_pointer = if is_interior { LONGEST_HEADER } else { 8 };
            let pointers = first_pointer..first_pointer + 2 * self.short_at(3)?;
            // Zero stands for the end of the largest page.
            let first_cell = Some(self.short_at(5)?).filter(|&start| start > 0);
            self.note_unused(offset, pointers.end..first_cell.unwrap_or(1 << 16))?;
            if is_interior {
                self.read(offset, 0..self.page.len())?;
                pending.push(self.long_at(8)?);
                for pointer in pointers.step_by(2).rev() {
                    pending.push(self.long_at(self.short_at(pointer)?)?);
                }
            }
        }
        Ok(())
    }

    /// A trunk has the number of the next one, a count, and the numbers of so many free pages.
    fn survey_free_list(&mut self) -> Result<()> {
        let mut trunk = u32::from_be_bytes(self.file.bytes_at(FIRST_TRUNK)?);
        while trunk != 0 {
            let offset = self.visit(trunk)?;
            self.read(offset, 0..self.page.len())?;
            let end = 8 + 4 * self.long_at(4)? as usize;
            self.note_unused(offset, end..self.page.len())?;
            let leaves = (8..end).step_by(4).map(|place| self.long_at(place));
            let leaves: Vec<u32> = leaves.collect::<Result<_>>()?;
            trunk = self.long_at(0)?;
            for leaf in leaves {
                let offset = self.visit(leaf)?;
                self.note_unused(offset, 0..self.page.len())?;
            }
        }
        Ok(())
    }

    /// It does not wait for the disk, since the database is sound with these bytes or without them.
    fn zero_unused(&self) -> Result<()> {
        for &(offset, bytes) in &self.unused {
            self.file.write(offset, &self.zeros[..bytes])?;
        }
        Ok(())
    }

    /// Returns the page's offset in the file. No page has two uses, and the first is the schema's.
    fn visit(&mut self, number: u32) -> Result<u64> {
        match self.is_seen.get_mut(number as usize) {
            Some(is_seen) if number > 1 && !*is_seen => *is_seen = true,
            _ => return Err(Error::Corrupt),
        }
        Ok(u64::from(number - 1) * self.page.len() as u64)
    }

    /// Most pages need only their header and their unused middle read, which is several times quicker.
    fn read(&mut self, page_offset: u64, stretch: Range<usize>) -> Result<()> {
        let offset = page_offset + stretch.start as u64;
        let bytes = self.page.get_mut(stretch).ok_or(Error::Corrupt)?;
        self.file.read(offset, bytes)
    }

    fn note_unused(&mut self, page_offset: u64, stretch: Range<usize>) -> Result<()> {
        let offset = page_offset + stretch.start as u64;
        self.read(page_offset, stretch.clone())?;
        let bytes = self.bytes(stretch)?;
        if *bytes != self.zeros[..bytes.len()] {
            self.unused.push((offset, bytes.len()));
        }
        Ok(())
    }

    fn bytes(&self, stretch: Range<usize>) -> Result<&[u8]> {
        self.page.get(stretch).ok_or(Error::Corrupt)
    }

    fn short_at(&self, place: usize) -> Result<usize> {
        let bytes = self.bytes(place..place + 2)?;
        Ok(u16::from_be_bytes([bytes[0], bytes[1]]).into())
    }

    fn long_at(&self, place: usize) -> Result<u32> {
        Ok(number_at(self.bytes(place..place + 4)?, 0))
    }
}
