//! The database's mode, a dry run, the `--db` of hints, and a user's own indexes.

use std::fs;

use rusqlite::functions::FunctionFlags;

use super::{bytes, mode};
use crate::family::genealogy::gedcom;
use crate::released::format_3;
use crate::support::{LINKS, Sandbox, WORDS, assert_has, game, gzip};

#[test]
fn a_new_database_is_no_more_readable_than_its_most_private_source() {
    let sandbox = Sandbox::new();
    sandbox.write("d/f.csv", LINKS);
    sandbox.write("d/w.gz", gzip(WORDS));
    sandbox.shell("chmod 644 d/f.csv; chmod 440 d/w.gz; touch vacia.db; chmod 644 vacia.db");
    for (name, arguments, expected) in [
        ("a.db", "d/f.csv", 0o644),
        ("b.db", "d", 0o640),
        ("c.db", "- < d/w.gz", 0o640),
        ("vacia.db", "d", 0o640),
    ] {
        sandbox.shell(&format!("umask 022; tool import --db {name} {arguments}"));
        assert_eq!(mode(&sandbox, name), expected, "{arguments}");
    }
}

#[test]
fn a_dry_run_writes_nothing_not_even_an_upgrade() {
    for sandbox in [format_3(), Sandbox::with(&[("f.csv", LINKS)])] {
        sandbox.write("w.csv", WORDS);
        let changed = |name| {
            fs::metadata(sandbox.path(name))
                .unwrap()
                .modified()
                .unwrap()
        };
        let state = || (bytes(&sandbox, "tool.db"), changed("tool.db"), changed(""));
        let before = state();
        assert_eq!(sandbox.imported("w.csv --probar", "filas"), 8);
        assert_eq!(sandbox.imported("w.csv --probar --db nueva.db", "filas"), 8);
        assert!(state() == before);
        let run = sandbox.read_only();
        assert_eq!(run("import w.csv --probar", "").status, Some(0));
    }
}

#[test]
fn hints_keep_the_users_database() {
    let sandbox = Sandbox::new();
    sandbox.write("f.csv", "padre,hijo\nUma,Vera\nVera\n");
    let ran = sandbox.run("import f.csv --db 'la base'");
    assert_has(&ran.err, &["«tool rechazos --db \"la base\"»"]);
    sandbox.fails(
        "deshacer --db 'la base'",
        &["«tool quitar --db \"la base\"»"],
    );

    let tree = "I1 Luis Paz Rey|M|12 MAR 1900\nI2 Eva Paz Gil|F|1930\nF1 HUSB I1|CHIL I2";
    sandbox.write("a.ged", gedcom(tree));
    sandbox.write("b.ged", gedcom(&tree.replace("I2", "I3")));
    sandbox.ok("import a.ged b.ged --db 'la base'");
    let offers = sandbox.ok("familia duplicados --db 'la base'");
    let command = offers.lines().find(|line| line.starts_with("  tool "));
    assert_eq!(sandbox.shell(command.unwrap()).status, Some(0));
    assert_has(&sandbox.ok("cambios --db 'la base'"), &["la misma persona"]);
}

/// Makes an index as the `sqlite3` shell would, on a table that is still empty.
fn with_index(function: &str, statement: &str) -> Sandbox {
    let sandbox = Sandbox::with(&[("f.csv", LINKS)]);
    let database = sandbox.database();
    let flags = FunctionFlags::SQLITE_DETERMINISTIC;
    let defined = database.create_scalar_function(function, -1, flags, |_| Ok(0));
    defined.unwrap();
    database.execute_batch(statement).unwrap();
    let rated = "[WhiteElo \"2150\"]\n".to_owned() + &game("Ana", "Beto", "e4", "1-0");
    sandbox.write("a.pgn", rated);
    sandbox
}

#[test]
fn an_index_on_a_mathematical_function_is_kept_up() {
    for (function, call, value) in [
        ("floor", "floor(white_elo / 100.0)", "21.0"),
        ("ceil", "ceil('7' || plies)", "71"),
        ("log", "log(2, plies * 8)", "3.0"),
        ("mod", "mod(white_elo, 100)", "50.0"),
        ("sqrt", "sqrt(-plies)", "NULL"),
    ] {
        let sandbox = with_index(function, &format!("CREATE INDEX mio ON games ({call})"));
        assert_eq!(sandbox.run("import a.pgn").err, "");
        // The value comes from the index, since this connection's function only gives 0.
        let database = sandbox.database();
        let flags = FunctionFlags::SQLITE_DETERMINISTIC;
        let defined = database.create_scalar_function(function, -1, flags, |_| Ok(0));
        defined.unwrap();
        let sql = format!("SELECT quote({call}) FROM games INDEXED BY mio ORDER BY {call}");
        let stored: String = database.query_row(&sql, [], |row| row.get(0)).unwrap();
        assert_eq!(stored, value);
        sandbox.ok("quitar a.pgn");
    }
}

#[test]
fn an_index_that_only_the_shell_can_keep_up_is_dropped_with_its_statement() {
    let statement = "CREATE INDEX \"el mío\" ON games (sha3(moves))";
    let sandbox = with_index("sha3", statement);
    assert_has(&sandbox.run("import a.pgn").err, &[statement]);
    assert_eq!(sandbox.json("estado")["partidas"], 1);
}
