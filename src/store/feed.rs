//! A virtual table that hands rows from a Rust iterator to one `INSERT … SELECT`.
//! It takes about half the time of binding each value to a statement.

use std::borrow::Cow;
use std::cell::Cell;
use std::ffi::{CStr, CString, c_int};
use std::ptr::NonNull;

use rusqlite::types::{Assign, ValueRef};
use rusqlite::vtab::{Context, Filters, IndexInfo, Module, VTab, VTabConnection, VTabCursor};
use rusqlite::{Connection, Error, Result, ToSql, ffi};

pub(super) const MOST_COLUMNS: usize = 16;

/// Fills in the next row, and says whether there was one.
type NextRow<'a, 'f> = dyn FnMut(&mut [ValueRef<'a>; MOST_COLUMNS]) -> bool + 'f;

thread_local! {
    /// Set only while [`execute`] runs. The lifetimes are its caller's, not really `'static`.
    static ROWS: Cell<Option<NonNull<NextRow<'static, 'static>>>> = const { Cell::new(None) };
}

pub(super) fn register(connection: &Connection) -> Result<()> {
    const MODULE: Module<Feed> = Module::eponymous_only_module();
    connection.create_module(c"row_feed", &MODULE, None)
}

/// A SELECT of the first columns of the feed. The WHERE lets an upsert clause follow it.
pub(super) fn select(columns: usize) -> String {
    format!("SELECT {} FROM row_feed WHERE true", column_names(columns))
}

fn column_names(count: usize) -> String {
    (0..count)
        .map(|column| format!("c{column}"))
        .collect::<Vec<_>>()
        .join(", ")
}

/// Runs a statement that reads the feed once.
pub(super) fn execute(
    statement: &mut rusqlite::Statement,
    next_row: &mut NextRow,
) -> Result<usize> {
    // SAFETY: only lifetimes change. The pointer is withdrawn below, and `execute` resets the statement,
    // which closes the cursor, so neither it nor any row's data is used after this function returns.
    let rows = unsafe {
        std::mem::transmute::<NonNull<NextRow>, NonNull<NextRow<'static, 'static>>>(next_row.into())
    };
    ROWS.set(Some(rows));
    let changed = statement.execute([]);
    ROWS.set(None);
    changed
}

#[repr(C)]
struct Feed(ffi::sqlite3_vtab);

// SAFETY: it holds only what SQLite keeps in it, and a connection is used by one thread at a time.
unsafe impl Send for Feed {}

// SAFETY: it is `repr(C)` and starts with `sqlite3_vtab`.
unsafe impl VTab for Feed {
    type Aux = ();
    type Cursor<'a> = Cursor;

    fn connect(
        _: &mut VTabConnection,
        _: Option<&()>,
        _: &str,
        _: &str,
        _: &str,
        _: &[&str],
    ) -> Result<(Cow<'static, CStr>, Feed)> {
        Ok((
            CString::new(format!("CREATE TABLE x ({})", column_names(MOST_COLUMNS)))?.into(),
            Feed(Default::default()),
        ))
    }

    fn best_index(&self, _: &mut IndexInfo) -> Result<bool> {
        Ok(true)
    }

    fn open(&self) -> Result<Cursor> {
        let rows = ROWS.take().ok_or(Error::InvalidQuery)?;
        Ok(Cursor {
            base: Default::default(),
            rows,
            row: [ValueRef::Null; MOST_COLUMNS],
            has_row: false,
        })
    }
}

#[repr(C)]
struct Cursor {
    base: ffi::sqlite3_vtab_cursor,
    rows: NonNull<NextRow<'static, 'static>>,
    row: [ValueRef<'static>; MOST_COLUMNS],
    has_row: bool,
}

// SAFETY: it is `repr(C)` and starts with `sqlite3_vtab_cursor`.
unsafe impl VTabCursor for Cursor {
    fn filter(&mut self, _: c_int, _: Option<&CStr>, _: &Filters<'_>) -> Result<()> {
        self.next()
    }

    fn next(&mut self) -> Result<()> {
        // SAFETY: this cursor took the only pointer, and lives within the call to `execute` that lent it.
        self.has_row = unsafe { self.rows.as_mut() }(&mut self.row);
        Ok(())
    }

    fn eof(&self) -> bool {
        !self.has_row
    }

    fn column(&self, context: &mut Context, column: c_int) -> Result<()> {
        context.set_result(Uncopied(self.row[column as usize]))
    }

    fn rowid(&self) -> Result<i64> {
        Ok(0)
    }
}

struct Uncopied(ValueRef<'static>);

impl ToSql for Uncopied {
    fn to_sql(&self, to: Assign) -> Result<()> {
        // SAFETY: rows borrow from data that outlives the statement's run.
        match self.0 {
            ValueRef::Text(text) => unsafe { to.assign_text_slice(text, ffi::SQLITE_STATIC()) },
            ValueRef::Blob(blob) => unsafe { to.assign_blob(blob, ffi::SQLITE_STATIC()) },
            other => other.to_sql(to),
        }
    }
}
