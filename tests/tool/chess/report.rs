//! `ajedrez informe`.

use serde_json::{Value, json};

use crate::support::pdf_text::texts;
use crate::support::{Sandbox, assert_has, column, game};

fn with_tags(tags: &[(&str, &str)], game: String) -> String {
    let lines = tags
        .iter()
        .map(|(name, value)| format!("[{name} \"{value}\"]\n"));
    String::from_iter(lines) + &game
}

fn phases(report: &Value) -> Value {
    json!([
        column(&report["fases"], "jugadas"),
        column(&report["fases"], "errores")
    ])
}

#[test]
fn a_loss_on_time_is_told_as_each_server_words_it() {
    let endings = [
        ("Time forfeit", "0-1"),
        ("Beto won on time", "0-1"),
        ("Beto ha ganado por tiempo", "0-1"),
        ("Time forfeit", "1-0"),
        ("Game drawn by timeout vs insufficient material", "1/2-1/2"),
        ("on_time won by resignation", "0-1"),
        ("Beto won - game abandoned", "0-1"),
    ];
    let games = endings
        .iter()
        .zip(1..)
        .map(|(&(ending, result), round): (_, u8)| {
            let tags = [("Termination", ending), ("Round", &round.to_string())];
            with_tags(&tags, game("Ana", "Beto", "e4 e5", result))
        });
    let sandbox = Sandbox::with(&[("a.pgn", &String::from_iter(games))]);
    let report = sandbox.json("ajedrez informe ana");
    let counts = [
        "partidas",
        "derrotas",
        "derrotas_por_tiempo",
        "con_evaluacion",
    ];
    assert_eq!(json!(counts.map(|key| &report[key])), json!([7, 5, 3, 0]));
    assert_eq!(
        sandbox.json("ajedrez informe Beto")["derrotas_por_tiempo"],
        1
    );
    let theirs = "ajedrez partidas --jugador Ana --grupo informe:derrotas-por-tiempo";
    assert_eq!(sandbox.column(theirs, "numero"), json!([1, 2, 3]));
}

#[test]
fn an_advantage_is_lost_only_by_who_had_it_and_lost() {
    let games = [
        // 2.99 pawns are just over half the chances, and 2.98 just under.
        game("Ana", "Beto", "e4 {[%eval 2.99]}", "0-1"),
        game("Ana", "Beto", "d4 {[%eval 2.98]}", "0-1"),
        game("Beto", "Ana", "c4 {[%eval #-4]}", "1-0"),
        game("Beto", "Ana", "b4 {[%eval 9]}", "1-0"),
        game("Ana", "Beto", "a4 {[%eval 9]}", "1/2-1/2"),
        game(
            "Ana",
            "Beto",
            "f3 e5 g4 {[%eval #-1]} Qh4# {[%eval #0]}",
            "0-1",
        ),
    ];
    let sandbox = Sandbox::with(&[("a.pgn", &games.concat())]);
    assert_eq!(sandbox.json("ajedrez informe Ana")["ventajas_perdidas"], 2);
    let theirs = "ajedrez partidas --jugador Ana --grupo informe:ventajas-perdidas";
    assert_eq!(sandbox.column(theirs, "numero"), json!([1, 3]));
}

#[test]
fn a_moves_phase_is_that_of_the_board_before_it() {
    let from = |fen, moves| with_tags(&[("FEN", fen)], game("Ana", "Beto", moves, "*"));
    // Seven pieces, until White takes one with her thirteenth move.
    let seven = from(
        "rn2k1nr/8/8/8/8/8/8/RN2K2R w - - 12 12",
        "{[%eval 0]} Nc3 {[%eval 0]} Nc6 {[%eval 0]} Rxa8+ {[%eval -3]} Kd7 {[%eval -3]} Rh2 {[%eval -3]} Nf6 Rh3 {[%eval -9]}",
    );
    let early_ending = from(
        "4k3/8/8/8/8/8/8/R3K3 w - - 0 1",
        "{[%eval 9]} Ra2 {[%eval 0]}",
    );
    let sandbox = Sandbox::with(&[("a.pgn", &(seven + &early_ending))]);
    let report = sandbox.json("ajedrez informe Ana");
    assert_eq!(
        column(&report["fases"], "fase"),
        json!(["apertura", "medio juego", "final"])
    );
    assert_eq!(phases(&report), json!([[1, 1, 2], [0, 1, 1]]));
    assert_eq!(column(&report["peores"], "jugada"), json!(["Ra2", "Rxa8+"]));
    let middle = sandbox.json("ajedrez informe Ana --fase medio-juego");
    assert_eq!(column(&middle["peores"], "jugada"), json!(["Rxa8+"]));
    assert_eq!(
        phases(&sandbox.json("ajedrez informe Beto")),
        json!([[1, 0, 1], [0, 0, 0]])
    );
}

#[test]
fn time_trouble_goes_by_the_clock_that_a_move_began_with() {
    let moves = "e4 {[%eval 0] [%clk 0:00:18]} e5 {[%eval 0] [%clk 0:00:01]} \
                 Nf3 {[%eval 0] [%clk 0:00:17.9]} Nc6 {[%eval 0] [%clk 0:00:01]} \
                 Ng5 {[%eval -4] [%clk 0:00:19]} Qxg5 {[%eval -4]} d4 {[%eval -9] [%clk 0:00:02]}";
    for (control, expected) in [
        ("180+2", [1, 1]),
        ("600", [3, 2]),
        ("1/86400", [0, 0]),
        ("-", [0, 0]),
    ] {
        let pgn = with_tags(&[("TimeControl", control)], game("Ana", "Beto", moves, "*"));
        let report = Sandbox::with(&[("a.pgn", &pgn)]).json("ajedrez informe Ana");
        let [moves, mistakes] = expected;
        assert_eq!(
            report["apuro"],
            json!({"jugadas": moves, "errores": mistakes}),
            "{control}"
        );
    }
}

#[cfg(unix)]
#[test]
fn an_engines_evaluations_count_as_the_files_do() {
    let sandbox = Sandbox::with(&[("a.pgn", &game("Ana", "Beto", "f3 e5 g4 Qh4#", "0-1"))]);
    assert_eq!(sandbox.json("ajedrez informe Ana")["con_evaluacion"], 0);
    sandbox.engine("sound");
    sandbox.ok("ajedrez analizar --motor sound");
    let report = sandbox.json("ajedrez informe Ana");
    assert_eq!(report["con_evaluacion"], 1);
    assert_eq!(phases(&report), json!([[2, 0, 0], [1, 0, 0]]));
}

#[test]
fn the_report_takes_the_filter_and_prints() {
    let tags = |day| {
        [
            ("Date", day),
            ("WhiteElo", "1500"),
            ("TimeControl", "180+2"),
            ("Opening", "La mía: variante rara"),
        ]
    };
    let lost = "f3 {[%eval -0.5]} e5 {[%eval -0.5]} g4 {[%eval #-1]} (e4) Qh4#";
    let games = [
        with_tags(&tags("2023.05.06"), game("Ana", "Beto", lost, "0-1")),
        with_tags(&tags("2024.05.06"), game("Ciro", "Ana", "d4", "0-1")),
    ];
    let sandbox = Sandbox::with(&[("a.pgn", &games.concat())]);
    let report = sandbox.json("ajedrez informe Ana --color blancas");
    assert_eq!(column(&report["ritmos"], "partidas"), json!([1]));
    assert_eq!(
        column(&report["aperturas_blancas"], "grupo"),
        json!(["La mía"])
    );
    assert_eq!(report["aperturas_negras"], json!([]));

    let parts = [
        "Informe de Ana",
        "2 partidas del 6/5/2023 al 6/5/2024, 1 con evaluaciones",
        "Con negras",
        "blitz",
        "La mía",
        "2. g4",
    ];
    assert_has(&sandbox.ok("ajedrez informe Ana"), &parts);
    sandbox.ok("ajedrez informe Ana --salida i.pdf");
    let printed = texts(&sandbox.path("i.pdf")).concat();
    assert_has(&printed, &parts);
    assert_has(&printed, &["Elo de Ana", "Mejor: 2. e4"]);

    let nobody = sandbox.json("ajedrez informe Nadie --salida n.pdf");
    assert_eq!(nobody, json!({"salida": null, "partidas": 0}));
    assert_eq!(
        phases(&sandbox.json("ajedrez informe Nadie")),
        json!([[0, 0, 0], [0, 0, 0]])
    );
}
