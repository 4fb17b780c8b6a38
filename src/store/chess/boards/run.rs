//! One sorted run of occurrences, as bytes.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;

use super::sort::each_sorted;
use crate::chess::{Board, IndexEntry, Occurrence};

/// A packed board and a visit.
const RECORD_BYTES: usize = size_of::<Board>() + Occurrence::BYTES;

pub(super) fn sorted_run(entries: &[IndexEntry]) -> io::Result<Vec<u8>> {
    let mut run = Vec::with_capacity(entries.len() * RECORD_BYTES);
    each_sorted(entries, |&IndexEntry { board, visit }| {
        run.extend_from_slice(&board.packed());
        run.extend_from_slice(&visit.bytes());
    })?;
    Ok(run)
}

/// A place in a run.
pub struct Cursor<'a> {
    buffer: Vec<u8>,
    at: usize,
    unread: Option<Unread<'a>>,
}

/// The part of a run that is still in a file.
pub(super) struct Unread<'a> {
    pub file: &'a File,
    pub place: Range<u64>,
    pub bytes_a_read: u64,
}

impl<'a> Cursor<'a> {
    pub fn new(buffer: Vec<u8>, unread: Option<Unread<'a>>) -> Self {
        Cursor {
            buffer,
            at: 0,
            unread,
        }
    }

    #[inline(always)]
    pub fn next(&mut self) -> io::Result<Option<IndexEntry>> {
        if self.buffer.len() - self.at < RECORD_BYTES {
            self.refill()?;
        }
        let Some((board, rest)) = self.buffer[self.at..].split_first_chunk() else {
            return Ok(None);
        };
        self.at += RECORD_BYTES;
        Ok(rest.first_chunk().map(|visit| IndexEntry {
            board: Board::from_packed(board),
            visit: Occurrence::from_bytes(visit),
        }))
    }

    #[cold]
    fn refill(&mut self) -> io::Result<()> {
        let Some(unread) = self.unread.as_mut().filter(|it| !it.place.is_empty()) else {
            return Ok(());
        };
        let length = (unread.place.end - unread.place.start).min(unread.bytes_a_read);
        self.buffer.drain(..std::mem::take(&mut self.at));
        let kept = self.buffer.len();
        self.buffer.resize(kept + length as usize, 0);
        unread.file.seek(SeekFrom::Start(unread.place.start))?;
        unread.file.read_exact(&mut self.buffer[kept..])?;
        unread.place.start += length;
        Ok(())
    }
}
