//! Bringing a database up to date before anything reads it: its format, and its derived tables.

use std::time::Duration;

use super::busy_timeout::BusyTimeout;
use super::identity::Identity;
use super::migrations::{CURRENT_FORMAT, migrate};
use super::open::{Access, FOR_WRITING};
use crate::progress::Progress;
use crate::store::{Error, Result, Store};

/// Long enough for another question to let go of the database, which is better than copying it.
const WAIT_FOR_READERS: Duration = Duration::from_millis(200);

impl Store {
    pub(super) fn is_up_to_date(&self, identity: Identity) -> Result<bool> {
        Ok(identity.is_current() && !self.are_games_edited()? && !self.are_families_stale()?)
    }

    /// Upgrades the database, and begins its transaction again. A question that can't write to it
    /// gets an upgraded copy instead.
    pub(super) fn upgraded(self, access: Access, busy_timeout: &BusyTimeout) -> Result<Store> {
        let progress = busy_timeout.progress.as_ref();
        self.roll_back();
        self.connection.busy_timeout(WAIT_FOR_READERS)?;
        let upgraded = self.upgrade(progress);
        if access != Access::Read {
            upgraded?;
        }
        if self.is_up_to_date(self.begin(access)?)? {
            return Ok(self);
        }
        if access != Access::Read {
            // It has been edited by hand in between.
            return Err(Error::Busy);
        }
        progress.copying();
        let copy = self.temporary_copy(busy_timeout)?;
        drop(self);
        copy.upgrade(progress)?;
        copy.begin(Access::Read)?;
        Ok(copy)
    }

    /// Upgrades a temporary copy, and begins its transaction.
    pub(super) fn ready_for_dry_run(self, busy_timeout: &BusyTimeout) -> Result<Store> {
        self.upgrade(busy_timeout.progress.as_ref())?;
        self.begin(Access::Write)?;
        Ok(self)
    }

    /// It has a transaction of its own, so that it is done once whatever becomes of the command.
    fn upgrade(&self, progress: &dyn Progress) -> Result<()> {
        // With every lock taken first, no work is done only to find that it can't be stored.
        let begin = format!("{FOR_WRITING}; BEGIN EXCLUSIVE");
        self.connection.execute_batch(&begin)?;
        progress.upgrading();
        // Another process may have upgraded it since we looked.
        let upgraded = Identity::of(&self.connection).and_then(|identity| {
            self.catch_up(identity)?;
            self.commit()
        });
        progress.finished();
        upgraded.inspect_err(|_| self.roll_back())
    }

    /// Runs the migrations that are left, and rebuilds whatever they or an edit by hand have outdated.
    pub(super) fn catch_up(&self, from: Identity) -> Result<()> {
        let connection = &self.connection;
        migrate(connection, from.format(), CURRENT_FORMAT)?;
        connection.pragma_update(None, "application_id", Identity::APPLICATION_ID)?;
        connection.pragma_update(None, "user_version", CURRENT_FORMAT)?;
        // Unlike the pragmas, this row survives `.dump`.
        let sql = "INSERT OR REPLACE INTO settings VALUES ('format', ?)";
        self.run(sql, [CURRENT_FORMAT])?;

        if self.are_games_edited()? {
            self.reindex_unless_damaged()?;
        }
        if self.are_families_stale()? {
            self.rebuild_families()?;
            self.refresh_years()?;
            self.forget_edited_people()?;
            self.recut_cycles()?;
            self.match_herds(None)?;
            self.reapply_family_edits()?;
        }
        Ok(())
    }
}
