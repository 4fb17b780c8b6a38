//! Sorting more occurrences than fit in memory: sorted runs go to a spill file, and are merged once.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::binary_heap::PeekMut;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use crate::chess::{Board, Occurrence, Visit};

const RECORD: usize = 32 + Visit::BYTES;
const INDEX_BITS: u32 = 20;
const INDEX_MASK: u64 = (1 << INDEX_BITS) - 1;
/// Shared among all runs while they are merged.
const MERGE_BUFFERS: usize = 8 << 20;

pub(super) struct Runs {
    folder: Option<PathBuf>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// The first run stays here, so a small import needs no file.
    in_memory: Vec<u8>,
    file: Option<File>,
    spilled: Vec<Range<u64>>,
}

impl Runs {
    /// Spills go beside the database: the temporary folder is often memory.
    pub fn new(database: Option<&Path>) -> Runs {
        Runs {
            folder: database.and_then(Path::parent).map(Path::to_owned),
            state: Mutex::default(),
        }
    }

    /// The occurrences must be in the order of their games.
    pub fn add(&self, occurrences: &[Occurrence]) -> io::Result<()> {
        if occurrences.len() as u64 > INDEX_MASK {
            return Err(io::ErrorKind::InvalidData.into());
        }
        let mut order: Vec<u64> = (0..occurrences.len() as u64).collect();
        sort_by_board(&mut order, occurrences, 0);
        let mut bytes = Vec::with_capacity(occurrences.len() * RECORD);
        for Occurrence { board, visit } in order
            .iter()
            .map(|entry| &occurrences[(entry & INDEX_MASK) as usize])
        {
            bytes.extend_from_slice(&board.packed());
            bytes.extend_from_slice(&visit.bytes());
        }
        let state = &mut *self.state.lock().unwrap_or_else(PoisonError::into_inner);
        if state.in_memory.is_empty() {
            state.in_memory = bytes;
            return Ok(());
        }
        // The file has no name, so nothing is left of it after a kill.
        let create = || {
            self.folder
                .as_ref()
                .map_or_else(tempfile::tempfile, tempfile::tempfile_in)
        };
        let file = state.file.take().map_or_else(create, Ok)?;
        state.file.insert(file).write_all(&bytes)?;
        let start = state.spilled.last().map_or(0, |run| run.end);
        state.spilled.push(start..start + bytes.len() as u64);
        Ok(())
    }

    /// Whether there is more than one run.
    pub fn is_large(&self) -> bool {
        self.state.lock().is_ok_and(|state| state.file.is_some())
    }

    /// Visits all occurrences in order, until `visit` returns `false`.
    pub fn merge(self, mut visit: impl FnMut(Occurrence) -> bool) -> io::Result<()> {
        let State {
            in_memory,
            mut file,
            spilled,
        } = self
            .state
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner);
        let refill = (MERGE_BUFFERS / (spilled.len() + 1) / RECORD).max(100) * RECORD;
        let mut cursors = vec![Cursor {
            buffer: in_memory,
            at: 0,
            unread: 0..0,
        }];
        cursors.extend(spilled.into_iter().map(|unread| Cursor {
            buffer: Vec::new(),
            at: 0,
            unread,
        }));

        let mut heads = BinaryHeap::new();
        for (run, cursor) in cursors.iter_mut().enumerate() {
            heads.extend(
                cursor
                    .next(file.as_mut(), refill)?
                    .map(|first| Reverse((first, run))),
            );
        }
        while let Some(mut head) = heads.peek_mut() {
            let Reverse((occurrence, run)) = *head;
            if !visit(occurrence) {
                break;
            }
            match cursors[run].next(file.as_mut(), refill)? {
                Some(next) => *head = Reverse((next, run)),
                None => drop(PeekMut::pop(head)),
            }
        }
        Ok(())
    }
}

/// Sorts indexes by eleven squares at a time, kept in their high bits, and goes on only where those tie.
/// Sorting plain integers takes less than half the time of comparing whole boards.
fn sort_by_board(order: &mut [u64], occurrences: &[Occurrence], group: usize) {
    for entry in order.iter_mut() {
        let index = *entry & INDEX_MASK;
        *entry = occurrences[index as usize].board.eleven_squares(group) << INDEX_BITS | index;
    }
    order.sort_unstable();
    for tied in order.chunk_by_mut(|a, b| a >> INDEX_BITS == b >> INDEX_BITS) {
        if tied.len() > 1 && group < 5 {
            sort_by_board(tied, occurrences, group + 1);
        }
    }
}

struct Cursor {
    buffer: Vec<u8>,
    at: usize,
    unread: Range<u64>,
}

impl Cursor {
    fn next(&mut self, file: Option<&mut File>, refill: usize) -> io::Result<Option<Occurrence>> {
        if self.at == self.buffer.len()
            && let Some(file) = file
        {
            let length = (self.unread.end - self.unread.start).min(refill as u64);
            self.buffer.resize(length as usize, 0);
            file.seek(SeekFrom::Start(self.unread.start))?;
            file.read_exact(&mut self.buffer)?;
            (self.at, self.unread.start) = (0, self.unread.start + length);
        }
        let Some((board, rest)) = self.buffer[self.at..].split_first_chunk() else {
            return Ok(None);
        };
        self.at += RECORD;
        Ok(rest.first_chunk().map(|visit| Occurrence {
            board: Board::from_packed(board),
            visit: Visit::from_bytes(visit),
        }))
    }
}
