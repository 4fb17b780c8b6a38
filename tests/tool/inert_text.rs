//! Users' text stays text in every output.

use crate::support::{PHRASE, Sandbox, WORDS, assert_has, game};

const NASTY: &str = "=1+1 \"'); DROP TABLE games;-- </script><script>x()</script> \
                     \u{1b}[2J\u{9b}\u{202e} \\N&lt;)(";

fn sandbox() -> Sandbox {
    let json = serde_json::json!({NASTY: ["Hijo"]}).to_string();
    let escaped = NASTY.replace('\\', "\\\\").replace('"', "\\\"");
    let pgn = game(&escaped, "B", "e4", "1-0");
    let words = WORDS.replace("Monstruo de cuento", NASTY);
    Sandbox::with(&[
        ("f.json", &json),
        ("a.pgn", &pgn),
        ("w.csv", &words),
        ("p.csv", &PHRASE.replace("Alan Turing", NASTY)),
    ])
}

#[track_caller]
fn assert_no_controls(text: &str) {
    assert!(text.contains("1+1"), "{text:?}");
    assert!(!text.contains(['\u{1b}', '\u{9b}', '\u{202e}']), "{text:?}");
}

#[test]
fn in_sql_json_csv_pgn_and_the_terminal() {
    let sandbox = sandbox();
    assert_eq!(sandbox.sql("SELECT name FROM players WHERE wins"), [NASTY]);
    assert_eq!(sandbox.json("ajedrez mejor-jugador")["jugador"], NASTY);
    for command in [
        "ajedrez invictos",
        "ajedrez partidas",
        "grilla -s",
        "familia arbol Hijo",
    ] {
        for format in ["texto", "json", "csv", "excel"] {
            assert_no_controls(&sandbox.ok(&format!("{command} --formato {format}")));
        }
    }
    let csv = sandbox.ok("ajedrez invictos --formato csv");
    assert!(csv.starts_with("jugador,partidas\n\"'=1+1 \"\"'"));
    assert_no_controls(&sandbox.run("ajedrez ganadas 'drop table'").err);
    let pgn = sandbox.ok("ajedrez partidas --pgn");
    assert_no_controls(&pgn);
    assert_has(&pgn, &["[White \"=1+1 \\\"');", "\\\\N"]);
}

#[test]
fn in_html_svg_ipuz_dot_and_pdf() {
    let sandbox = sandbox();
    for (command, name, scripts) in [
        ("grilla", "a.html", 1),
        ("grilla", "a.ipuz", 0),
        ("familia arbol Hijo", "a.svg", 0),
    ] {
        sandbox.ok(&format!("{command} --salida {name}"));
        assert_no_controls(&sandbox.read(name));
        assert_eq!(
            sandbox.read(name).matches("<script").count(),
            scripts,
            "{name}"
        );
    }
    sandbox.ok("familia arbol Hijo --salida a.dot");
    assert_no_controls(&sandbox.read("a.dot"));
    assert_has(&sandbox.read("a.dot"), &["=1+1 \\\"');", "\\\\N&amp;lt;"]);
    sandbox.ok("grilla --salida a.pdf");
    let printed = crate::support::pdf_text::texts(&sandbox.path("a.pdf")).concat();
    assert_no_controls(&printed);
    assert_has(&printed, &["=1+1 \"');"]);
}
