//! Where the data is, and the transaction that each question takes on it.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use super::error::{Error, Result};
use super::notice::{Answer, Notice};
use crate::import::{self, Options, stored_path};
use crate::progress::{Progress, Unwatched};
use crate::store::{self, Access, Patience, Store};

/// How long one question waits for other processes, in all.
const USUAL_PATIENCE: Duration = Duration::from_secs(30);

/// It holds no lock between questions.
#[derive(Clone)]
pub struct Database {
    place: Place,
    patience: Duration,
    pub(super) progress: Arc<dyn Progress>,
}

#[derive(Clone)]
enum Place {
    File(PathBuf),
    Memory(Rc<Store>),
}

/// A question that is being answered: the store, and the notices so far.
pub(super) struct Inquiry {
    pub store: Rc<Store>,
    notices: Vec<Notice>,
}

impl Inquiry {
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
        Database {
            place: Place::File(path),
            patience: USUAL_PATIENCE,
            progress,
        }
    }

    /// The built-in data, in memory and only to be read.
    pub fn examples() -> Result<Database> {
        let store = Store::in_memory()?;
        let examples = import::gather(&[], true, None)?;
        import::import(&store, &examples, &Options::default(), &Unwatched)?;
        Ok(Database {
            place: Place::Memory(Rc::new(store)),
            patience: USUAL_PATIENCE,
            progress: Arc::new(Unwatched),
        })
    }

    pub fn path(&self) -> Option<&Path> {
        match &self.place {
            Place::File(path) => Some(path),
            Place::Memory(_) => None,
        }
    }

    /// Refuses to have a file written over the database.
    pub fn check_output(&self, path: &Path) -> Result<()> {
        if self.path().map(stored_path) == Some(stored_path(path)) {
            return Err(Error::OverwritesDatabase { path: path.into() });
        }
        Ok(())
    }

    pub(super) fn with_patience(&self, patience: Duration) -> Database {
        Database {
            patience,
            ..self.clone()
        }
    }

    pub(super) fn read(&self) -> Result<Inquiry> {
        self.open(Access::Read)
    }

    /// Stores all that `work` does, or nothing if it fails.
    pub(super) fn change<T>(
        &self,
        access: Access,
        work: impl FnOnce(&mut Inquiry) -> Result<T>,
    ) -> Result<Answer<T>> {
        self.write(access, work, Store::commit)
    }

    /// Has `work` do all that it would, and stores none of it.
    pub(super) fn rehearse<T>(
        &self,
        work: impl FnOnce(&mut Inquiry) -> Result<T>,
    ) -> Result<Answer<T>> {
        self.write(Access::Create, work, |store| {
            store.abandon();
            Ok(())
        })
    }

    /// The same as [`Database::change`], and then gives back the space that was freed.
    pub(super) fn change_and_shrink<T>(
        &self,
        access: Access,
        work: impl FnOnce(&mut Inquiry) -> Result<T>,
    ) -> Result<Answer<T>> {
        self.write(access, work, |store| {
            store.commit()?;
            // The change stands whether or not there is room to pack the file.
            let _ = store.shrink();
            Ok(())
        })
    }

    fn write<T>(
        &self,
        access: Access,
        work: impl FnOnce(&mut Inquiry) -> Result<T>,
        end: impl FnOnce(&Store) -> store::Result<()>,
    ) -> Result<Answer<T>> {
        self.progress.changing();
        let answer = self.open(access).and_then(|mut inquiry| {
            let done = work(&mut inquiry).and_then(|value| {
                self.progress.go_on().map_err(Error::System)?;
                end(&inquiry.store)?;
                Ok(value)
            });
            if done.is_err() {
                inquiry.store.abandon();
            }
            Ok(inquiry.answer(done?))
        });
        self.progress.changed();
        answer.map_err(|error| self.unless_cancelled(error))
    }

    /// Cancelled work fails wherever it happens to be, with that place's error.
    pub(super) fn unless_cancelled(&self, error: Error) -> Error {
        if self.progress.is_cancelled() {
            return Error::Cancelled;
        }
        error
    }

    fn open(&self, access: Access) -> Result<Inquiry> {
        let store = match &self.place {
            Place::Memory(store) => Rc::clone(store),
            Place::File(path) => {
                let patience = Patience::new(self.patience, Arc::clone(&self.progress));
                Rc::new(Store::open(path, access, &patience)?)
            }
        };
        Ok(Inquiry {
            store,
            notices: Vec::new(),
        })
    }
}
