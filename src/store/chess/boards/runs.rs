//! Sorting more occurrences than fit in memory: sorted runs go to a spill file, and are merged once.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::binary_heap::PeekMut;
use std::fs::File;
use std::io::{self, Write};
use std::ops::{ControlFlow, Range};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::run::{Cursor, Unread, sorted_run};
use crate::chess::{Board, IndexEntry};
use crate::store::Error;

/// The first runs stay in memory, so that a small import needs no file.
const BYTES_IN_MEMORY: usize = 64 << 20;
/// For fewer occurrences, changing the table's columns costs more than it saves.
const FEWEST_IN_BULK: u64 = 5000;
/// Shared among all runs while they are merged.
const MERGE_BUFFER_BYTES: u64 = 8 << 20;
const FEWEST_BYTES_A_READ: u64 = 4 << 10;

pub struct Runs {
    folder: Option<PathBuf>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    in_memory: Vec<Vec<u8>>,
    file: Option<File>,
    entries: u64,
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

    /// The occurrences must be in the order of their games, and no other run may have a game among those.
    pub fn add(&self, entries: &[IndexEntry]) -> io::Result<()> {
        if entries.is_empty() {
            return Ok(());
        }
        let run = sorted_run(entries)?;
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        state.entries += entries.len() as u64;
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

    pub fn entries(&self) -> u64 {
        self.state.lock().map_or(0, |state| state.entries)
    }

    pub fn is_large(&self) -> bool {
        self.entries() >= FEWEST_IN_BULK
    }

    /// Visits each distinct board with its count, bytewise.
    pub fn each_board<E: From<Error>>(
        self,
        mut visit: impl FnMut((Board, u64)) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut current: Option<(Board, u64)> = None;
        let mut outcome = Ok(());
        let merged = self.merge(|IndexEntry { board, .. }| {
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
    pub fn merge(self, mut visit: impl FnMut(IndexEntry) -> ControlFlow<()>) -> io::Result<()> {
        let state = self
            .state
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner);
        let held = state.in_memory.into_iter();
        let mut cursors: Vec<Cursor> = held.map(|run| Cursor::new(run, None)).collect();
        let share = MERGE_BUFFER_BYTES / (state.spilled.len() as u64 + 1);
        for place in state.spilled {
            let unread = state.file.as_ref().map(|file| Unread {
                file,
                place,
                bytes_a_read: share.max(FEWEST_BYTES_A_READ),
            });
            cursors.push(Cursor::new(Vec::new(), unread));
        }

        // The next occurrence of each run, least first.
        let mut heads = BinaryHeap::new();
        for (run, cursor) in cursors.iter_mut().enumerate() {
            if let Some(first) = cursor.next()? {
                heads.push(Reverse((first, run)));
            }
        }
        while let Some(mut head) = heads.peek_mut() {
            let Reverse((least, run)) = *head;
            let mut next = Some(least);
            // No other run's visits to the board can come between this one's.
            while let Some(entry) = next.filter(|next| next.board == least.board) {
                if visit(entry).is_break() {
                    return Ok(());
                }
                next = cursors[run].next()?;
            }
            match next {
                Some(next) => *head = Reverse((next, run)),
                None => drop(PeekMut::pop(head)),
            }
        }
        Ok(())
    }
}
