//! What is analysed, and where it shows.

use serde_json::{Value, json};

use super::{ANALYSE, SCHOLARS_MATE, club, played, set_up};
use crate::support::{Sandbox, assert_has, column, game, random_pgn};

const QUEEN_UP: &str = "7k/8/8/8/8/8/1Q6/K7 b - - 0 1";

fn new_positions(sandbox: &Sandbox, arguments: &str) -> Value {
    sandbox.json(&format!("{ANALYSE} {arguments}"))["nuevas"].take()
}

fn pawns(sandbox: &Sandbox, number: u64) -> Value {
    column(
        &sandbox.json(&format!("ajedrez partida {number}"))["jugadas"],
        "eval",
    )
}

#[test]
fn evaluations_are_whites_and_show_in_every_answer() {
    let sandbox = club(&[played("e4 e5 Qh5 Nc6 Qxf7+ Kxf7")]);
    assert_has(
        &sandbox.run("ajedrez errores").err,
        &["0 de 1", "ajedrez analizar"],
    );
    let analysed = json!({"partidas": 1, "nuevas": 7, "motor": "Prueba 1", "nodos": 200_000});
    assert_eq!(sandbox.json(ANALYSE), analysed);
    assert_eq!(sandbox.told_to_engines("go"), ["nodes 200000"; 7]);

    assert_eq!(pawns(&sandbox, 1), json!([0.0, 0.0, 0.0, 0.0, -8.0, -8.0]));
    let mistakes = sandbox.json("ajedrez errores");
    assert_eq!(column(&mistakes, "jugada"), json!(["Qxf7+"]));
    let best = mistakes[0]["mejor"][0].as_str().unwrap();
    let shown = sandbox.ok("ajedrez partida 1 --notacion en");
    assert_has(
        &shown,
        &["Prueba 1", "3. Qxf7+? [-8.00]", &format!("(3. {best}")],
    );
    assert!(!sandbox.ok("ajedrez partidas --pgn").contains("eval"));

    let annotated = sandbox.ok("ajedrez partidas --pgn --anotadas");
    assert_has(&annotated, &["Qxf7+ $2", "[%eval -8.00]"]);
    let elsewhere = Sandbox::with(&[("b.pgn", &annotated)]);
    assert_eq!(elsewhere.json("ajedrez errores"), mistakes);
}

#[test]
fn a_mate_is_the_movers_and_is_not_sent() {
    let sandbox = club(&[played(SCHOLARS_MATE), played("f3 e5 g4 Qh4#")]);
    assert_eq!(new_positions(&sandbox, ""), 7 + 3);
    let mates = |number| column(&sandbox.json(number)["jugadas"], "mate");
    assert_eq!(mates("ajedrez partida 1")[5], 1);
    assert_eq!(mates("ajedrez partida 2"), json!([null, null, -1, null]));
    assert_eq!(
        sandbox.column("ajedrez errores", "despues"),
        json!([-1.0, -1.0])
    );
}

#[test]
fn nothing_is_analysed_twice_at_the_same_effort() {
    let sandbox = club(&[played("Nf3 Nf6 Nc3 Nc6"), played("Nc3 Nf6 Nf3 Nc6")]);
    assert_eq!(new_positions(&sandbox, "--nodos 500"), 5 + 2);
    assert_eq!(new_positions(&sandbox, "--nodos 500"), 0);
    assert_eq!(new_positions(&sandbox, "--nodos 100"), 0);
    assert_eq!(sandbox.told_to_engines("go").len(), 7);
    assert_eq!(new_positions(&sandbox, "--nodos 501 --jugadas Nf3"), 5);
}

#[test]
fn one_game_can_be_named_by_its_number() {
    let sandbox = club(&[played("e4 e5"), played("d4")]);
    assert_eq!(new_positions(&sandbox, "--partida 2"), 2);
    assert!(!sandbox.ok("ajedrez partida 1 --pgn").contains("eval"));
    sandbox.fails(
        &format!("{ANALYSE} --partida 3"),
        &["no existe la partida 3"],
    );
    assert_eq!(
        sandbox.run(&format!("{ANALYSE} --partida 1 --mate")).status,
        Some(2)
    );
}

#[test]
fn turn_castling_and_en_passant_make_another_position() {
    let fens = ["w K d6", "w K -", "w - -", "b - -"];
    let fens = fens.map(|fields| format!("4k3/8/8/3pP3/8/8/8/4K2R {fields}"));
    let moves = ["Rh2", "Rh3", "Rh4", "Kd7"];
    let games = [0, 1, 2, 3].map(|it| set_up(&format!("{} 7 30", fens[it]), moves[it]));
    let sandbox = club(&games);
    assert_eq!(new_positions(&sandbox, ""), 8);
    let (stored, sent) = (
        sandbox.sql("SELECT position FROM evaluations"),
        sandbox.told_to_engines("position fen"),
    );
    for fen in fens {
        assert!(
            sent.contains(&format!("{fen} 0 1")) && stored.contains(&fen),
            "{fen}"
        );
    }
}

#[test]
fn evaluations_outlive_files_and_backups_until_they_are_forgotten() {
    let sandbox = club(&[played(SCHOLARS_MATE)]);
    sandbox.ok(ANALYSE);
    sandbox.ok("copia copia.db");
    sandbox.write(
        "b.pgn",
        game("Eva", "Luis", "e4 e5 Bc4 Nc6 Qh5 Nf6 Qf3 d6", "*"),
    );
    sandbox.ok("import b.pgn");
    assert_eq!(sandbox.column("ajedrez errores", "numero"), json!([1, 2]));
    assert_eq!(new_positions(&sandbox, ""), 2);

    assert_has(&sandbox.run("quitar b.pgn").err, &["--purgar"]);
    sandbox.ok("import b.pgn");
    assert_eq!(new_positions(&sandbox, ""), 0);
    sandbox.ok("quitar b.pgn");
    let removed = "2B1P3/5Q2";
    assert!(sandbox.read("tool.db").contains(removed));
    assert_eq!(
        sandbox.json("ajedrez analizar --purgar"),
        json!({"olvidadas": 2})
    );
    assert!(!sandbox.read("tool.db").contains(removed));

    let forgotten = |filter| sandbox.json(&format!("ajedrez analizar --olvidar {filter}"));
    assert_eq!(forgotten("--color negras --jugador Ana")["olvidadas"], 0);
    assert_eq!(forgotten("--jugador Ana")["olvidadas"], 7);
    assert_eq!(sandbox.json("ajedrez errores"), json!([]));
    sandbox.ok("restaurar copia.db");
    assert_eq!(forgotten("")["olvidadas"], 7);
}

#[test]
fn a_files_own_evaluations_stand_unless_asked_otherwise() {
    let own = "e4 {[%eval 0.3] [%clk 0:01:00] Buena} e5 {[%eval 0.4]} Nf3 Nc6 {[%eval 0.5]}";
    let other = game("Eva", "Luis", "e4 {[%eval 0.2]} c5 {[%eval 0.1]}", "*");
    let sandbox = club(&[played(own), other]);
    assert_eq!(new_positions(&sandbox, ""), 1);
    assert_eq!(pawns(&sandbox, 1), json!([0.3, 0.4, 0.0, 0.5]));

    assert_eq!(new_positions(&sandbox, "--sustituir --jugador Ana"), 4);
    assert_eq!(pawns(&sandbox, 1), json!([0.0, 0.0, 0.0, 0.0]));
    assert_eq!(pawns(&sandbox, 2), json!([0.2, 0.1]));
    let pgn = sandbox.ok("ajedrez partida 1 --pgn");
    assert_has(&pgn, &["e4 { [%eval 0.00] } { [%clk 0:01:00] Buena }"]);
    assert!(!pgn.contains("0.3"));

    assert_eq!(new_positions(&sandbox, "--sustituir"), 1);
    assert_eq!(pawns(&sandbox, 2), json!([0.0, 0.0]));

    sandbox.ok("ajedrez analizar --olvidar");
    assert_eq!(pawns(&sandbox, 1), json!([0.3, 0.4, null, 0.5]));
}

#[test]
fn a_files_mistake_gains_the_better_move_that_it_lacks() {
    let moves = "e4 {[%eval 0]} d5 {[%eval 0]} Qg4 {[%eval -9]} (exd5) a6 {[%eval 0.5]}";
    let sandbox = club(&[played(moves)]);
    assert_eq!(new_positions(&sandbox, ""), 1);
    let mistakes = sandbox.json("ajedrez errores");
    assert_eq!(column(&mistakes, "jugada"), json!(["a6", "Qg4"]));
    assert_eq!(mistakes[0]["mejor"][0], "Bxg4");
    assert_eq!(mistakes[1]["mejor"], json!(["exd5"]));
}

#[test]
fn a_repetition_that_throws_a_win_away_is_a_mistake() {
    // The winner repeats for the third time, or lets the loser do so.
    let by_winner = set_up(QUEEN_UP, "Kg8 Qb1 Kf8 Qc2 Kg8 Qb1 Kf8 Qc2 Kg8 Qb1");
    let by_loser = set_up(QUEEN_UP, "Kg8 Qb1 Kf8 Qb2 Kg8 Qb1 Kf8 Qb2 Kg8");
    let only_twice = set_up(QUEEN_UP, "Kg8 Qb1 Kf8 Qb2 Kg8 Qb1");
    let sandbox = club(&[by_winner, by_loser, only_twice]);
    sandbox.ok(ANALYSE);
    let mistakes = sandbox.json("ajedrez errores");
    assert_eq!(column(&mistakes, "numero"), json!([1, 2]));
    assert_eq!(column(&mistakes, "indice"), json!([10, 8]));
    assert_eq!(column(&mistakes, "despues"), json!([0.0, 0.0]));
}

#[test]
fn so_are_a_stalemate_and_the_fiftieth_move() {
    let stalemate = set_up("7k/8/8/8/8/8/2Q5/K7 w - - 0 1", "Qg6");
    let fiftieth = set_up("7k/8/8/8/8/8/P1Q5/K7 w - - 99 80", "Qd2");
    let bare_kings = set_up("7k/6q1/8/8/8/8/8/K5R1 w - - 0 1", "Rxg7 Kxg7");
    let sandbox = club(&[stalemate, fiftieth, bare_kings]);
    assert_eq!(new_positions(&sandbox, ""), 4);
    assert_eq!(
        sandbox.column("ajedrez errores", "jugada"),
        json!(["Qd2", "Qg6"])
    );
}

#[test]
fn invalid_positions_are_not_sent() {
    let ten_queens = set_up("4k3/pppppppp/8/8/8/8/QQQQQQQQ/QQ2K3 b - - 0 1", "Kd8");
    let nine_pawns = set_up("4k3/8/8/8/8/P7/PPPPPPPP/4K3 w - - 0 1", "e4 Kd7");
    let sandbox = club(&[ten_queens, nine_pawns, played(""), played("e4 -- d4")]);
    assert_eq!(new_positions(&sandbox, ""), 4);
    assert_has(&sandbox.run("ajedrez errores").err, &["en 1 de 4"]);
}

#[test]
fn chess960_is_set_for_each_game() {
    let castling = set_up(
        "1r3kr1/pppppppp/8/8/8/8/PPPPPPPP/1R3KR1 w GBgb - 0 1",
        "O-O O-O-O",
    );
    let tagged = format!("[Variant \"Chess960\"]\n{}", played("d4"));
    let sandbox = club(&[castling, played("e4"), tagged]);
    assert_eq!(new_positions(&sandbox, "--nucleos 1 --nodos 9"), 3 + 2 + 1);
    let settings = sandbox.told_to_engines("setoption name UCI_Chess960 value");
    assert_eq!(settings, ["true", "false", "true"]);
    assert_eq!(pawns(&sandbox, 1), json!([0.0, 0.0]));

    sandbox.engine("plain");
    let ran = sandbox.run("ajedrez analizar --motor plain");
    assert_has(&ran.err, &["Ajedrez960", "2 posiciones"]);
}

#[test]
fn many_games_get_the_same_evaluations_as_one_at_a_time() {
    let sandbox = club(&[random_pgn(3, 40)]);
    sandbox.ok(&format!("{ANALYSE} --max-movimientos 12"));
    let cores = std::thread::available_parallelism().unwrap().get();
    assert!((cores.min(2)..=cores).contains(&sandbox.told_to_engines("pid").len()));
    let each = (1..=40).map(|number| sandbox.ok(&format!("ajedrez partida {number} --pgn")));
    let all = sandbox.ok("ajedrez partidas --anotadas");
    assert_eq!(all, each.collect::<String>());
    assert!(all.contains("$2"));
}

#[test]
fn a_long_games_mistakes_are_all_described() {
    let round = "Nf3 {[%eval -5]} Nf6 {[%eval 5]} (e5) Ng1 {[%eval -5]} Ng8 {[%eval 5]} ";
    let sandbox = club(&[played(&round.repeat(500))]);
    let mistakes = sandbox.json("ajedrez errores");
    assert_eq!(column(&mistakes, "indice"), Value::from_iter(2..=2000));
    assert_eq!(mistakes[1996]["mejor"], json!(["e5"]));
    assert_eq!(mistakes[1998]["jugada"], "Ng8");
}
