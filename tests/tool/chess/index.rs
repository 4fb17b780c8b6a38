//! What the index knows of positions, and what becomes of it when games are edited by hand.

use serde_json::json;

use crate::support::{Sandbox, assert_has, game};

const MENDER: &str = "«tool ajedrez reindexar»";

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
fn deleted_games_warn_until_the_index_is_rebuilt() {
    let sandbox = edited("DELETE FROM games WHERE id = 1");
    for question in [
        "resumen",
        "explorar",
        "partidas --tablero inicial",
        "ordenar",
        "ganadas Ana",
    ] {
        assert_has(&sandbox.run(&format!("ajedrez {question}")).err, &[MENDER]);
    }
    assert_has(&sandbox.run("estado").err, &[MENDER]);
    assert_eq!(sandbox.json("ajedrez reindexar")["partidas"], 1);
    assert_eq!(sandbox.run("ajedrez resumen").err, "");
    assert_eq!(sandbox.json("estado")["fuentes"][0]["filas"], 1);
    sandbox.ok("import a.pgn");
    assert_eq!(sandbox.json("ajedrez ganadas Ana")["victorias"], 2);
}

#[test]
fn the_next_import_rebuilds_too() {
    let sandbox = edited("UPDATE games SET result = '0-1'");
    assert_has(&sandbox.run("ajedrez mediana").err, &[MENDER]);
    sandbox.write("b.pgn", game("Eva", "Ana", "c4", "1-0"));
    sandbox.ok("import b.pgn");
    assert_eq!(sandbox.json("ajedrez ganadas Eva")["victorias"], 2);
    assert_eq!(sandbox.run("ajedrez mediana").err, "");
}
