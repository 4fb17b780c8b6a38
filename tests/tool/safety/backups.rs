//! `copia`, `restaurar`, and a backup that is copied by hand.

use std::fs;

use super::{bytes, mode};
use crate::faults::import_until_the_file_grows;
use crate::released::format_3;
use crate::support::{LINKS, Sandbox, WORDS, assert_has};

/// With a backup of its people alone, and the status that the backup has.
fn backed_up() -> (Sandbox, String) {
    let sandbox = Sandbox::with(&[("f.csv", LINKS)]);
    let status = sandbox.ok("estado");
    sandbox.ok("copia c.db");
    sandbox.write("w.csv", WORDS);
    sandbox.ok("import w.csv");
    (sandbox, status)
}

fn kill_an_import(sandbox: &Sandbox) {
    let (mut import, _input) = import_until_the_file_grows(sandbox);
    import.kill().unwrap();
    import.wait().unwrap();
}

#[test]
fn a_backup_is_restored_over_a_sound_a_damaged_or_a_missing_database() {
    let (sandbox, status) = backed_up();
    let backup = bytes(&sandbox, "c.db");
    let sound = bytes(&sandbox, "tool.db");
    let mut ruined_inside = sound.clone();
    ruined_inside[100_000..].fill(7);
    let mut ruined_schema = sound.clone();
    ruined_schema[100..].fill(7);
    let cut = &sound[..sound.len() / 2];
    for content in [
        &sound[..],
        &ruined_inside,
        &ruined_schema,
        cut,
        b"ruina",
        b"",
    ] {
        sandbox.write("tool.db", content);
        sandbox.ok("restaurar c.db");
        assert_eq!(sandbox.ok("estado"), status);
        assert_eq!(sandbox.sql("PRAGMA integrity_check"), ["ok"]);
    }
    assert_has(&sandbox.shell("head -c 5 tool.db.danada*").out, &["ruina"]);
    fs::remove_file(sandbox.path("tool.db")).unwrap();
    sandbox.ok("restaurar c.db");
    assert_eq!(sandbox.ok("estado"), status);
    assert!(bytes(&sandbox, "c.db") == backup);
}

#[test]
fn neither_command_destroys_a_file_for_one_that_is_not_ours() {
    let (sandbox, _) = backed_up();
    let other = rusqlite::Connection::open(sandbox.path("ajena.db")).unwrap();
    other.execute_batch("CREATE TABLE t (x)").unwrap();
    let mut damaged = bytes(&sandbox, "c.db");
    damaged[200_000..].fill(7);
    sandbox.write("rota.db", damaged);
    sandbox.write("vacia.db", "");
    sandbox.shell("cp c.db fija.db; chmod 444 fija.db");
    let contents = || sandbox.shell("cksum *").out;
    let before = contents();

    for name in [
        "w.csv", "ajena.db", "rota.db", "vacia.db", "nada.db", "tool.db",
    ] {
        sandbox.fails(&format!("restaurar {name}"), &[name]);
    }
    for name in ["w.csv", "ajena.db", "fija.db", "tool.db", "tool.db-journal"] {
        sandbox.fails(&format!("copia {name}"), &[name]);
    }
    for name in ["w.csv", "ajena.db"] {
        sandbox.fails(&format!("restaurar c.db --db {name}"), &["no se ha tocado"]);
    }
    sandbox.fails("copia c.db --db rota.db", &["dañada"]);
    assert_eq!(contents(), before);
}

#[test]
fn a_backup_replaces_an_earlier_one_and_is_as_private_as_the_database() {
    let (sandbox, _) = backed_up();
    sandbox.shell("chmod 600 tool.db; umask 0; tool copia c.db; tool copia d.db");
    sandbox.shell("umask 0; tool restaurar c.db --db e.db");
    for name in ["c.db", "d.db", "e.db"] {
        assert_eq!(mode(&sandbox, name), 0o600);
        assert_eq!(sandbox.json(&format!("estado --db {name}"))["palabras"], 8);
    }
}

#[test]
fn an_old_database_is_copied_without_being_upgraded() {
    let sandbox = format_3();
    let before = bytes(&sandbox, "tool.db");
    sandbox.ok("copia c.db");
    assert!(bytes(&sandbox, "tool.db") == before);
    sandbox.ok("restaurar c.db --db otra.db");
    assert_eq!(sandbox.ok("estado --db otra.db"), sandbox.ok("estado"));
}

#[test]
fn a_backup_copied_by_hand_over_a_killed_import_is_refused_untouched() {
    let (sandbox, status) = backed_up();
    // One is an earlier state of the same file, and one has had as many commits.
    sandbox.shell("cp tool.db antes.db; cp tool.db otra.db; tool quitar f.csv --db otra.db");
    sandbox.ok("quitar w.csv");
    kill_an_import(&sandbox);
    for name in ["antes.db", "otra.db", "c.db"] {
        sandbox.write("tool.db", bytes(&sandbox, name));
        for line in ["estado", "import w.csv"] {
            sandbox.fails(line, &["tool restaurar", "tool.db-journal"]);
        }
        assert!(bytes(&sandbox, "tool.db") == bytes(&sandbox, name));
    }
    sandbox.ok("restaurar c.db");
    assert_eq!(sandbox.ok("estado"), status);
    assert!(!sandbox.path("tool.db-journal").exists());
}

#[test]
fn the_journal_of_a_killed_first_import_does_not_empty_a_backup() {
    let (sandbox, status) = backed_up();
    sandbox.write("tool.db", "");
    kill_an_import(&sandbox);
    sandbox.shell("cp c.db tool.db");
    assert_has(&sandbox.run("estado").err, &["tool restaurar"]);
    sandbox.shell("rm tool.db");
    sandbox.ok("restaurar c.db");
    assert_eq!(sandbox.ok("estado"), status);
}
