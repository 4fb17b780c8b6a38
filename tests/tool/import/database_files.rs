//! Only SQLite opens the database's files: closing another handle would drop the import's locks.

use std::fs;
use std::io::Write;
use std::os::unix::fs::symlink;
use std::process::Child;
use std::time::Duration;

use rusqlite::ErrorCode;

use crate::support::{LINKS, Sandbox, WORDS};

/// An import that has reached its standard input, and waits there for more.
fn held_up(sandbox: &Sandbox, line: &str) -> Child {
    let mut import = sandbox.command(line).spawn().unwrap();
    // This is more than a pipe holds, so writing it ends only once the import is reading.
    let content = WORDS.to_owned() + &"\n".repeat(1 << 20);
    let pipe = import.stdin.as_mut().unwrap();
    pipe.write_all(content.as_bytes()).unwrap();
    import
}

#[track_caller]
fn assert_ends_quietly(import: Child) {
    let output = import.wait_with_output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    assert!(output.status.success());
}

fn assert_stays_locked(journal_mode: &str, own_files: &[&str]) {
    let sandbox = Sandbox::with(&[("f.csv", LINKS)]);
    let other = sandbox.database();
    other.busy_timeout(Duration::ZERO).unwrap();
    other
        .pragma_update(None, "journal_mode", journal_mode)
        .unwrap();
    // In WAL mode, the first transaction makes the other two files.
    other.execute_batch("BEGIN IMMEDIATE; COMMIT").unwrap();
    for (number, name) in own_files.iter().enumerate() {
        fs::hard_link(sandbox.path(name), sandbox.path(&format!("{number}.csv"))).unwrap();
        symlink(name, sandbox.path(&format!("{number}.pgn"))).unwrap();
    }

    let import = held_up(&sandbox, "import . -");
    let attempt = other.execute_batch("BEGIN IMMEDIATE; ROLLBACK");
    let failure = attempt.err().and_then(|error| error.sqlite_error_code());
    assert_eq!(failure, Some(ErrorCode::DatabaseBusy));
    assert_ends_quietly(import);
    assert_eq!(sandbox.json("estado")["palabras"], 8);
}

#[test]
fn importing_the_databases_folder_keeps_it_locked() {
    assert_stays_locked("DELETE", &["tool.db"]);
}

#[test]
fn importing_the_databases_folder_keeps_it_locked_in_wal_mode() {
    assert_stays_locked("WAL", &["tool.db", "tool.db-wal", "tool.db-shm"]);
}

#[test]
fn a_file_that_becomes_a_link_to_a_new_database_is_not_opened() {
    let sandbox = Sandbox::new();
    sandbox.write("d/f.csv", LINKS);
    let import = held_up(&sandbox, "import - d");
    fs::remove_file(sandbox.path("d/f.csv")).unwrap();
    fs::hard_link(sandbox.path("tool.db"), sandbox.path("d/f.csv")).unwrap();
    // Had it been opened, a warning would say that it is passed over.
    assert_ends_quietly(import);
}

#[test]
fn no_command_takes_the_databases_files_by_any_name() {
    let sandbox = Sandbox::with_examples();
    sandbox.write("tool.db-shm", "");
    fs::hard_link(sandbox.path("tool.db"), sandbox.path("duro.svg")).unwrap();
    symlink("tool.db-shm", sandbox.path("blando.svg")).unwrap();
    for name in ["duro.svg", "blando.svg"] {
        for command in [
            "import",
            "exportar --salida fuera",
            "parentesco --pares",
            "familia resumen --grupo",
            "grilla --vocabulario",
            "ajedrez ordenar --tableros",
        ] {
            let line = format!("{command} {name}");
            sandbox.fails(&line, &[name, "es la propia base de datos"]);
        }
        let line = format!("parentesco Isla Uma --salida {name}");
        sandbox.fails(&line, &[name, "no se sobrescribe"]);
    }
    sandbox.fails("exportar --salida tool.db-journal", &["no se sobrescribe"]);
}
