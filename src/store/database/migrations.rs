//! The steps from an empty database to the current format. A released one never changes.

use rusqlite::Connection;

use crate::store::Result;

pub(super) struct Migration {
    sql: &'static str,
    /// What SQL can't work out. It runs after `sql`, in the same transaction.
    step: Option<fn(&Connection) -> Result<()>>,
}

/// A database's format is how many of these it has had.
pub(super) const MIGRATIONS: [Migration; 3] = [
    Migration {
        sql: include_str!("../../../migrations/0001_schema.sql"),
        step: None,
    },
    Migration {
        sql: include_str!("../../../migrations/0002_board_text.sql"),
        step: None,
    },
    Migration {
        sql: concat!(
            include_str!("../../../migrations/0003/sources.sql"),
            include_str!("../../../migrations/0003/families.sql"),
            include_str!("../../../migrations/0003/games.sql"),
        ),
        step: Some(crate::store::chess::shelve_old_games),
    },
];

pub(super) const CURRENT_FORMAT: usize = MIGRATIONS.len();
pub(super) const FIRST_RELEASED_FORMAT: usize = 2;

/// The caller's transaction makes them all happen, or none.
pub(super) fn run(connection: &Connection, migrations: &[Migration]) -> Result<()> {
    for migration in migrations {
        connection.execute_batch(migration.sql)?;
        if let Some(step) = migration.step {
            step(connection)?;
        }
    }
    Ok(())
}

/// A database of some format, in memory, to compare another with.
pub(super) fn empty_database(format: usize) -> Result<Connection> {
    let connection = Connection::open_in_memory()?;
    run(&connection, &MIGRATIONS[..format])?;
    Ok(connection)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rust_step_runs_between_its_sql_and_the_next() {
        let migrations = [
            Migration {
                sql: "CREATE TABLE numbers (n)",
                step: Some(|connection| {
                    connection.execute("INSERT INTO numbers VALUES (?)", [6])?;
                    Ok(())
                }),
            },
            Migration {
                sql: "UPDATE numbers SET n = n * 7",
                step: None,
            },
        ];
        let connection = Connection::open_in_memory().unwrap();
        run(&connection, &migrations).unwrap();
        let number = connection.query_row("SELECT n FROM numbers", [], |row| row.get(0));
        assert_eq!(number, Ok(42));
    }
}
