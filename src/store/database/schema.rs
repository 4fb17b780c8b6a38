//! Comparing a database's tables with those of a format.

use rusqlite::Connection;

use crate::store::Result;

/// Every column of every table.
pub(super) struct Schema(Vec<Column>);

#[derive(Clone)]
pub(super) struct Column {
    table: String,
    name: String,
    /// As SQL.
    default: String,
}

impl Schema {
    pub fn of(connection: &Connection) -> Result<Schema> {
        let sql = "SELECT tables.name, columns.name, ifnull(columns.dflt_value, 'NULL')
                   FROM sqlite_schema tables, pragma_table_xinfo(tables.name) columns
                   WHERE tables.type = 'table'";
        let mut statement = connection.prepare(sql)?;
        let columns = statement.query_map([], |row| {
            Ok(Column {
                table: row.get(0)?,
                name: row.get(1)?,
                default: row.get(2)?,
            })
        })?;
        Ok(Schema(columns.collect::<rusqlite::Result<_>>()?))
    }

    /// The columns that a database does not have, table by table.
    pub fn lacking_in(&self, connection: &Connection) -> Result<Vec<Column>> {
        let sql = "SELECT 1 FROM pragma_table_xinfo(?, 'main') WHERE name = ?";
        let mut has_column = connection.prepare(sql)?;
        let mut lacking = Vec::new();
        for column in &self.0 {
            if !has_column.exists([&column.table, &column.name])? {
                lacking.push(column.clone());
            }
        }
        Ok(lacking)
    }

    /// Makes an older database read as this schema, without writing to it. A temporary view hides
    /// each table that lacks something: new columns hold their defaults, and new tables no rows.
    pub fn stand_in(&self, connection: &Connection) -> Result<()> {
        let lacking = self.lacking_in(connection)?;
        for columns in lacking.chunk_by(|a, b| a.table == b.table) {
            let table = &columns[0].table;
            let defaults: Vec<String> = columns
                .iter()
                .map(|column| format!("{} AS {}", column.default, column.name))
                .collect();
            let defaults = defaults.join(", ");
            let select = if connection.table_exists(Some("main"), table.as_str())? {
                format!("SELECT *, {defaults} FROM main.{table}")
            } else {
                format!("SELECT {defaults} WHERE false")
            };
            connection.execute_batch(&format!("CREATE TEMP VIEW {table} AS {select}"))?;
        }
        Ok(())
    }
}
