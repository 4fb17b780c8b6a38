//! Where the data is, and the snapshot of it that a question reads.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use crate::answers::{Answer, Error, Notice, Result};
use crate::import::database_files;
use crate::progress::{Progress, Unwatched};
use crate::store::{Access, BusyTimeout, Store};

/// How long one question waits for other processes, in all.
const USUAL_BUSY_TIMEOUT: Duration = Duration::from_secs(30);

/// It holds no lock between questions.
#[derive(Clone)]
pub struct Database {
    place: Place,
    busy_timeout: Duration,
    pub progress: Arc<dyn Progress>,
    pinned: Option<Rc<OnceCell<Rc<Store>>>>,
}

#[derive(Clone)]
enum Place {
    File(PathBuf),
    Memory(Rc<Store>),
}

/// The store inside one transaction, and the notices that the work on it has gathered so far.
pub struct Snapshot {
    pub store: Rc<Store>,
    notices: Vec<Notice>,
}

impl Snapshot {
    fn of(store: Rc<Store>) -> Snapshot {
        Snapshot {
            store,
            notices: Vec::new(),
        }
    }

    pub fn note(&mut self, notice: Notice) {
        self.notices.push(notice);
    }

    pub fn answer<T>(self, value: T) -> Answer<T> {
        Answer {
            value,
            notices: self.notices,
        }
    }
}

impl Database {
    /// Nothing is opened until a question needs it.
    pub fn at(path: PathBuf, progress: Arc<dyn Progress>) -> Database {
        database_files::reserve(&path);
        Database {
            place: Place::File(path),
            busy_timeout: USUAL_BUSY_TIMEOUT,
            progress,
            pinned: None,
        }
    }

    /// A store in memory, which is only read from now on.
    pub fn in_memory(store: Store) -> Database {
        Database {
            place: Place::Memory(Rc::new(store)),
            busy_timeout: USUAL_BUSY_TIMEOUT,
            progress: Arc::new(Unwatched),
            pinned: None,
        }
    }

    /// The same database, whose questions all see it as the first of them did. From that question
    /// on, it holds a lock for reading until it and its clones are dropped.
    pub fn pinned(&self) -> Database {
        Database {
            pinned: Some(self.pinned.clone().unwrap_or_default()),
            ..self.clone()
        }
    }

    pub fn path(&self) -> Option<&Path> {
        match &self.place {
            Place::File(path) => Some(path),
            Place::Memory(_) => None,
        }
    }

    pub fn with_busy_timeout(&self, busy_timeout: Duration) -> Database {
        Database {
            busy_timeout,
            ..self.clone()
        }
    }

    /// A fresh allowance of time to wait for other processes.
    pub fn busy_timeout(&self) -> BusyTimeout {
        BusyTimeout::new(self.busy_timeout, Arc::clone(&self.progress))
    }

    pub fn read(&self) -> Result<Snapshot> {
        let Some(pinned) = &self.pinned else {
            return self.open(Access::Read);
        };
        if let Some(store) = pinned.get() {
            return Ok(Snapshot::of(Rc::clone(store)));
        }
        let snapshot = self.open(Access::Read)?;
        pinned.get_or_init(|| Rc::clone(&snapshot.store));
        Ok(snapshot)
    }

    /// Cancelled work fails wherever it happens to be, with that place's error.
    pub fn unless_cancelled(&self, error: Error) -> Error {
        if self.progress.is_cancelled() {
            return Error::Cancelled;
        }
        error
    }

    /// Only `changes/` asks for more than [`Access::Read`].
    pub fn open(&self, access: Access) -> Result<Snapshot> {
        let store = match &self.place {
            Place::Memory(store) => Rc::clone(store),
            Place::File(path) => Rc::new(Store::open(path, access, &self.busy_timeout())?),
        };
        Ok(Snapshot::of(store))
    }
}
