//! Inserting many rows quickly.

use std::fs::File;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use anyhow::Result;
use rusqlite::types::ValueRef;

use super::{Store, feed};

/// A Rust value as SQLite stores it, without copying.
pub(super) trait AsValue<'a> {
    fn value(self) -> ValueRef<'a>;
}

impl<'a> AsValue<'a> for &'a str {
    fn value(self) -> ValueRef<'a> {
        ValueRef::Text(self.as_bytes())
    }
}

impl<'a> AsValue<'a> for &'a [u8] {
    fn value(self) -> ValueRef<'a> {
        ValueRef::Blob(self)
    }
}

impl<'a, T: AsValue<'a>> AsValue<'a> for Option<T> {
    fn value(self) -> ValueRef<'a> {
        self.map_or(ValueRef::Null, T::value)
    }
}

macro_rules! integers_as_values {
    ($($integer:ty),*) => {$(
        impl AsValue<'_> for $integer {
            fn value(self) -> ValueRef<'static> {
                ValueRef::Integer(i64::try_from(self).unwrap_or(i64::MAX))
            }
        }
    )*};
}
integers_as_values!(bool, i32, i64, u32, u64, usize);

/// A row for [`Store::insert_all`].
macro_rules! row {
    ($($column:expr),* $(,)?) => { [$($crate::store::bulk::AsValue::value($column)),*] };
}
pub(super) use row;

/// Empty text is stored as NULL.
pub(super) fn or_null(text: &str) -> Option<&str> {
    Some(text).filter(|text| !text.is_empty())
}

impl Store {
    /// Runs an INSERT in which `{rows}` stands for the source of the rows.
    pub(super) fn insert_all<'a, const COLUMNS: usize>(
        &self,
        sql: &str,
        rows: impl IntoIterator<Item = [ValueRef<'a>; COLUMNS]>,
    ) -> Result<()> {
        const { assert!(COLUMNS <= feed::MOST_COLUMNS) };
        let mut statement = self
            .connection
            .prepare_cached(&sql.replace("{rows}", &feed::select(COLUMNS)))?;
        let mut rows = rows.into_iter();
        feed::execute(&mut statement, &mut |row| {
            rows.next()
                .map(|next| row[..COLUMNS].copy_from_slice(&next))
                .is_some()
        })?;
        Ok(())
    }

    /// Has the system write pages to disk while `work` goes on, so that the commit has little left to wait for.
    pub(super) fn flushing<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        const PAUSE: Duration = Duration::from_millis(150);
        let Some(file) = self
            .file
            .get_or_init(|| File::open(self.path.as_ref()?).ok())
        else {
            return work();
        };
        std::thread::scope(|scope| {
            let (_working, finished) = mpsc::channel::<()>();
            // An error here changes nothing: SQLite's own sync still decides the commit.
            let flush = move || {
                while finished.recv_timeout(PAUSE) == Err(RecvTimeoutError::Timeout)
                    && file.sync_data().is_ok()
                {}
            };
            std::thread::Builder::new().spawn_scoped(scope, flush)?;
            work()
        })
    }

    /// Adds rows to a table. If they more than double it, its indexes are made anew, which is faster than keeping them up.
    pub(super) fn filling(
        &self,
        table: &str,
        added: usize,
        existing: usize,
        fill: impl FnOnce() -> Result<()>,
    ) -> Result<()> {
        let is_large = added > existing.max(10_000);
        let sql = "SELECT name, sql FROM sqlite_schema WHERE type = 'index' AND tbl_name = ? AND sql IS NOT NULL";
        let indexes: Vec<(String, String)> = if is_large {
            self.all(sql, [table], |row| row.try_into())?
        } else {
            Vec::new()
        };
        for (name, _) in &indexes {
            self.connection
                .execute_batch(&format!("DROP INDEX \"{}\"", name.replace('"', "\"\"")))?;
        }
        fill()?;
        self.with_small_cache(|| {
            indexes
                .iter()
                .try_for_each(|(_, create)| Ok(self.connection.execute_batch(create)?))
        })
    }

    /// For work that writes pages once, in order. They then stay in the processor's cache, as do the runs
    /// that SQLite sorts an index in.
    pub(super) fn with_small_cache(&self, work: impl FnOnce() -> Result<()>) -> Result<()> {
        let usual: i64 = self.value("PRAGMA cache_size", [])?.unwrap_or(0);
        self.connection.pragma_update(None, "cache_size", -2048)?;
        work()?;
        Ok(self.connection.pragma_update(None, "cache_size", usual)?)
    }
}
