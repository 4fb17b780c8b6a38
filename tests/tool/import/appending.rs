//! A download that takes the name of an earlier one.

use serde_json::json;

use crate::support::{Sandbox, assert_has, game, zip};

fn month(player: &str) -> String {
    game(player, "Rival", "e4 e5", "1-0")
}

fn players(sandbox: &Sandbox) -> Vec<String> {
    sandbox.sql("SELECT white FROM games ORDER BY id")
}

#[test]
fn a_path_that_appends_keeps_every_content_until_it_is_removed() {
    let sandbox = Sandbox::with(&[("a.pgn", &month("Enero"))]);
    sandbox.write("a.pgn", month("Febrero"));
    assert_eq!(sandbox.imported("a.pgn --anadir", "estado"), "importada");
    sandbox.write("a.pgn", month("Marzo"));
    assert_eq!(sandbox.run("import .").err, "");
    sandbox.write("a.pgn", month("Enero"));
    assert_eq!(sandbox.imported("a.pgn", "estado"), "sin cambios");

    sandbox
        .database()
        .execute_batch("UPDATE sources SET reader = 0")
        .unwrap();
    sandbox.ok("import a.pgn");
    assert_eq!(players(&sandbox), ["Enero", "Febrero", "Marzo"]);
    sandbox.ok("quitar a.pgn");
    assert_eq!(sandbox.json("estado")["fuentes"], json!([]));
}

#[test]
fn an_archive_that_appends_keeps_the_members_that_it_loses() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.zip",
        zip(&[("1.pgn", &month("A")), ("2.pgn", &month("B"))]),
    );
    sandbox.ok("import a.zip --anadir");
    sandbox.write(
        "a.zip",
        zip(&[("2.pgn", &month("C")), ("3.pgn", &month("D"))]),
    );
    sandbox.ok("import a.zip");
    assert_eq!(players(&sandbox), ["A", "B", "C", "D"]);
}

#[test]
fn a_replacement_says_how_many_games_went() {
    let sandbox = Sandbox::with(&[("a.pgn", &["A", "B", "C"].map(month).concat())]);
    sandbox.write("a.pgn", ["A", "B", "C", "D"].map(month).concat());
    assert_eq!(sandbox.run("import a.pgn").err, "");
    sandbox.write("a.pgn", ["C", "E"].map(month).concat());
    assert_has(
        &sandbox.run("import a.pgn").err,
        &["3 partidas", "--anadir"],
    );
}

#[test]
fn earlier_contents_stay_with_their_path_when_its_file_moves() {
    let sandbox = Sandbox::with(&[("a.pgn", &month("Enero"))]);
    sandbox.write("a.pgn", month("Febrero"));
    sandbox.ok("import a.pgn --anadir");
    std::fs::rename(sandbox.path("a.pgn"), sandbox.path("febrero.pgn")).unwrap();
    assert_has(&sandbox.ok("import febrero.pgn"), &["movida"]);
    sandbox.ok("quitar febrero.pgn");
    for name in ["Marzo", "Abril"] {
        sandbox.write("a.pgn", month(name));
        sandbox.ok("import a.pgn");
    }
    assert_eq!(players(&sandbox), ["Enero", "Marzo", "Abril"]);
}
