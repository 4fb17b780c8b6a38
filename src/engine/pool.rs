//! Several copies of an engine, each on a thread of its own, which take batches from one queue.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::search::Found;
use super::uci::{Engine, GivesUp, Identity, Settings};
use super::{EngineError, Fault};

/// Positions of one game, which one engine searches in order.
pub struct Batch<Tag> {
    pub settings: Settings,
    /// Each FEN has a tag, which comes back with its result.
    pub positions: Vec<(String, Tag)>,
}

type Report<Tag> = Result<(Tag, Found), Fault>;

/// What every thread has.
struct Shared<Tag> {
    path: PathBuf,
    queue: Mutex<Receiver<Batch<Tag>>>,
    reports: Sender<Report<Tag>>,
    is_closing: AtomicBool,
}

/// Dropping it ends its engines at once.
pub struct Pool<Tag> {
    pub identity: Identity,
    pub size: usize,
    shared: Arc<Shared<Tag>>,
    batches: Option<Sender<Batch<Tag>>>,
    reports: Receiver<Report<Tag>>,
    /// The engine that was started to see whether it works, until it has a thread.
    first: Option<Engine>,
    threads: Vec<JoinHandle<()>>,
}

impl<Tag: Send + 'static> Pool<Tag> {
    /// One engine starts now, and the others as there is work for them: each takes much memory.
    pub fn start(path: &Path, size: usize, gives_up: GivesUp) -> Result<Pool<Tag>, EngineError> {
        let path = path.to_owned();
        let first = match Engine::start(&path, gives_up) {
            Ok(engine) => engine,
            Err(fault) => return Err(EngineError { path, fault }),
        };
        let (batches, queue) = mpsc::channel();
        let (reporter, reports) = mpsc::channel();
        Ok(Pool {
            identity: first.identity.clone(),
            size,
            shared: Arc::new(Shared {
                path,
                queue: Mutex::new(queue),
                reports: reporter,
                is_closing: AtomicBool::new(false),
            }),
            batches: Some(batches),
            reports,
            first: Some(first),
            threads: Vec::new(),
        })
    }

    pub fn submit(&mut self, batch: Batch<Tag>) -> Result<(), EngineError> {
        if self.threads.len() < self.size {
            let (shared, engine) = (Arc::clone(&self.shared), self.first.take());
            let thread = thread::Builder::new().spawn(move || {
                if let Err(fault) = shared.serve(engine) {
                    let _ = shared.reports.send(Err(fault));
                }
            });
            let thread = thread.map_err(|error| self.error(Fault::NotStarted(error)))?;
            self.threads.push(thread);
        }
        if let Some(batches) = &self.batches {
            // The pool itself keeps the other end.
            let _ = batches.send(batch);
        }
        Ok(())
    }

    /// A result of any batch, unless none comes in time.
    pub fn next_result(&self, timeout: Duration) -> Result<Option<(Tag, Found)>, EngineError> {
        let report = self.reports.recv_timeout(timeout).ok();
        report.transpose().map_err(|fault| self.error(fault))
    }

    /// Ends the engines, and gives the results that have not been taken.
    pub fn close(&mut self) -> Vec<(Tag, Found)> {
        self.end_engines();
        self.reports.try_iter().flatten().collect()
    }

    pub fn error(&self, fault: Fault) -> EngineError {
        let path = self.shared.path.clone();
        EngineError { path, fault }
    }
}

impl<Tag> Pool<Tag> {
    fn end_engines(&mut self) {
        self.shared.is_closing.store(true, Ordering::SeqCst);
        (self.batches, self.first) = (None, None);
        for thread in self.threads.drain(..) {
            let _ = thread.join();
        }
    }
}

impl<Tag> Drop for Pool<Tag> {
    fn drop(&mut self) {
        self.end_engines();
    }
}

impl<Tag> Shared<Tag> {
    fn serve(&self, started: Option<Engine>) -> Result<(), Fault> {
        let gives_up = &|| self.is_closing.load(Ordering::SeqCst);
        let mut engine = started.map_or_else(|| Engine::start(&self.path, gives_up), Ok)?;
        while let Some(batch) = self.next_batch() {
            engine.new_game(batch.settings, gives_up)?;
            for (fen, tag) in batch.positions {
                let found = engine.search(&fen, batch.settings.nodes, gives_up)?;
                let _ = self.reports.send(Ok((tag, found)));
            }
        }
        Ok(())
    }

    fn next_batch(&self) -> Option<Batch<Tag>> {
        self.queue.lock().ok()?.recv().ok()
    }
}
