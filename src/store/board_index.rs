//! Writing sorted occurrences into `boards`: one thread merges and groups them while another inserts.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, mpsc};

use anyhow::{Result, anyhow};
use rusqlite::functions::FunctionFlags;

use super::Store;
use super::board_runs::Runs;
use super::boards::{Key, key};
use super::bulk::row;
use super::open::BOARD_TEXT;
use crate::chess::{Board, Occurrence, Visit};

/// Of one import's visits to a board, so many go on its row. The rest go to `board_visits`.
const INLINE_VISITS: u64 = 64;
const VISITS_A_ROW: usize = 2000;
const ROWS_A_BATCH: usize = 20_000;

#[derive(Default)]
struct Batch {
    /// Each board's key, its count, and where its visits end in `visits`.
    boards: Vec<(Key, u64, usize)>,
    visits: Vec<u8>,
    overflow: Vec<(Key, Vec<u8>)>,
}

/// Turns sorted occurrences into batches.
struct Grouper {
    batch: Batch,
    board: Option<Board>,
    times: u64,
    overflow: Vec<u8>,
    sender: mpsc::SyncSender<Batch>,
}

impl Grouper {
    /// `false` once nobody is listening.
    fn push(&mut self, Occurrence { board, visit }: Occurrence) -> bool {
        if self.board != Some(board) {
            self.close_board();
            if self.batch.boards.len() >= ROWS_A_BATCH
                && self.sender.send(std::mem::take(&mut self.batch)).is_err()
            {
                return false;
            }
            self.board = Some(board);
        }
        self.times += 1;
        if self.times <= INLINE_VISITS {
            self.batch.visits.extend_from_slice(&visit.bytes());
            return true;
        }
        self.overflow.extend_from_slice(&visit.bytes());
        if self.overflow.len() < VISITS_A_ROW * Visit::BYTES {
            return true;
        }
        let overflow = vec![(key(board), std::mem::take(&mut self.overflow))];
        self.sender
            .send(Batch {
                overflow,
                ..Batch::default()
            })
            .is_ok()
    }

    fn close_board(&mut self) {
        let Some(board) = self.board else { return };
        self.batch.boards.push((
            key(board),
            std::mem::take(&mut self.times),
            self.batch.visits.len(),
        ));
        if !self.overflow.is_empty() {
            self.batch
                .overflow
                .push((key(board), std::mem::take(&mut self.overflow)));
        }
    }
}

impl Store {
    /// Returns how many of the boards were new.
    pub(super) fn add_boards(&self, runs: Runs) -> Result<u64> {
        let known = Arc::new(AtomicU64::new(0));
        let counter = Arc::clone(&known);
        // An upsert does not say which rows it updated, so the update counts them itself.
        self.connection.create_scalar_function(
            "join_visits",
            2,
            FunctionFlags::SQLITE_DIRECTONLY,
            move |call| {
                counter.fetch_add(1, Ordering::Relaxed);
                Ok([call.get_raw(0).as_blob()?, call.get_raw(1).as_blob()?].concat())
            },
        )?;
        let without_text = runs.is_large() && self.drop_board_text()?;

        let is_first = self.count("SELECT EXISTS (SELECT 1 FROM boards)", [])? == 0;
        let mut boards = 0;
        std::thread::scope(|scope| -> Result<()> {
            let (sender, batches) = mpsc::sync_channel(4);
            let merger = std::thread::Builder::new().spawn_scoped(scope, move || {
                let mut grouper = Grouper {
                    batch: Batch::default(),
                    board: None,
                    times: 0,
                    overflow: Vec::new(),
                    sender,
                };
                runs.merge(|occurrence| grouper.push(occurrence))?;
                grouper.close_board();
                // If the receiver is gone it has an error of its own to report.
                let _ = grouper.sender.send(grouper.batch);
                Ok(())
            })?;
            let insert = || {
                batches.into_iter().try_for_each(|batch| {
                    boards += batch.boards.len() as u64;
                    self.insert_batch(&batch, is_first)
                })
            };
            if is_first {
                self.with_small_cache(insert)
            } else {
                insert()
            }?;
            merger
                .join()
                .map_err(|_| anyhow!("el hilo que ordena los tableros se detuvo"))?
        })?;

        if without_text {
            self.connection.execute_batch(BOARD_TEXT)?;
        }
        Ok(boards - known.load(Ordering::Relaxed))
    }

    /// An upsert searches twice for each row, which an empty table can be spared.
    fn insert_batch(&self, batch: &Batch, is_first: bool) -> Result<()> {
        let mut start = 0;
        let rows = batch.boards.iter().map(|(key, times, end)| {
            row![
                key.as_slice(),
                *times,
                &batch.visits[std::mem::replace(&mut start, *end)..*end]
            ]
        });
        let upsert = "ON CONFLICT (packed) DO UPDATE
                      SET times = times + excluded.times, visits = join_visits(visits, excluded.visits)";
        let upsert = if is_first { "" } else { upsert };
        self.insert_all(
            &format!("INSERT OR FAIL INTO boards (packed, times, visits) {{rows}} {upsert}"),
            rows,
        )?;
        let rows = batch
            .overflow
            .iter()
            .map(|(key, visits)| row![key.as_slice(), visits.as_slice()]);
        self.insert_all(
            "INSERT OR FAIL INTO board_visits (packed, visits) {rows}",
            rows,
        )
    }

    /// `false` if a user's own index needs the column. The import is then slower, and no less right.
    fn drop_board_text(&self) -> Result<bool> {
        // The legacy mode leaves views alone; they work again once the column is back.
        self.connection
            .pragma_update(None, "legacy_alter_table", true)?;
        let dropped = self
            .connection
            .execute_batch("ALTER TABLE boards DROP COLUMN board");
        self.connection
            .pragma_update(None, "legacy_alter_table", false)?;
        match dropped {
            Err(error) if error.sqlite_error_code() != Some(rusqlite::ErrorCode::Unknown) => {
                Err(error.into())
            }
            dropped => Ok(dropped.is_ok()),
        }
    }
}
