//! What `quitar` leaves, and when it asks.

use memchr::memmem;

use super::bytes;
use crate::family::genealogy::gedcom;
use crate::released::format_3;
use crate::support::{Sandbox, SeededRng, game};

/// In every name that is to be removed, and in its key.
const SECRET: &str = "zqxw";

fn traces(sandbox: &Sandbox, word: &str) -> usize {
    let file = bytes(sandbox, "tool.db").to_ascii_lowercase();
    memmem::find_iter(&file, word).count()
}

/// The names of any two of these sort among each other, so their keys share pages.
fn links(rng: &mut SeededRng, surname: &str, count: usize) -> String {
    let mut name = || {
        let padding = "a".repeat(rng.below(30));
        format!("P{} {surname}{padding}", rng.below(1_000_000_000))
    };
    let rows = (0..count).map(|_| format!("{},{}\n", name(), name()));
    "padre,hijo\n".to_owned() + &rows.collect::<String>()
}

#[test]
fn no_name_stays_in_pages_that_later_imports_have_rearranged() {
    let mut rng = SeededRng::new(1);
    let sandbox = Sandbox::with(&[("secreto.csv", &links(&mut rng, SECRET, 900))]);
    for number in 0..8 {
        sandbox.write(&format!("{number}.csv"), links(&mut rng, "Gil", 2500));
        sandbox.ok(&format!("import {number}.csv"));
    }
    sandbox.write("secreto.csv", links(&mut rng, SECRET, 800));
    sandbox.ok("import secreto.csv");
    let size = bytes(&sandbox, "tool.db").len();
    assert!(traces(&sandbox, SECRET) > 0);

    assert_eq!(sandbox.run("quitar secreto.csv").err, "");
    assert_eq!(traces(&sandbox, SECRET), 0);
    assert_eq!(traces(&sandbox, "secreto.csv"), 0);
    assert!(bytes(&sandbox, "tool.db").len() >= size, "it was packed");
    assert!(!sandbox.path("tool.db-journal").exists());
    assert_eq!(sandbox.sql("PRAGMA integrity_check"), ["ok"]);
    assert_eq!(sandbox.json("estado")["vinculos"], 8 * 2500);
}

/// SQLite leaves such copies only now and then, so here they are put in place.
#[test]
fn no_name_stays_in_a_free_page_or_in_the_middle_of_one_in_use() {
    const PAGE_BYTES: usize = 16384;
    let sandbox = Sandbox::with(&[("a.csv", "padre,hijo\nZqxw,Ana\n")]);
    let freed = "PRAGMA secure_delete = OFF;
                 CREATE TABLE t AS SELECT name, zeroblob(40000), name FROM people; DROP TABLE t";
    sandbox.database().execute_batch(freed).unwrap();
    let root = "SELECT CAST(rootpage AS TEXT) FROM sqlite_schema WHERE name = 'person_keys'";
    let page: usize = sandbox.sql(root)[0].parse().unwrap();
    let mut file = bytes(&sandbox, "tool.db");
    let middle = page * PAGE_BYTES - PAGE_BYTES / 2;
    file[middle..][..SECRET.len()].copy_from_slice(SECRET.as_bytes());
    sandbox.write("tool.db", &file);

    sandbox.ok("quitar a.csv");
    assert_eq!(traces(&sandbox, SECRET), 0);
    assert_eq!(bytes(&sandbox, "tool.db").len(), file.len());
}

#[test]
fn no_kind_of_file_leaves_a_name_in_either_journal_mode() {
    for journal_mode in ["DELETE", "WAL"] {
        let sandbox = Sandbox::with_examples();
        let pragma = format!("PRAGMA journal_mode = {journal_mode}");
        sandbox.sql(&pragma);
        let rejected = game("A", "B", "e4 Zqxw", "*");
        sandbox.write(
            "d/a.pgn",
            game("Zqxw", "Beto", "e4 {Zqxw}", "1-0") + &rejected,
        );
        sandbox.write("d/a.ged", gedcom("I1 Eva Zqxw|F|1900;2 PLAC Zqxw"));
        sandbox.write("d/w.csv", "palabra,definicion\nazqxwa,La de Zqxw\n");
        sandbox.write("d/f.csv", "\"Más vale tarde que nunca\"|2,5|Zqxw\n");
        sandbox.ok("import d");
        assert_eq!(sandbox.run("quitar d").err, "");
        assert_eq!(traces(&sandbox, SECRET), 0);
        assert_eq!(sandbox.file_names(), ["d", "tool.db"]);
    }
}

#[test]
fn a_suspended_edit_keeps_a_name_until_it_is_undone() {
    let [mine, theirs] = ["I1 Eva Paz|F", "I1 Eva Zqxw|F"].map(gedcom);
    let sandbox = Sandbox::with(&[("a.ged", &mine), ("b.ged", &theirs)]);
    sandbox.ok("familia unir a.ged:I1 b.ged:I1");
    sandbox.ok("quitar b.ged");
    assert!(sandbox.ok("cambios").contains("Eva Zqxw"));
    sandbox.ok("deshacer");
    assert_eq!(traces(&sandbox, SECRET), 0);
}

#[test]
fn what_an_earlier_release_left_goes_too() {
    let sandbox = format_3();
    let leftover = "PRAGMA secure_delete = OFF; INSERT INTO settings VALUES ('zqxwzqxw', 'zqxw');
                    DELETE FROM settings WHERE name = 'zqxwzqxw'";
    sandbox.database().execute_batch(leftover).unwrap();
    let path = sandbox.sql("SELECT path FROM files").remove(0);
    sandbox.ok(&format!("quitar '{path}'"));
    assert_eq!(traces(&sandbox, SECRET), 0);
}

#[cfg(target_os = "linux")]
#[test]
fn on_a_terminal_it_asks_before_losing_what_no_file_has() {
    use std::io::Write;

    let asked = |sandbox: &Sandbox, arguments: &str, reply: &str| {
        let (mut keyboard, input) = crate::grid::terminal::terminal();
        writeln!(keyboard, "{reply}").unwrap();
        let mut command = sandbox.command(&format!("quitar {arguments}"));
        let ran = command.stdin(input).output().unwrap();
        let has_asked = String::from_utf8_lossy(&ran.stderr).contains("[s/N]");
        (has_asked, ran.status.success())
    };
    let month = |player| game(player, "Rival", "e4 e5", "1-0");
    let names = ["a.pgn", "igual.pgn", "borrado.pgn", "editado.pgn"];
    let sandbox = Sandbox::with_examples();
    for name in names {
        sandbox.write(name, month(name));
    }
    sandbox.ok("import .");
    sandbox.write("a.pgn", month("Febrero"));
    sandbox.ok("import a.pgn --anadir");
    sandbox.feed("import -", month("Tubo"));
    sandbox.shell("rm borrado.pgn; echo > editado.pgn");

    let before = sandbox.ok("estado");
    for path in ["a.pgn", "borrado.pgn", "editado.pgn", "-"] {
        assert_eq!(asked(&sandbox, path, ""), (true, false), "{path}");
    }
    assert_eq!(sandbox.ok("estado"), before);
    assert_eq!(asked(&sandbox, "a.pgn", "Sí"), (true, true));
    for arguments in ["igual.pgn", "--ejemplos", "borrado.pgn --si"] {
        assert_eq!(asked(&sandbox, arguments, "no"), (false, true));
    }
    assert_eq!(sandbox.json("estado")["partidas"], 2);
}
