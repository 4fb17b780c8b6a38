//! Exercises with one answer.

use serde_json::json;

use super::{ANALYSE, SCHOLARS_MATE, club, played, set_up};
use crate::support::pdf_text::texts;
use crate::support::{assert_has, column, game};

const EXERCISES: &str = "ajedrez ejercicios --motor sound";
/// White misses a mate, and then Black a bishop.
const TWO_MISSES: &str = "e4 e5 Bc4 Nc6 Qh5 Nf6 Qf3 a6 Bxa6 h6";
const MISSED_QUEEN: &str = "e4 d5 Qg4 a6";

#[test]
fn a_game_gives_one_at_most_from_the_players_worst_miss() {
    let sandbox = club(&[
        played(TWO_MISSES),
        played("e4 e5 Ba6 Nxa6"),
        played(MISSED_QUEEN),
    ]);
    let found = sandbox.json(EXERCISES);
    assert_eq!(column(&found, "numero"), json!([1, 3]));
    assert_eq!(column(&found, "solucion"), json!([["Qxf7#"], ["Bxg4"]]));
    let fen = "r1bqkb1r/pppp1ppp/2n2n2/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR w KQkq - 4 4";
    assert_eq!(found[0]["fen"], fen);
    assert_eq!(found[0]["jugada"], "Qf3");
    assert_has(&sandbox.ok(EXERCISES), &["4. Df3", "4. Dxf7#", "2... Axg4"]);

    let searches = sandbox.told_to_engines("go").len();
    assert_eq!(
        sandbox.json(&format!("{EXERCISES} --saltar 1")),
        json!([found[1]])
    );
    assert_eq!(sandbox.told_to_engines("go").len(), searches);
    let anas = sandbox.column(&format!("{EXERCISES} --jugador Ana"), "numero");
    assert_eq!(anas, json!([1]));
}

#[test]
fn a_position_with_two_good_moves_or_none_is_no_exercise() {
    let two_mates = set_up("6k1/5ppp/8/7q/8/8/8/3RR1K1 w - - 0 1", "Kf1");
    let two_captures = set_up("4k3/8/8/3q4/2P1P3/8/8/4K3 w - - 0 1", "Ke2 Qxc4+");
    let lost_anyway = set_up("r3k3/8/8/3q4/2P5/8/7P/4K3 w - - 0 1", "h3 Qxc4");
    let sandbox = club(&[two_mates, two_captures, lost_anyway, played(SCHOLARS_MATE)]);
    sandbox.ok(ANALYSE);
    let mistakes = sandbox.column("ajedrez errores", "jugada");
    assert_has(&mistakes.to_string(), &["Kf1", "Ke2", "Nf6"]);
    assert_eq!(sandbox.json(EXERCISES), json!([]));
    let ran = sandbox.run(&format!("{EXERCISES} --salida hoja.pdf"));
    assert_has(&ran.err, &["no se escribe la hoja"]);
}

#[test]
fn the_solution_goes_on_while_there_is_one_good_move() {
    let fork = "q3k3/8/8/3N4/8/7r/6P1/4K2R w - - 0 1";
    let sandbox = club(&[set_up(fork, "Kf2")]);
    sandbox.ok(ANALYSE);
    // The test engine is too short-sighted for a combination, so these are written for it.
    let rows = "UPDATE evaluations SET centipawns = iif(position LIKE '% w %', 900, 0), moves = '';
        INSERT INTO best_moves VALUES
        ('q3k3/8/8/3N4/8/7r/6P1/4K2R w - -', 900, NULL, 'd5c7 e8d7 c7a8', 'x', 5000000, 0.31),
        ('q7/2Nk4/8/8/8/7r/6P1/4K2R w - -', 900, NULL, 'c7a8 h3h1 e1e2', 'x', 5000000, 0.3),
        ('N7/3k4/8/8/8/8/6P1/4K2r w - -', 900, NULL, 'e1e2', 'x', 5000000, 0.29)";
    sandbox.database().execute_batch(rows).unwrap();
    let solutions = sandbox.column(EXERCISES, "solucion");
    assert_eq!(solutions, json!([["Nc7+", "Kd7", "Nxa8"]]));
}

#[test]
fn a_limit_spares_the_other_games_and_a_trap_is_used_once() {
    let again = game("Eva", "Luis", MISSED_QUEEN, "*");
    let sandbox = club(&[played(MISSED_QUEEN), again, played(TWO_MISSES)]);
    assert_eq!(
        sandbox.column(&format!("{EXERCISES} --limite 1"), "numero"),
        json!([1])
    );
    assert_eq!(sandbox.sql("SELECT position FROM evaluations").len(), 5);
    assert_eq!(sandbox.column(EXERCISES, "numero"), json!([1, 3]));
}

#[test]
fn an_engine_that_gives_one_line_can_make_none() {
    let sandbox = club(&[played(TWO_MISSES)]);
    sandbox.engine("plain");
    sandbox.fails("ajedrez ejercicios --motor plain", &["MultiPV"]);
}

#[test]
fn only_a_sheet_made_without_an_engine_warns_of_other_answers() {
    let sandbox = club(&[played(TWO_MISSES), played(MISSED_QUEEN)]);
    let text = |name| texts(&sandbox.path(name)).concat();
    let written = sandbox.json(&format!("{EXERCISES} --salida hoja.pdf"));
    assert_eq!(written, json!({"salida": "hoja.pdf", "ejercicios": 2}));
    let tasks = [
        "1. Juegan blancas: mate en una",
        "2. Juegan negras: ganan ventaja",
    ];
    assert_has(&text("hoja.pdf"), &tasks);
    assert_has(
        &text("hoja.pdf"),
        &["4. Dxf7#. Se jugó 4. Df3? (partida 1)"],
    );
    assert!(!text("hoja.pdf").contains("tan buenas"));

    let ran = sandbox.run("ajedrez errores --salida errores.pdf");
    assert_has(&ran.err, &["sin motor", "tan buenas", "ajedrez ejercicios"]);
    assert_has(
        &text("errores.pdf"),
        &["sin comprobar con un motor", "tan buenas"],
    );
}
