//! A database of each released format must open whole, for good. Never remake a fixture: add one.
//!
//! `format-2.db.gz` was written by 0.1.0 from one small file of each kind, with a puzzle half solved.

use std::io::Read;

use serde_json::json;

use crate::support::{Sandbox, assert_has, game};

fn opened(packed: &[u8]) -> Sandbox {
    let (sandbox, mut bytes) = (Sandbox::new(), Vec::new());
    flate2::read::GzDecoder::new(packed)
        .read_to_end(&mut bytes)
        .unwrap();
    sandbox.write("tool.db", bytes);
    sandbox
}

#[test]
fn format_2_answers_and_takes_changes() {
    let sandbox = opened(include_bytes!("../fixtures/format-2.db.gz"));
    let counts = || {
        let status = sandbox.json("estado");
        [
            "palabras", "frases", "partidas", "tableros", "personas", "vinculos",
        ]
        .map(|key| status[key].as_u64().unwrap())
    };
    assert_eq!(counts(), [3, 1, 73, 11, 7, 4]);
    assert_eq!(sandbox.column("rechazos", "linea"), json!([4, 4]));
    assert_has(&sandbox.ok("grilla -n 1 -s"), &["1 SoL\n2 Oh\n"]);
    assert_has(&sandbox.ok("grilla --continuar"), &["1 SoL\n2 ..\n"]);
    assert_eq!(sandbox.json("ajedrez explorar")[0]["partidas"], 70);
    assert_eq!(
        sandbox.json("ajedrez duplicadas"),
        json!({"duplicadas": 1, "excluidas": true})
    );
    assert_has(
        &sandbox.ok("ajedrez partidas --jugador Muñoz --pgn"),
        &["1... O-O-O 2. O-O *"],
    );
    assert_eq!(sandbox.json("parentesco ana ciro")["relacion"], "nieto");
    assert_eq!(
        sandbox.json("parentesco I1 'jose paz'")["relacion"],
        "hijo adoptivo"
    );
    assert_eq!(sandbox.json("parentesco I1 I2")["relacion"], "cónyuge");

    sandbox.write(
        "a.pgn",
        game("Ana", "Beto", "e4 e5", "1-0").replace("[Result", "[Round \"1\"]\n[Result"),
    );
    assert_eq!(sandbox.json("import a.pgn")["duplicadas"], 2);
    let sources = sandbox.json("estado")["fuentes"].take();
    for kind in ["partidas", "parentesco"] {
        let source = sources
            .as_array()
            .unwrap()
            .iter()
            .find(|source| source["tipo"] == kind)
            .unwrap();
        sandbox.ok(&format!("quitar '{}'", source["ruta"].as_str().unwrap()));
    }
    assert_eq!(counts(), [3, 1, 71, 6, 4, 2]);
}
