//! The one transaction that a change takes.

use crate::answers::{Answer, Error, Result};
use crate::database::{Database, Snapshot};
use crate::store::{self, Access, Store};

/// What becomes of a change that has gone well.
#[derive(Clone, Copy)]
enum Ending {
    Commit,
    CommitAndShrink,
    RollBack,
}

/// A change that is about to be made. It stores all of its work, or nothing if that fails or is stopped.
pub(super) struct Transaction<'a> {
    database: &'a Database,
    access: Access,
    ending: Ending,
}

impl<'a> Transaction<'a> {
    pub fn on(database: &'a Database) -> Self {
        Transaction {
            database,
            access: Access::Write,
            ending: Ending::Commit,
        }
    }

    /// It makes the database if there is none.
    pub fn creating(self) -> Self {
        let access = Access::Create;
        Transaction { access, ..self }
    }

    /// It gives the space that it frees back to the system.
    pub fn shrinking(self) -> Self {
        let ending = Ending::CommitAndShrink;
        Transaction { ending, ..self }
    }

    /// It does all the work, and stores none of it.
    pub fn dry_run(self) -> Self {
        let ending = Ending::RollBack;
        Transaction { ending, ..self }
    }

    pub fn run<T>(self, work: impl FnOnce(&mut Snapshot) -> Result<T>) -> Result<Answer<T>> {
        let progress = &self.database.progress;
        progress.changing();
        let answer = self.database.open(self.access).and_then(|mut snapshot| {
            let done = work(&mut snapshot).and_then(|value| {
                progress.go_on().map_err(Error::System)?;
                self.end(&snapshot.store)?;
                Ok(value)
            });
            if done.is_err() {
                snapshot.store.abandon();
            }
            Ok(snapshot.answer(done?))
        });
        progress.changed();
        progress.finished();
        answer.map_err(|error| self.database.unless_cancelled(error))
    }

    fn end(&self, store: &Store) -> store::Result<()> {
        match self.ending {
            Ending::Commit => store.commit()?,
            Ending::CommitAndShrink => {
                store.commit()?;
                // The change stands whether or not there is room to pack the file.
                let _ = store.shrink();
            }
            Ending::RollBack => store.abandon(),
        }
        Ok(())
    }
}
