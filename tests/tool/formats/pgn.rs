use serde_json::json;

use crate::support::{Sandbox, assert_has, game, random_pgn};

fn moves(pgn: &str) -> Vec<String> {
    Sandbox::with(&[("a.pgn", pgn)]).sql("SELECT moves FROM games")
}

#[test]
fn only_the_main_line_is_kept() {
    let text = "1.e4! {a (b} e5 $2 (1... c5 {}} (1... e6) 1-0) ; d5 {\n%escape\n\
                2.Nf3 +- {\n[Event \"citado\"]\n} 2…Nc6\u{a0}3.- Bb5 1/2-1/2";
    assert_eq!(
        moves(&format!("Partidas del club\n\n[Site \"C:\\\"]\n{text}")),
        ["e2e4 e7e5 g1f3 b8c6 f1b5"]
    );
    assert_eq!(moves("1. e4 e5 *\n1. d4 1-0"), ["e2e4 e7e5", "d2d4"]);
}

#[test]
fn spanish_letters_apply_only_where_english_fails() {
    assert_eq!(moves(&game("A", "B", "h4 e5 Rh3", "*")), ["h2h4 e7e5 h1h3"]);
    assert_eq!(moves(&game("A", "B", "e4 e5 Re2", "*")), ["e2e4 e7e5 e1e2"]);
}

#[test]
fn a_bad_game_is_skipped_whole_and_the_next_is_read() {
    let good = game("Ana", "Beto", "e4", "1-0");
    for (bad, line, reason) in [
        (
            game("C", "D", "e4 e5\n2. Ke3", "1-0"),
            12,
            "«2. Ke3» es ilegal",
        ),
        (
            game("C", "D", "e4 {sin cerrar\ne5", "1-0"),
            11,
            "no se cierra",
        ),
        (game("C", "D", "e4\n(d4 d5", "1-0"), 12, "no se cierra"),
        (format!("[Variant \"Atomic\"]\n{good}"), 7, "«Atomic»"),
        (
            format!("[FEN \"8/8/8/8/8/8/8/8 w - - 0 1\"]\n{good}"),
            7,
            "FEN",
        ),
    ] {
        let next = game("Ana", "Eva", "d4 {bien}", "1-0");
        let sandbox = Sandbox::with(&[("a.pgn", &format!("{good}{bad}{next}"))]);
        assert_eq!(sandbox.json("ajedrez total-jugadas")["jugadas"], 2);
        assert_eq!(sandbox.column("rechazos", "linea"), json!([line]));
        assert_has(&sandbox.ok("rechazos"), &[reason]);
    }
}

#[test]
fn lines_are_counted_through_a_long_file() {
    let games = random_pgn(3, 2000) + &game("C", "D", "Ke2", "*");
    let sandbox = Sandbox::with(&[("a.pgn", &games.replace('\n', "\r\n"))]);
    assert_eq!(sandbox.json("estado")["partidas"], 2000);
    assert_eq!(sandbox.column("rechazos", "linea"), json!([2000 * 7 + 5]));
}

#[test]
fn exported_games_import_back_the_same() {
    let special = "[White \"A \\\"la\\\" \\\\\"]\n[Variant \"Chess960\"]\n[Mine \"ñ\"]\n\
                   [FEN \"1r3kr1/pppppppp/8/8/8/8/PPPPPPPP/1R3KR1 b GBgb - 0 9\"]\n\n\
                   9... O-O-O 10. O-O -- 11. a4 0-1\n\n";
    let pgn = special.to_owned() + &random_pgn(4, 30);
    let first = Sandbox::with(&[("a.pgn", &pgn)]);
    let exported = first.ok("ajedrez partidas --pgn");
    assert_has(
        &exported,
        &[
            "[Mine \"ñ\"]",
            "[SetUp \"1\"]",
            "9... O-O-O 10. O-O -- 11. a4 0-1",
        ],
    );
    let second = Sandbox::with(&[("b.pgn", &exported)]);
    let games = "SELECT white || result || ifnull(start, '') || moves FROM games";
    assert_eq!(first.sql(games), second.sql(games));
    second.ok("ajedrez partidas --salida c.pgn");
    assert_eq!(second.read("c.pgn"), exported);
}

#[test]
fn the_example_games_are_legal_and_end_in_mate() {
    let exported = Sandbox::with_examples().ok("ajedrez partidas --pgn");
    assert_eq!(exported.matches("[Event").count(), 120);
    assert_eq!(exported.matches('#').count(), 120);
}

#[test]
fn games_without_tags_are_neither_merged_nor_invented() {
    assert_eq!(
        moves("1. e4 e5\n\n1. c4 c5 1 - 0\n\n-----\n\n1) d4 d5 2) c4 *"),
        ["e2e4 e7e5", "c2c4 c7c5", "d2d4 d7d5 c2c4"]
    );
    let sandbox = Sandbox::with(&[("a.pgn", "1. e4 e5 1-0 2. Nf3 Nc6\n\n1. P4R P4R\n")]);
    assert_eq!(sandbox.column("rechazos", "linea"), json!([1, 3]));
    sandbox.fails(
        "ajedrez partidas --salida a.pgn",
        &["es un fichero importado"],
    );
}

#[test]
fn results_are_read_however_they_are_spaced() {
    for (tag, movetext, stored) in [
        ("0-0", "e4 e5 Nf3 Nf6 Bc4 Bc5 0-0", "* 6"),
        ("0 - 0", "e4 e5 Nf3 Nf6 Bc4 Bc5 0-0 0 - 0", "* 7"),
        ("?", "e4 e5 Nf3 Nf6 Bc4 Bc5 0 - 0 0-01-0", "1-0 8"),
        ("1/2-0", "d4 1/2-0", "* 1"),
        ("?", "d4 0 - 1/2", "* 1"),
        ("?", "d4 1 - 1", "* 1"),
        ("?", "d4 1/2 - 1/2", "1/2-1/2 1"),
        ("?", "1.d4 d51/2-1/2", "1/2-1/2 2"),
        ("?", "f3 e5 g4 Qh4#0-1", "0-1 4"),
        ("?", "e4*", "* 1"),
    ] {
        let sandbox = Sandbox::with(&[("a.pgn", &format!("[Result \"{tag}\"]\n\n{movetext}\n"))]);
        assert_eq!(
            sandbox.sql("SELECT result || ' ' || plies FROM games"),
            [stored],
            "{movetext}"
        );
        assert_eq!(sandbox.json("rechazos --reparadas"), json!([]));
    }
}

#[test]
fn tags_are_read_in_every_layout() {
    for tags in [
        "[White\n\"Ana Gil\"]",
        "[\nWhite \"Ana\nGil\"\n]",
        "[Site \"C:\\\"] [White \"Ana Gil\"]",
        "[Año \"1\"]\n[White\u{a0}\"Ana Gil\"\u{a0}]\u{a0}",
        "[Nº \"1\"]\n[Premio€ \"9\"]\n[White \"Ana Gil\"]",
        "[White \"Ana Gil\"] (sustituta)",
        "[White \"Ana Gil\"] llegó tarde [Variant \"wild/8a\"]",
    ] {
        let pgn = format!("[Event \"E\"]\n{tags}\n[Black \"B\"] 1. e4 1-0\n");
        let sql = "SELECT white || black || moves FROM games WHERE annotations IS NULL";
        let stored = Sandbox::with(&[("a.pgn", &pgn)]).sql(sql);
        assert_eq!(stored, ["Ana GilBe2e4"], "{tags}");
    }
}

#[test]
fn a_file_that_ends_in_tags_rejects_that_game() {
    for end in ["[", "[Whi", "[White \"An", "[White \"Ana\"]\n"] {
        let sandbox = Sandbox::with(&[("a.pgn", &(game("A", "B", "e4", "*") + end))]);
        assert_eq!(sandbox.json("estado")["partidas"], 1);
        assert_eq!(sandbox.column("rechazos", "linea"), json!([7]), "{end}");
    }
}

#[test]
fn a_mended_game_is_listed_once_at_its_fault() {
    let pgn = "[Event \"E\"]\n[White \"A]\n[Black B]\n\ne4 *\n\n[Event \"E\"]\n\nd4\nd5\n";
    let sandbox = Sandbox::with(&[("a.pgn", pgn)]);
    assert_eq!(
        sandbox.column("rechazos --reparadas", "linea"),
        json!([2, 10])
    );
    assert_has(
        &sandbox.ok("rechazos --reparadas"),
        &["«White»", "se guarda «*»"],
    );
}

#[test]
fn export_spells_the_start_and_orders_tags_as_the_standard_does() {
    let pgn =
        "[Zona \"z\"]\n[Fen \"6k1/8/8/8/8/8/8/R5K1 w\"]\n[Setup \"0\"]\n[ECO \"A00\"]\n\nRa8 *";
    let tags = "[Result \"*\"]\n[ECO \"A00\"]\n[FEN \"6k1/8/8/8/8/8/8/R5K1 w - - 0 1\"]\n\
                [SetUp \"1\"]\n[Zona \"z\"]\n\n";
    assert_has(
        &Sandbox::with(&[("a.pgn", pgn)]).ok("ajedrez partidas --pgn"),
        &[tags],
    );
}
