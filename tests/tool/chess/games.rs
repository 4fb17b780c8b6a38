//! One game with its annotations, its mistakes, and moves that can be typed back.

use serde_json::json;

use crate::support::{Sandbox, assert_has, column, game};

const ANNOTATED: &str = "{ Antes } 1. e4 { [%eval 0.2] [%clk 0:03:00] La de siempre } 1... e5 $1 { [%eval 0.3] }
    (1... c5 { Siciliana } 2. Nf3 (2. c3) 2... d6) 2. Qh5 { [%eval -0.1] } 2... Ke7?? { [%eval #1] } (2... Nc6 3. Bc4)
    3. Qxe5#";

fn annotated() -> Sandbox {
    let throws_away = "1. d4 { [%eval 2.0] } 1... d5 { [%eval 2.0] } 2. Bh6 { [%eval -1.0] }";
    let pgn = game("Ana", "Beto", ANNOTATED, "1-0") + &game("Ana", "Ciro", throws_away, "0-1");
    Sandbox::with(&[("a.pgn", &pgn)])
}

#[test]
fn a_game_has_its_moves_and_variations_with_their_positions() {
    let view = annotated().json("ajedrez partida 1 --jugada 1n");
    assert_eq!(view["comentario"], "Antes");
    assert_eq!(
        column(&view["jugadas"], "eval"),
        json!([0.2, 0.3, -0.1, null, null])
    );
    assert_eq!(
        column(&view["jugadas"], "mate"),
        json!([null, null, null, 1, null])
    );
    assert_eq!(view["jugadas"][0]["reloj"], 180.0);
    assert_eq!(view["jugadas"][0]["comentario"], "La de siempre");
    assert_eq!(view["jugadas"][3]["nags"], json!([4]));
    assert_eq!(
        view["fen"],
        "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2"
    );
    let variations = &view["variantes"];
    assert_eq!(column(variations, "de"), json!([null, 0, null]));
    assert_eq!(column(variations, "en"), json!([1, 1, 3]));
    assert_eq!(
        column(&variations[0]["jugadas"], "uci"),
        json!(["c7c5", "g1f3", "d7d6"])
    );
    assert_eq!(
        variations[1]["jugadas"][0]["fen"],
        "rnbqkbnr/pp1ppppp/8/2p5/4P3/2P5/PP1P1PPP/RNBQKBNR b KQkq - 0 2"
    );
}

#[test]
fn a_game_is_printed_drawn_and_exported() {
    let sandbox = annotated();
    assert_has(
        &sandbox.ok("ajedrez partida 1"),
        &["e5!", "2. Cf3", "Re7??", "{Siciliana}", "Tras 3. Dxe5#"],
    );
    assert_has(
        &sandbox.ok("ajedrez partida 1 --notacion en --jugada 1"),
        &["Ke7??", "+0.20", "0:03:00"],
    );
    assert_has(
        &sandbox.ok("ajedrez partida 1 --pgn"),
        &["[%clk 0:03:00]", "( 2. c3 )"],
    );
    assert_has(
        &sandbox.run("ajedrez partidas --pgn").err,
        &["2 partidas", "--anotadas"],
    );
    sandbox.ok("ajedrez partida 1 --salida b.svg");
    sandbox.ok("ajedrez partida 1 --salida n.svg --girar");
    assert_has(
        &sandbox.read("b.svg"),
        &[r#"<text x="47" y="438">a</text>"#],
    );
    assert_has(
        &sandbox.read("n.svg"),
        &[r#"<text x="47" y="438">h</text>"#],
    );
    sandbox.fails("ajedrez partida 3", &["de la 1 a la 2"]);
    sandbox.fails("ajedrez partida 1 --jugada 6", &["de 0 a 5"]);
}

#[test]
fn mistakes_go_worst_first() {
    let sandbox = annotated();
    let mistakes = sandbox.json("ajedrez errores");
    assert_eq!(column(&mistakes, "jugada"), json!(["Ke7", "Bh6"]));
    assert_eq!(column(&mistakes, "movimiento"), json!([2, 2]));
    assert_eq!(mistakes[0]["despues"], -1.0);
    assert_eq!(mistakes[0]["mejor"], json!(["Nc6", "Bc4"]));
    assert!((mistakes[1]["antes"].as_f64().unwrap() - 0.352_42).abs() < 1e-4);
    assert_eq!(
        sandbox.column("ajedrez errores --jugador Ana", "numero"),
        json!([2])
    );
}

#[test]
fn a_worksheet_has_six_diagrams_a_page_and_then_the_answers() {
    let pgn = game("Ana", "Beto", ANNOTATED, "1-0").repeat(7);
    let sandbox = Sandbox::with(&[("a.pgn", &pgn)]);
    sandbox.ok("ajedrez duplicadas --incluir");
    for command in ["errores", "partidas --mate"] {
        assert_eq!(
            sandbox.json(&format!("ajedrez {command} --salida a.pdf"))["ejercicios"],
            7
        );
        assert_has(&sandbox.read("a.pdf"), &["%PDF-", "/Count 3"]);
    }
    assert_eq!(
        sandbox.json("ajedrez errores --jugador Ana --salida b.pdf")["ejercicios"],
        0
    );
    assert!(!sandbox.path("b.pdf").exists());
}

/// Both the king and a rook can go to f1, whose letter is `R` in one language each.
#[test]
fn a_printed_move_can_be_typed_back() {
    let opening = "e4 e5 Nf3 Nf6 Be2 Be7";
    let pgn = [("Kf1", "Ana"), ("Rf1", "Beto")]
        .map(|(last, name)| game(name, "?", &format!("{opening} {last}"), "*"));
    let sandbox = Sandbox::with(&[("a.pgn", &pgn.concat())]);
    for line in [
        opening,
        "e4 e5 Cf3 Cf6 Ae2 Ae7",
        "e2e4 e7e5 g1f3 g8f6 f1e2 f8e7",
    ] {
        for notation in ["", "--notacion es", "--notacion en"] {
            let table = sandbox.ok(&format!("ajedrez explorar --jugadas '{line}' {notation}"));
            let rows = table
                .lines()
                .skip_while(|row| !row.starts_with("Jugada"))
                .skip(1);
            for (row, name) in rows.zip(["Ana", "Beto"]) {
                let printed = row.split(' ').next().unwrap();
                let question = format!("ajedrez partidas --jugadas '{line} {printed}'");
                assert_eq!(
                    sandbox.column(&question, "blancas"),
                    json!([name]),
                    "{question}"
                );
            }
        }
    }
    assert_has(
        &sandbox.ok(&format!("ajedrez explorar --jugadas '{opening}'")),
        &["\nKf1 ", "\nRf1 "],
    );
    assert_has(
        &sandbox.ok("ajedrez explorar --jugadas 'e4 e5'"),
        &["\nCf3 "],
    );
}

#[test]
fn legal_moves_need_no_database() {
    let sandbox = Sandbox::new();
    let moves = sandbox.column("ajedrez legales 'k7/8/8/8/8/8/1r6/K7 w - -'", "jugada");
    assert_eq!(moves, json!(["Kxb2"]));
    assert_has(&sandbox.ok("ajedrez legales inicial"), &["20", "Cf3"]);
    sandbox.fails("ajedrez legales 8/8/8/8/8/8/8/8", &["reyes"]);
}

#[test]
fn an_alias_is_its_player_in_every_answer() {
    let games = [
        ("Gil, Ana", "Beto"),
        ("Gil,A", "Beto"),
        ("Beto", "Gil,A"),
        ("Gil, Bea", "Beto"),
    ];
    let pgn = games
        .map(|(white, black)| game(white, black, "e4", "1-0"))
        .concat();
    let sandbox = Sandbox::with(&[("a.pgn", &pgn)]);
    sandbox.ok("ajedrez duplicadas --incluir");
    let joined = json!([{"jugador": "Gil, Ana", "alias": ["Gil,A"]}]);
    assert_eq!(sandbox.json("ajedrez alias --sugerir"), joined);
    assert_has(
        &sandbox.run("ajedrez ganadas 'Ana Gil'").err,
        &["«Gil, Ana»", "«Gil,A»"],
    );
    assert_eq!(sandbox.json("ajedrez alias 'gil, ana' gil,a"), joined);
    assert_eq!(
        sandbox.json("ajedrez ganadas gil,a"),
        json!({"jugador": "Gil, Ana", "victorias": 2})
    );
    assert_eq!(
        sandbox.column("ajedrez jugador Beto --por rival", "partidas"),
        json!([3, 1])
    );
    assert_eq!(
        sandbox.column("ajedrez partidas --jugador Gil,A", "blancas"),
        json!(["Gil, Ana", "Gil,A", "Beto"])
    );
    assert_eq!(
        sandbox.column("ajedrez duplicadas --lista", "original"),
        json!([1])
    );

    sandbox.write("a.pgn", pgn + &game("Gil,A", "Ciro", "d4", "1-0"));
    assert!(!sandbox.run("import a.pgn").err.contains("ya no trae"));
    sandbox.fails(
        "ajedrez alias --quitar 'Gil, Ana'",
        &["no es un alias", "«Gil,A»"],
    );
    sandbox.fails("ajedrez alias Beto ?", &["desconocido"]);
    assert_eq!(sandbox.json("ajedrez alias --quitar Gil,A"), json!([]));
    assert_eq!(sandbox.json("ajedrez ganadas Gil,A")["victorias"], 2);
    assert_eq!(sandbox.json("ajedrez duplicadas")["duplicadas"], 0);
    assert_has(
        &sandbox.run("ajedrez alias Beto Bet0").err,
        &["«Bet0» queda guardado"],
    );
}
