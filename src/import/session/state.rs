//! What an import keeps while it goes through its inputs.

use anyhow::{Result, bail};
use foldhash::HashSet;

use super::outcome::{Status, Warning};
use crate::import::paths::is_readme;
use crate::progress::Progress;
use crate::source::Kind;
use crate::store::{Change, Store, StoredFile};

#[derive(Default)]
pub struct Options {
    pub kind: Option<Kind>,
    /// A rejected record fails the call.
    pub is_strict: bool,
}

/// A file, or a member of an archive.
#[derive(Clone)]
pub struct Target {
    /// As messages name it.
    pub shown: String,
    /// As it is stored; `None` for a pipe.
    pub path: Option<String>,
    pub bytes: Option<u64>,
    /// `false` for one that was found in a folder or an archive.
    pub is_named: bool,
}

/// A target whose content is stored.
pub struct Taken {
    pub target: Target,
    pub path: String,
    pub status: Status,
}

pub struct Session<'a> {
    pub store: &'a Store,
    pub change: Change<'a>,
    pub options: &'a Options,
    pub progress: &'a dyn Progress,
    pub taken: Vec<Taken>,
    pub warnings: Vec<Warning>,
    /// The paths whose rows have changed because a newer reader read their content.
    pub reread: HashSet<String>,
}

impl<'a> Session<'a> {
    pub fn begin(
        store: &'a Store,
        options: &'a Options,
        progress: &'a dyn Progress,
    ) -> Result<Self> {
        Ok(Session {
            store,
            change: Change::begin(store)?,
            options,
            progress,
            taken: Vec::new(),
            warnings: Vec::new(),
            reread: HashSet::default(),
        })
    }

    /// What an earlier import stored under a target's path.
    pub fn stored(&self, target: &Target) -> Result<Option<StoredFile>> {
        match &target.path {
            Some(path) => Ok(self.store.file(path)?),
            None => Ok(None),
        }
    }

    pub fn record(&mut self, target: &Target, path: String, mut status: Status) {
        if self.reread.remove(&path) {
            status = Status::Replaced;
        }
        let target = target.clone();
        self.taken.push(Taken {
            target,
            path,
            status,
        });
    }

    /// For a target that gives nothing. That fails the call only if the user named it.
    pub fn pass_over(&mut self, target: &Target, reason: &str) -> Result<()> {
        if target.is_named {
            bail!("{}: {reason}", target.shown);
        }
        let keeps_rows = self.stored(target)?.is_some();
        if keeps_rows || !is_readme(&target.shown) {
            self.warnings.push(Warning::PassedOver {
                file: target.shown.clone(),
                reason: reason.to_owned(),
                keeps_rows,
            });
        }
        Ok(())
    }
}
