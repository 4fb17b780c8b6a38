//! What the index knows of positions, and what becomes of it when games are edited by hand.

use serde_json::json;

use crate::support::{LINKS, Sandbox, assert_has, game};

#[test]
fn other_rights_make_another_position() {
    let games = [
        "e4 Nf6 e5 d5 exd6",
        "e4 d5 e5 Nf6 exf6",
        "e4 e5 Nf3 Nf6 Bc4 Bc5 O-O",
        "e4 e5 Nf3 Nf6 Bc4 Bc5 Rg1 Ng8 Rh1 Nf6 d3",
    ];
    let pgn = games.map(|moves| game("A", "B", moves, "*")).concat();
    let sandbox = Sandbox::with(&[("a.pgn", &pgn)]);
    let next = |asked: &str| sandbox.column(&format!("ajedrez explorar {asked}"), "jugada");
    assert_eq!(next("--jugadas 'e4 Nf6 e5 d5'"), json!(["exd6"]));
    assert_eq!(next("--jugadas 'e4 d5 e5 Nf6'"), json!(["exf6"]));
    let italian = "rnbqk2r/pppp1ppp/5n2/2b1p3/2B1P3/5N2/PPPP1PPP/RNBQK2R w";
    assert_eq!(
        next(&format!("'{italian} KQkq - 4 4'")),
        json!(["O-O", "Rg1"])
    );
    assert_eq!(next(&format!("'{italian} Qkq -'")), json!(["d3"]));
    assert_eq!(next(&format!("'{italian}'")), json!(["O-O", "d3", "Rg1"]));
    assert_eq!(
        sandbox.column("ajedrez partidas --jugadas 'e4 d5 e5 Nf6'", "linea"),
        json!([7])
    );
}

fn edited(sql: &str) -> Sandbox {
    let pgn = game("Ana", "Beto", "e4", "1-0") + &game("Ana", "Eva", "d4", "1-0");
    let sandbox = Sandbox::with(&[("a.pgn", &pgn)]);
    sandbox.database().execute_batch(sql).unwrap();
    sandbox
}

#[test]
fn the_next_question_follows_an_edit_by_hand() {
    let sandbox = edited("DELETE FROM games WHERE id = 1");
    assert_eq!(sandbox.column("ajedrez partidas", "negras"), json!(["Eva"]));
    assert_eq!(sandbox.json("ajedrez ganadas Ana")["victorias"], 1);
    assert_eq!(sandbox.json("estado")["fuentes"][0]["filas"], 1);
    assert_eq!(sandbox.json("ajedrez reindexar")["partidas"], 1);
    sandbox.ok("import a.pgn");
    assert_eq!(sandbox.json("ajedrez ganadas Ana")["victorias"], 2);
}

#[test]
fn the_next_import_follows_it_too() {
    let sandbox = edited("UPDATE games SET result = '0-1'");
    sandbox.write("b.pgn", game("Eva", "Ana", "c4", "1-0"));
    sandbox.ok("import b.pgn");
    assert_eq!(sandbox.json("ajedrez ganadas Eva")["victorias"], 2);
}

#[test]
fn a_damaged_game_stops_only_the_questions_about_games_until_it_is_mended() {
    let damaged = || {
        let sandbox = edited("UPDATE games SET moves = 'e2' WHERE id = 1");
        sandbox.fails("ajedrez resumen", &["ilegibles"]);
        sandbox.write("f.csv", LINKS);
        sandbox.ok("import f.csv");
        assert_eq!(sandbox.json("parentesco Sofía Íñigo")["grado"], 2);
        assert_has(&sandbox.run("estado").err, &["ilegibles"]);
        sandbox
    };
    let by_import = damaged();
    by_import.ok("import a.pgn");
    let by_hand = damaged();
    let mend = "UPDATE games SET moves = 'e2e4' WHERE id = 1";
    by_hand.database().execute_batch(mend).unwrap();
    for mended in [by_import, by_hand] {
        assert_eq!(mended.json("ajedrez ganadas Ana")["victorias"], 2);
        assert_eq!(mended.run("estado").err, "");
    }
}
