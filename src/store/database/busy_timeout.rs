//! Waiting for other processes, for a limited time in all.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use rusqlite::Connection;

use crate::progress::Progress;
use crate::store::Result;

const PAUSE: Duration = Duration::from_millis(20);
/// A shorter wait is not worth a message.
const NOTICEABLE: Duration = Duration::from_secs(1);
/// How many steps of a statement go by between two looks at whether it should stop.
const STEPS_A_LOOK: i32 = 20_000;

/// The time that one command may spend waiting, however often it has to.
#[derive(Clone)]
pub struct BusyTimeout {
    limit: Duration,
    waited_micros: Arc<AtomicU64>,
    pub(super) progress: Arc<dyn Progress>,
}

impl BusyTimeout {
    pub fn new(limit: Duration, progress: Arc<dyn Progress>) -> BusyTimeout {
        BusyTimeout {
            limit,
            waited_micros: Arc::default(),
            progress,
        }
    }

    /// Waits a moment, or says with `false` that it is time to give up.
    pub(super) fn wait(&self) -> bool {
        if self.gives_up() {
            return false;
        }
        let before = self.waited();
        let started = Instant::now();
        std::thread::sleep(PAUSE);
        let paused = started.elapsed().as_micros() as u64;
        self.waited_micros.fetch_add(paused, Ordering::Relaxed);
        if before < NOTICEABLE && self.waited() >= NOTICEABLE {
            self.progress.waiting();
        }
        true
    }

    /// Has a connection wait for its locks with this timeout.
    pub(super) fn govern(&self, connection: &mut Connection) -> Result<()> {
        let busy_timeout = self.clone();
        connection.busy_handler(Some(move |_| busy_timeout.wait()))?;
        Ok(())
    }

    /// Has a connection's statements stop once the work is cancelled or the time is up. The second is
    /// needed because SQLite goes on, and lets its cache grow, when it can't get the lock to empty it.
    pub(super) fn let_stop(&self, connection: &mut Connection) -> Result<()> {
        let busy_timeout = self.clone();
        connection.progress_handler(STEPS_A_LOOK, Some(move || busy_timeout.gives_up()))?;
        Ok(())
    }

    fn waited(&self) -> Duration {
        Duration::from_micros(self.waited_micros.load(Ordering::Relaxed))
    }

    fn gives_up(&self) -> bool {
        self.waited() >= self.limit || self.progress.is_cancelled()
    }
}
