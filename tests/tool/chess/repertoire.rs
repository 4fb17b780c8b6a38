//! `ajedrez repertorio`.

use serde_json::{Value, json};

use crate::support::{Sandbox, assert_has, column, game, gzip, zip};

const LINES: &str = "1. e4 e5 (1... c5 2. Nf3 d6 (2... Nc6 3. Bb5) 3. d4) 2. Nf3 Nc6 3. Bc4 *\n";
const OF_ANA: &str = "--color blancas --jugador Ana";

fn club() -> Sandbox {
    let games = [
        game("Ana", "Beto", "e4 e5 Nf3 Nc6 Bc4 Bc5 c3", "1-0"),
        game("Ana", "Beto", "e4 e6 d4", "0-1"),
        game("Ana", "Ciro", "e4 c5 Nf3 Nc6 d4", "1-0"),
        game("Ana", "Beto", "e4 c5 Nf3 Nc6 d4 cxd4", "1/2-1/2"),
        game("Ana", "Ciro", "e4", "*"),
        game("Beto", "Ana", "d4 d5", "1-0"),
        game("Ciro", "Beto", "Nf3 c5 e4 g6", "0-1"),
        "[FEN \"4k3/8/8/8/8/8/8/R3K3 w - - 0 1\"]\n".to_owned()
            + &game("Ana", "Beto", "Ra2", "1-0"),
    ];
    let sandbox = Sandbox::with(&[("a.pgn", &games.concat())]);
    sandbox.write("r.pgn", LINES);
    sandbox
}

fn totals(answer: &Value) -> Value {
    json!(["partidas", "propias", "del_rival", "sin_salir"].map(|key| &answer[key]))
}

#[test]
fn a_game_leaves_with_the_first_move_that_the_repertoire_lacks() {
    let club = club();
    let answer = club.json(&format!("ajedrez repertorio r.pgn {OF_ANA}"));
    assert_eq!(totals(&answer), json!([5, 2, 1, 2]));
    let commonest = json!({
        "fen": "r1bqkbnr/pp1ppppp/2n5/2p5/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - 2 3",
        "jugada": "d4", "propia": true, "partidas": 2, "victorias": 1, "tablas": 1, "derrotas": 0,
        "linea": "1. e4 c5 2. Nf3 Nc6", "previstas": ["Bb5"], "siguen": [], "numeros": [3, 4],
    });
    assert_eq!(answer["salidas"][0], commonest);
    assert_eq!(column(&answer["salidas"], "propia"), json!([true, false]));

    let text = club.ok(&format!("ajedrez repertorio r.pgn {OF_ANA}"));
    assert_has(
        &text,
        &[
            "75 %  3. d4   Ab5       1. e4 c5 2. Cf3 Cc6",
            "1... e6",
            "e5 o c5",
        ],
    );
    let rows = club.ok(&format!(
        "ajedrez repertorio r.pgn {OF_ANA} --limite 1 --formato csv"
    ));
    assert!(rows.starts_with("fen,jugada,propia,partidas,") && rows.lines().count() == 2);
    let filtered = club.json(&format!("ajedrez repertorio r.pgn {OF_ANA} --contra Ciro"));
    assert_eq!(totals(&filtered), json!([2, 1, 0, 1]));
    let as_black = club.json("ajedrez repertorio r.pgn --color negras --jugador Beto");
    assert_eq!(totals(&as_black), json!([4, 1, 2, 1]));
}

#[test]
fn positions_count_and_not_the_order_of_moves() {
    let lines = "1. d4 d5 2. c4 e6 3. Nc3 Nf6 4. Bg5 *\n\n1. d4 e6 2. c4 Nf6 *\n";
    let games = [
        // 2... d5 is in no line, and leads to a position that is.
        game("Ana", "Beto", "d4 e6 c4 d5 Nc3 Nf6 Bg5", "*"),
        // It goes past the end of a line, comes back, and then leaves.
        game("Ana", "Beto", "d4 e6 c4 Nf6 Nc3 d5 Bf4", "*"),
    ];
    let sandbox = Sandbox::with(&[("a.pgn", &games.concat())]);
    sandbox.write("r.pgn", lines);
    let answer = sandbox.json(&format!("ajedrez repertorio r.pgn {OF_ANA}"));
    assert_eq!(totals(&answer), json!([2, 1, 0, 1]));
    assert_eq!(column(&answer["salidas"], "jugada"), json!(["Bf4"]));
}

#[test]
fn with_only_a_rival_it_shows_what_they_play() {
    let club = club();
    let command = "ajedrez repertorio r.pgn --color blancas --contra Beto";
    let answer = club.json(command);
    assert_eq!(totals(&answer), json!([4, 2, 1, 1]));
    let replies = &answer["respuestas"];
    assert_eq!(
        column(replies, "jugada"),
        json!(["e5", "e6", "c5", "Nc6", "Nc6", "g6", "Bc5"])
    );
    assert_eq!(replies[4]["siguen"], json!(["Bb5"]));
    let text = club.ok(command);
    assert_has(
        &text,
        &[
            "Lo que juega Beto",
            "1... e6   sin preparar",
            "3... Ac5  fin de la línea",
        ],
    );
}

#[test]
fn a_repertoire_reads_alike_as_any_program_exports_it() {
    let study = "[Event \"Blancas: Introducción\"]\n[Result \"*\"]\n[Variant \"Standard\"]\n[ChapterName \"Introducción\"]\n\n\
        { Sin jugadas. } *\n\n\n\
        [Event \"Blancas: Italiana\"]\n[Result \"*\"]\n\n\
        1. e4 { [%cal Gg1f3] } 1... e5 2. Nf3! { Ataca e5 } { [%csl Re5] } 2... Nc6 3. Bc4 $14 *\n\n\n\
        [Event \"Blancas: Siciliana\"]\n[Result \"*\"]\n[SetUp \"1\"]\n\
        [FEN \"rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3 0 1\"]\n\n\
        1... c5 2. Nf3 d6 (2... Nc6 3. Bb5) 3. d4 *\n";
    let chessbase = "\u{feff}[Event \"?\"]\r\n[White \"1.e4\"]\r\n[Black \"?\"]\r\n[Result \"Line\"]\r\n\r\n\
        1. e4 e5 ({Tambi\u{e9}n} 1... c5 2. Nf3 d6 (2... Nc6 $5 3.\r\nBb5 {[#]}) 3. d4) 2. Nf3 Nc6 3. Bc4 Z0 4. Ng5 *\r\n";
    let typed = "1.e4 e5 2.Cf3 Cc6 3.Ac4\n\n1.e4 c5 2.Cf3 d6 3.d4\n\n1.e4 c5 2.Cf3 Cc6 3.Ab5\n";
    let club = club();
    let exits =
        |files| club.json(&format!("ajedrez repertorio {files} {OF_ANA}"))["salidas"].take();
    let expected = exits("r.pgn");
    let (first, second) = typed.split_once('\n').unwrap();
    for (name, content) in [
        ("estudio.pgn", study.into()),
        ("chessbase.pgn", chessbase.into()),
        ("a mano.txt", typed.into()),
        ("renglones.txt", typed.replace("\n\n", "\n").into()),
        (
            "sangrado.txt",
            typed.replace("\n\n1.", "\r\n \r\n  1. ").into(),
        ),
        ("r.pgn.gz", gzip(LINES)),
        ("r.zip", zip(&[("1.pgn", first), ("2.pgn", second)])),
    ] {
        club.write(name, content);
        let ran = club.run(&format!(
            "ajedrez repertorio '{name}' {OF_ANA} --formato json"
        ));
        assert_eq!(ran.err, "", "{name}");
        assert_eq!(
            serde_json::from_str::<Value>(&ran.out).unwrap()["salidas"],
            expected,
            "{name}"
        );
    }
}

#[test]
fn a_line_that_starts_again_does_not_go_on_from_the_one_above() {
    let club = club();
    for (lines, positions) in [
        ("1.e4 e5\n1.d4 d5\n", 5),
        ("1.e4 e5\n1.e4 e5\n2.d4\n", 4),
        ("1. e4\n1. e5\n2. d4\n", 4),
        ("1. e4 e5 (\n1. c5) 2. d4\n", 5),
    ] {
        club.write("r.pgn", lines);
        let answer = club.json(&format!("ajedrez repertorio r.pgn {OF_ANA}"));
        assert_eq!(answer["posiciones"], positions, "{lines}");
    }
    club.write("r.pgn", "1.e4 e5\n1.d4 d5\n");
    let answer = club.json(&format!("ajedrez repertorio r.pgn {OF_ANA}"));
    assert_eq!(totals(&answer), json!([5, 0, 3, 2]));
}

#[test]
fn what_can_not_be_read_is_named() {
    let club = club();
    for (content, parts) in [
        (
            "1. e4 e5 (1... c5 2. Nf6 d6) 2. Nf3 *",
            ["línea 1", "«Nf6» de una variante"],
        ),
        (
            "1. e4 e5 (o bien)\n(1... c4 2. Nf3) 2. Nf3 *",
            ["línea 2", "«c4»"],
        ),
        ("1. e4 *\n\n1. d4 d4 *", ["1 partida rechazada", "línea 3"]),
    ] {
        club.write("mal.pgn", content);
        assert_has(
            &club
                .run(&format!("ajedrez repertorio mal.pgn {OF_ANA}"))
                .err,
            &parts,
        );
    }
    for (content, reason) in [
        ("[Event \"Vacío\"]\n\n*\n", "ninguna jugada"),
        ("hola", "mal.pgn no está en PGN"),
    ] {
        club.write("mal.pgn", content);
        club.fails(&format!("ajedrez repertorio mal.pgn {OF_ANA}"), &[reason]);
    }
    for options in ["--jugador Ana", "--color blancas"] {
        assert_eq!(
            club.run(&format!("ajedrez repertorio r.pgn {options}"))
                .status,
            Some(2)
        );
    }
}
