//! All the SQL.

mod board_index;
mod board_runs;
mod boards;
mod bulk;
mod change;
mod chess_index;
mod chess_totals;
mod family_graph;
mod feed;
mod games;
mod open;
mod people;
mod players;
mod saved_puzzles;
mod sources;
mod stock;
mod tree_readback;
mod trees;
mod words;

use std::cell::OnceCell;
use std::fs::File;
use std::path::PathBuf;

use anyhow::Result;
use rusqlite::types::FromSql;
use rusqlite::{Connection, OptionalExtension, Params, Row};

pub use change::Change;
pub use games::{GameRow, StoredGame};
pub use open::{Access, Waiting};
pub use people::StoredPerson;
pub use players::Career;
pub use saved_puzzles::Saved;
pub use sources::{FileReport, SourceId};

/// An open database, inside a transaction until [`Store::finish`].
pub struct Store {
    connection: Connection,
    /// `None` for a database in memory.
    path: Option<PathBuf>,
    /// A second handle on the file, for `bulk`. It closes after the connection, or it would drop SQLite's lock.
    file: OnceCell<Option<File>>,
}

impl Store {
    fn run(&self, sql: &str, params: impl Params) -> Result<usize> {
        Ok(self.connection.prepare_cached(sql)?.execute(params)?)
    }

    /// The first row, if there is one.
    fn first<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnOnce(&Row) -> rusqlite::Result<T>,
    ) -> Result<Option<T>> {
        Ok(self
            .connection
            .prepare_cached(sql)?
            .query_row(params, read)
            .optional()?)
    }

    /// The first column of the first row, unless there is no row or it is NULL.
    fn value<T: FromSql>(&self, sql: &str, params: impl Params) -> Result<Option<T>> {
        Ok(self.first(sql, params, |row| row.get(0))?.flatten())
    }

    fn count(&self, sql: &str, params: impl Params) -> Result<u64> {
        Ok(self.value(sql, params)?.unwrap_or(0))
    }

    fn all<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        Ok(self
            .connection
            .prepare_cached(sql)?
            .query_map(params, read)?
            .collect::<Result<_, _>>()?)
    }

    /// Streams the rows.
    fn each(
        &self,
        sql: &str,
        params: impl Params,
        mut visit: impl FnMut(&Row) -> Result<()>,
    ) -> Result<()> {
        let mut statement = self.connection.prepare_cached(sql)?;
        let mut rows = statement.query(params)?;
        while let Some(row) = rows.next()? {
            visit(row)?;
        }
        Ok(())
    }
}

/// A text column, without copying it. NULL is empty.
fn text<'a>(row: &'a Row, column: usize) -> rusqlite::Result<&'a str> {
    Ok(row.get_ref(column)?.as_str_or_null()?.unwrap_or_default())
}

/// A column that must parse into one of our own types.
fn parsed<T>(
    row: &Row,
    column: usize,
    parse: impl FnOnce(&str) -> Option<T>,
) -> rusqlite::Result<T> {
    parse(text(row, column)?).ok_or_else(|| rusqlite::types::FromSqlError::InvalidType.into())
}

/// A LIMIT that lets everything through when there is none.
fn sql_limit(limit: Option<u64>) -> i64 {
    limit
        .and_then(|limit| i64::try_from(limit).ok())
        .unwrap_or(-1)
}
