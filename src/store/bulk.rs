//! Inserting many rows quickly.

use anyhow::Result;
use rusqlite::types::ValueRef;

use super::Store;

const ROWS_A_STATEMENT: usize = 100;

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
        let prepare = |count: usize| {
            let row = format!("({})", ["?"; COLUMNS].join(","));
            self.connection.prepare_cached(&sql.replace("{rows}", &format!("VALUES {}", vec![row; count].join(","))))
        };
        let execute = |statement: &mut rusqlite::Statement, rows: &[[ValueRef; COLUMNS]]| {
            for (value, index) in rows.as_flattened().iter().zip(1usize..) {
                statement.raw_bind_parameter(index, value)?;
            }
            statement.raw_execute()
        };
        let mut pending = Vec::with_capacity(ROWS_A_STATEMENT);
        let mut many = None;
        for row in rows {
            pending.push(row);
            if pending.len() == ROWS_A_STATEMENT {
                let mut statement = many.take().map_or_else(|| prepare(ROWS_A_STATEMENT), Ok)?;
                execute(&mut statement, &pending)?;
                many = Some(statement);
                pending.clear();
            }
        }
        let mut one = prepare(1)?;
        for row in pending {
            execute(&mut one, &[row])?;
        }
        Ok(())
    }

    /// Fills a table. If `is_large`, its indexes are made afterwards, which is faster than keeping them up.
    pub(super) fn filling(&self, table: &str, is_large: bool, fill: impl FnOnce() -> Result<()>) -> Result<()> {
        let sql = "SELECT name, sql FROM sqlite_schema WHERE type = 'index' AND tbl_name = ? AND sql IS NOT NULL";
        let indexes: Vec<(String, String)> =
            if is_large { self.all(sql, [table], |row| row.try_into())? } else { Vec::new() };
        for (name, _) in &indexes {
            self.connection.execute_batch(&format!("DROP INDEX \"{}\"", name.replace('"', "\"\"")))?;
        }
        fill()?;
        for (_, create) in &indexes {
            self.connection.execute_batch(create)?;
        }
        Ok(())
    }
}
