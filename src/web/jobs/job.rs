//! One change, from when it is asked for until its result has been seen.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use axum::http::StatusCode;
use tokio::sync::watch;

use crate::progress::Progress;
use crate::render::site::jobs::{JobStatus, Stage};
use crate::render::site::{Address, Section};
use crate::web::locked;

pub enum Outcome {
    /// A report, a question or a failure, which is shown at the job's address.
    Page(StatusCode, String),
    /// The change is made, and another page says so at its top.
    Done {
        message: String,
        notices: Vec<String>,
        next: Address,
    },
}

pub struct Job {
    pub number: u64,
    pub title: &'static str,
    pub section: Section,
    stage: Mutex<Stage>,
    steps: AtomicU64,
    steps_done: AtomicU64,
    is_cancelled: AtomicBool,
    is_seen: AtomicBool,
    outcome: watch::Sender<Option<Arc<Outcome>>>,
    /// Ctrl-C in the terminal cancels the job too.
    terminal: Arc<dyn Progress>,
}

impl Job {
    pub fn new(
        number: u64,
        title: &'static str,
        section: Section,
        terminal: Arc<dyn Progress>,
    ) -> Job {
        Job {
            number,
            title,
            section,
            stage: Mutex::new(Stage::Queued),
            steps: AtomicU64::new(0),
            steps_done: AtomicU64::new(0),
            is_cancelled: AtomicBool::new(false),
            is_seen: AtomicBool::new(false),
            outcome: watch::Sender::new(None),
            terminal,
        }
    }

    pub fn status(&self) -> JobStatus {
        let stage = match self.outcome() {
            Some(_) => Stage::Ended,
            None if self.is_cancelled() => Stage::Cancelling,
            None => locked(&self.stage).clone(),
        };
        JobStatus {
            number: self.number,
            title: self.title,
            stage,
            steps: self.steps.load(Relaxed),
            steps_done: self.steps_done.load(Relaxed),
        }
    }

    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    pub fn end(&self, outcome: Outcome) {
        self.outcome.send_replace(Some(Arc::new(outcome)));
    }

    pub fn outcome(&self) -> Option<Arc<Outcome>> {
        self.outcome.borrow().clone()
    }

    pub async fn ended(&self) {
        // It fails only once the job itself is gone.
        drop(self.outcome.subscribe().wait_for(Option::is_some).await);
    }

    pub fn mark_seen(&self) {
        self.is_seen.store(true, Relaxed);
    }

    pub fn is_seen(&self) -> bool {
        self.is_seen.load(Relaxed)
    }

    /// A stage with no steps has a bar that only says that it is alive.
    pub fn begin(&self, stage: Stage, steps: u64) {
        *locked(&self.stage) = stage;
        self.steps_done.store(0, Relaxed);
        self.steps.store(steps, Relaxed);
    }
}

impl Progress for Job {
    fn waiting(&self) {
        self.begin(Stage::Waiting, 0);
    }

    fn upgrading(&self) {
        self.begin(Stage::Upgrading, 0);
    }

    fn checking(&self) {
        self.begin(Stage::Checking, 0);
    }

    fn working(&self, steps: u64) {
        self.begin(Stage::Working, steps);
    }

    fn replaying(&self, games: u64) {
        self.begin(Stage::Working, games);
    }

    fn reading(&self, file: &str) {
        *locked(&self.stage) = Stage::Reading(file.to_owned());
    }

    fn advanced(&self, steps: u64) {
        self.steps_done.fetch_add(steps, Relaxed);
    }

    fn indexing(&self) {
        self.begin(Stage::Indexing, 0);
    }

    fn reindexing(&self) {
        self.indexing();
    }

    fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Relaxed) || self.terminal.is_cancelled()
    }
}
