//! Inserting many rows quickly.

use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use rusqlite::types::{Assign, ValueRef};
use rusqlite::{ToSql, ffi};

use super::database::SqliteFile;
use super::{Result, Store};

/// More rows than this in one INSERT are no faster.
const ROWS_A_STATEMENT: usize = 64;
const FLUSH_PAUSE: Duration = Duration::from_millis(15);
/// For fewer rows than this, keeping the indexes up is quick anyway.
const FEWEST_ROWS_TO_REINDEX: usize = 10_000;

/// A small cache, for work that comes to each page once, in order. Its size is as `PRAGMA cache_size` takes it.
#[derive(Clone, Copy)]
pub(super) enum Cache {
    /// The pages stay in the processor's cache, as do the runs that SQLite sorts an index in.
    NewPages = -2048,
    /// For reading a table once. Each page that the cache keeps is memory to be touched for the first time.
    Scan = 4,
    /// For an index of short keys, which sort quickest a few thousand at a time.
    ShortKeys = -512,
    /// The pages reach the disk while the work goes on. Each time that the cache fills, SQLite waits for the journal.
    OldPages = -12288,
}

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

/// A value that SQLite reads where it is, and does not copy first.
struct Lent<'a>(ValueRef<'a>);

impl ToSql for Lent<'_> {
    #[inline]
    fn to_sql(&self, to: Assign) -> rusqlite::Result<()> {
        // SAFETY: only `insert_all` lends values. They outlive that call, and within it each statement
        // goes back to the cache, which clears its bindings.
        match self.0 {
            ValueRef::Text(text) => unsafe { to.assign_text_slice(text, ffi::SQLITE_STATIC()) },
            ValueRef::Blob(blob) => unsafe { to.assign_blob(blob, ffi::SQLITE_STATIC()) },
            ValueRef::Integer(integer) => to.assign_int(integer),
            other => other.to_sql(to),
        }
    }
}

impl Store {
    /// Runs an INSERT in which `{rows}` stands for its VALUES. It should be `OR FAIL`: any error undoes the whole
    /// change anyway, and a statement that may abort copies each page that it touches to a journal.
    pub(super) fn insert_all<'a, const COLUMNS: usize>(
        &self,
        sql: &str,
        rows: impl IntoIterator<Item = [ValueRef<'a>; COLUMNS]>,
    ) -> Result<()> {
        let statement_for = |count| {
            let one_row = format!("({})", ["?"; COLUMNS].join(","));
            let values = format!("VALUES {}", vec![one_row; count].join(","));
            self.connection
                .prepare_cached(&sql.replace("{rows}", &values))
        };
        let mut many_rows = None;
        let mut batch = Vec::with_capacity(ROWS_A_STATEMENT);
        for row in rows {
            batch.push(row.map(Lent));
            if batch.len() == ROWS_A_STATEMENT {
                // It takes longer to compile than a few rows do to insert.
                let statement = match &mut many_rows {
                    Some(statement) => statement,
                    none => none.insert(statement_for(ROWS_A_STATEMENT)?),
                };
                statement.execute(rusqlite::params_from_iter(batch.as_flattened()))?;
                batch.clear();
            }
        }
        let mut one_row = statement_for(1)?;
        for row in batch {
            one_row.execute(rusqlite::params_from_iter(row))?;
        }
        Ok(())
    }

    /// Has the system write pages to disk while `work` goes on, so that the commit has little left
    /// to wait for.
    pub(super) fn flushing<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let (Some(database), Some(name)) = (&self.path, self.connection.path()) else {
            return work();
        };
        let journal = format!("{name}-journal");
        std::thread::scope(|scope| {
            let (_working, finished) = mpsc::channel::<()>();
            std::thread::Builder::new().spawn_scoped(scope, move || {
                while finished.recv_timeout(FLUSH_PAUSE) == Err(RecvTimeoutError::Timeout) {
                    for path in [Path::new(&journal), database] {
                        // An error here changes nothing: SQLite's own sync still decides the commit.
                        let _ = SqliteFile::sync(path);
                    }
                }
            })?;
            work()
        })
    }

    /// Adds rows to a table. If they more than double it, its indexes are made anew, which is
    /// faster than keeping them up.
    pub(super) fn filling(
        &self,
        table: &str,
        added: usize,
        existing: usize,
        fill: impl FnOnce() -> Result<()>,
    ) -> Result<()> {
        if added <= existing.max(FEWEST_ROWS_TO_REINDEX) {
            return fill();
        }
        let sql = "SELECT name, sql FROM sqlite_schema
                   WHERE type = 'index' AND tbl_name = ? AND sql IS NOT NULL";
        let indexes: Vec<(String, String)> = self.all(sql, [table], |row| row.try_into())?;
        for (name, _) in &indexes {
            let name = name.replace('"', "\"\"");
            self.connection
                .execute_batch(&format!("DROP INDEX \"{name}\""))?;
        }
        fill()?;
        self.with_cache(Cache::NewPages, || {
            for (_, create) in &indexes {
                self.connection.execute_batch(create)?;
            }
            Ok(())
        })
    }

    /// If the rows `are_most` of the table, it is faster to empty it and put back the others.
    pub(super) fn delete(&self, table: &str, condition: &str, are_most: bool) -> Result<()> {
        let sql = if are_most {
            format!(
                "CREATE TEMP TABLE spared AS SELECT * FROM {table} WHERE NOT ({condition});
                 DELETE FROM {table};
                 INSERT INTO {table} SELECT * FROM spared;
                 DROP TABLE spared"
            )
        } else {
            format!("DELETE FROM {table} WHERE {condition}")
        };
        Ok(self.connection.execute_batch(&sql)?)
    }

    pub(super) fn with_cache<T>(
        &self,
        cache: Cache,
        work: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        let usual: i64 = self.value("PRAGMA cache_size", [])?.unwrap_or(0);
        self.set_cache(cache as i64)?;
        let done = work()?;
        self.set_cache(usual)?;
        Ok(done)
    }

    pub(super) fn set_cache(&self, size: i64) -> Result<()> {
        Ok(self.connection.pragma_update(None, "cache_size", size)?)
    }
}
