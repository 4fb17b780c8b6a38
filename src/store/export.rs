//! The tables that an export copies as they are, each row with the path of its file.

use rusqlite::Row;

use super::{Error, Store};
use crate::tabular::ColumnType::{Int32, Int64, Text};
use crate::tabular::{Cell, Table};

/// Each with the order of its rows within a source.
pub static COPIED_TABLES: [(Table, &str); 4] = [
    (WORDS, "id"),
    (PHRASES, "id"),
    (PEOPLE, "id"),
    (PARENT_LINKS, "ordinal"),
];

const WORDS: Table = Table {
    name: "words",
    columns: &[
        ("word", Text),
        ("syllables", Text),
        ("clue", Text),
        ("letters", Text),
        ("path", Text),
        ("line", Int64),
    ],
};

const PHRASES: Table = Table {
    name: "phrases",
    columns: &[
        ("phrase", Text),
        ("label", Text),
        ("author", Text),
        ("left_column", Int32),
        ("right_column", Int32),
        ("path", Text),
        ("line", Int64),
    ],
};

const PEOPLE: Table = Table {
    name: "people",
    columns: &[
        ("id", Int64),
        ("name", Text),
        ("xref", Text),
        ("sex", Text),
        ("born", Text),
        ("died", Text),
        ("path", Text),
    ],
};

const PARENT_LINKS: Table = Table {
    name: "parent_links",
    columns: &[
        ("child_id", Int64),
        ("parent_id", Int64),
        ("kind", Text),
        ("selfed", Int32),
        ("path", Text),
        ("line", Int64),
    ],
};

impl Store {
    /// In import order.
    pub fn each_copied_row<E: From<Error>>(
        &self,
        (table, order): &(Table, &str),
        visit: impl FnMut(Vec<Cell<'static>>) -> Result<(), E>,
    ) -> Result<(), E> {
        let names: Vec<&str> = table.columns.iter().map(|&(name, _)| name).collect();
        let sql = format!(
            "SELECT {} FROM {} LEFT JOIN source_files USING (source_id) ORDER BY position, {order}",
            names.join(", "),
            table.name
        );
        self.stream(&sql, [], |row| cells(table, row), visit)
    }
}

fn cells(table: &Table, row: &Row) -> rusqlite::Result<Vec<Cell<'static>>> {
    let mut cells = Vec::new();
    for (index, &(_, column_type)) in table.columns.iter().enumerate() {
        cells.push(match column_type {
            Text => row.get::<_, Option<String>>(index)?.into(),
            _ => row.get::<_, Option<i64>>(index)?.into(),
        });
    }
    Ok(cells)
}
