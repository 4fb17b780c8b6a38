//! Sorting more occurrences than fit in memory: sorted runs go to a spill file, and are merged once.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::binary_heap::PeekMut;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::{ControlFlow, Range};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use crate::chess::{Board, Occurrence, Visit};
use crate::store::Error;

/// A packed board and a visit.
const RECORD_BYTES: usize = size_of::<Board>() + Visit::BYTES;
/// While a run is sorted, each entry has an occurrence's index in these low bits.
const INDEX_BITS: u32 = 20;
const INDEX_MASK: u64 = (1 << INDEX_BITS) - 1;
/// Of the groups of eleven squares that make a board, from 0.
const LAST_GROUP: usize = 5;
/// The first runs stay in memory, so that a small import needs no file.
const BYTES_IN_MEMORY: usize = 64 << 20;
/// For fewer occurrences, changing the table's columns costs more than it saves.
const FEWEST_IN_BULK: u64 = 5000;
/// Shared among all runs while they are merged.
const MERGE_BUFFER_BYTES: usize = 8 << 20;
const FEWEST_RECORDS_A_READ: usize = 100;

pub(super) struct Runs {
    folder: Option<PathBuf>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    in_memory: Vec<Vec<u8>>,
    file: Option<File>,
    occurrences: u64,
    /// Where each of the other runs is in the file.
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
        if occurrences.is_empty() {
            return Ok(());
        }
        let run = sorted_records(occurrences)?;
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        state.occurrences += occurrences.len() as u64;
        if state.in_memory.iter().map(Vec::len).sum::<usize>() + run.len() <= BYTES_IN_MEMORY {
            state.in_memory.push(run);
            return Ok(());
        }
        let file = match &mut state.file {
            Some(file) => file,
            none => none.insert(self.spill_file()?),
        };
        file.write_all(&run)?;
        let start = state.spilled.last().map_or(0, |previous| previous.end);
        state.spilled.push(start..start + run.len() as u64);
        Ok(())
    }

    /// It has no name, so nothing is left of it after a kill.
    fn spill_file(&self) -> io::Result<File> {
        match &self.folder {
            // A question may be asked of a database in a folder that can't be written.
            Some(folder) => tempfile::tempfile_in(folder).or_else(|_| tempfile::tempfile()),
            None => tempfile::tempfile(),
        }
    }

    pub fn is_large(&self) -> bool {
        self.state
            .lock()
            .is_ok_and(|state| state.occurrences >= FEWEST_IN_BULK)
    }

    /// Visits each distinct board with its count, bytewise.
    pub fn each_board<E: From<Error>>(
        self,
        mut visit: impl FnMut((Board, u64)) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut current: Option<(Board, u64)> = None;
        let mut outcome = Ok(());
        let merged = self.merge(|Occurrence { board, .. }| {
            if let Some(ended) = current.take_if(|(known, _)| *known != board) {
                outcome = visit(ended);
            }
            current.get_or_insert((board, 0)).1 += 1;
            match outcome {
                Ok(()) => ControlFlow::Continue(()),
                Err(_) => ControlFlow::Break(()),
            }
        });
        merged.map_err(Error::from)?;
        outcome?;
        current.map_or(Ok(()), visit)
    }

    /// Visits all occurrences in order, until `visit` breaks.
    pub fn merge(self, mut visit: impl FnMut(Occurrence) -> ControlFlow<()>) -> io::Result<()> {
        let state = self
            .state
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner);
        let mut file = state.file;
        let buffer_bytes = MERGE_BUFFER_BYTES / (state.spilled.len() + 1);
        let bytes_a_read = (buffer_bytes / RECORD_BYTES).max(FEWEST_RECORDS_A_READ) * RECORD_BYTES;
        let held = state.in_memory.into_iter();
        let mut cursors: Vec<Cursor> = held.map(|run| Cursor::new(run, 0..0)).collect();
        for run in state.spilled {
            cursors.push(Cursor::new(Vec::new(), run));
        }

        // The next occurrence of each run, least first.
        let mut heads = BinaryHeap::new();
        for (run, cursor) in cursors.iter_mut().enumerate() {
            if let Some(first) = cursor.next(file.as_mut(), bytes_a_read)? {
                heads.push(Reverse((first, run)));
            }
        }
        while let Some(mut head) = heads.peek_mut() {
            let Reverse((occurrence, run)) = *head;
            if visit(occurrence).is_break() {
                break;
            }
            match cursors[run].next(file.as_mut(), bytes_a_read)? {
                Some(next) => *head = Reverse((next, run)),
                None => drop(PeekMut::pop(head)),
            }
        }
        Ok(())
    }
}

fn sorted_records(occurrences: &[Occurrence]) -> io::Result<Vec<u8>> {
    if occurrences.len() as u64 > INDEX_MASK {
        return Err(io::ErrorKind::InvalidData.into());
    }
    let mut records = Vec::with_capacity(occurrences.len() * RECORD_BYTES);
    let mut rough_order: Vec<u64> = (0..occurrences.len() as u64).collect();
    sort_by_group(&mut rough_order, occurrences, 0);
    let mut alike = Vec::new();
    let mut order = Vec::new();
    for tied in rough_order.chunk_by(are_tied) {
        // Copied together, the rest of their sorting stays in the processor's nearest cache.
        alike.clear();
        alike.extend(tied.iter().map(|&entry| occurrences[index_of(entry)]));
        order.clear();
        order.extend(0..alike.len() as u64);
        sort_by_board(&mut order, &alike, 1);
        for &entry in &order {
            let Occurrence { board, visit } = &alike[index_of(entry)];
            records.extend_from_slice(&board.packed());
            records.extend_from_slice(&visit.bytes());
        }
    }
    Ok(records)
}

/// Sorts indexes by eleven squares at a time, and goes on only where those tie.
fn sort_by_board(order: &mut [u64], occurrences: &[Occurrence], group: usize) {
    sort_by_group(order, occurrences, group);
    for tied in order.chunk_by_mut(are_tied) {
        if tied.len() > 1 && group < LAST_GROUP {
            sort_by_board(tied, occurrences, group + 1);
        }
    }
}

/// The squares go in each entry's high bits, since plain integers sort quickest.
fn sort_by_group(order: &mut [u64], occurrences: &[Occurrence], group: usize) {
    for entry in order.iter_mut() {
        let squares = occurrences[index_of(*entry)].board.eleven_squares(group);
        *entry = squares << INDEX_BITS | *entry & INDEX_MASK;
    }
    order.sort_unstable();
}

fn index_of(entry: u64) -> usize {
    (entry & INDEX_MASK) as usize
}

fn are_tied(a: &u64, b: &u64) -> bool {
    a >> INDEX_BITS == b >> INDEX_BITS
}

/// A place in a run.
struct Cursor {
    buffer: Vec<u8>,
    at: usize,
    /// What is still in the spill file.
    unread: Range<u64>,
}

impl Cursor {
    fn new(buffer: Vec<u8>, unread: Range<u64>) -> Cursor {
        Cursor {
            buffer,
            at: 0,
            unread,
        }
    }

    fn next(
        &mut self,
        file: Option<&mut File>,
        bytes_a_read: usize,
    ) -> io::Result<Option<Occurrence>> {
        if self.at == self.buffer.len()
            && let Some(file) = file
        {
            self.refill(file, bytes_a_read)?;
        }
        let Some((board, rest)) = self.buffer[self.at..].split_first_chunk() else {
            return Ok(None);
        };
        self.at += RECORD_BYTES;
        Ok(rest.first_chunk().map(|visit| Occurrence {
            board: Board::from_packed(board),
            visit: Visit::from_bytes(visit),
        }))
    }

    fn refill(&mut self, file: &mut File, most_bytes: usize) -> io::Result<()> {
        let length = (self.unread.end - self.unread.start).min(most_bytes as u64);
        self.buffer.resize(length as usize, 0);
        file.seek(SeekFrom::Start(self.unread.start))?;
        file.read_exact(&mut self.buffer)?;
        self.at = 0;
        self.unread.start += length;
        Ok(())
    }
}
