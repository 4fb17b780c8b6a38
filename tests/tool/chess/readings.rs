//! What a game's tags and comments mean: evaluations, mistakes, speeds, ratings, byes and forfeits.

use serde_json::{Value, json};

use crate::support::server::Server;
use crate::support::{Sandbox, assert_has, column, game};

fn with_moves(moves: &str) -> Sandbox {
    Sandbox::with(&[("a.pgn", &game("Ana", "Beto", moves, "*"))])
}

/// Each move's evaluation: its pawns, or `#` and its moves to mate.
fn evaluations(moves: &str) -> Value {
    let view = with_moves(moves).json("ajedrez partida 1");
    let shown = |played: &Value| match &played["mate"] {
        Value::Null => played["eval"].clone(),
        moves => json!(format!("#{moves}")),
    };
    view["jugadas"]
        .as_array()
        .unwrap()
        .iter()
        .map(shown)
        .collect()
}

#[test]
fn an_evaluation_is_read_in_every_form() {
    let forms = [
        ("25,18", json!(0.25)),
        ("-480, 0", json!(-4.8)),
        ("-4", json!(-4.0)),
        ("2.5,11", json!(2.5)),
        ("+0.31/18", json!(0.31)),
        ("−0,31/18", json!(-0.31)),
        ("-M1", json!("#-1")),
        ("M3/20", json!("#3")),
        ("#-2,30", json!("#-2")),
        ("-#2", json!("#-2")),
        ("-29997,9", json!("#-2")),
        ("32766,1", json!("#1")),
        ("32767,0", json!(null)),
    ];
    let plies = ["Nf3", "Nf6", "Ng1", "Ng8"].iter().cycle().zip(&forms);
    let moves: String = plies
        .map(|(san, (form, _))| format!("{san} {{[%eval {form}]}} "))
        .collect();
    assert_eq!(evaluations(&moves), json!(forms.map(|(_, read)| read)));
}

#[test]
fn a_whole_games_evaluations_give_way_to_a_moves_own() {
    assert_eq!(
        evaluations("{[%evp 0,5,20,30,\n32767,-8,-29999,7]} e4 e5 Nf3 {[%eval 1.5]} Nc6"),
        json!([0.3, null, 1.5, "#-1"])
    );
    assert_eq!(
        evaluations("{[%evp 2,3,10,20]} e4 e5 Nf3"),
        json!([null, 0.1, 0.2])
    );
}

#[test]
fn an_engine_matchs_scores_are_the_movers() {
    assert_eq!(
        evaluations("f3 {book} e5 {+0.60/12 0.4s} g4 {-M2/9 0s} Qh4# {+M1/2 0.001s, Black mates}"),
        json!([null, -0.6, "#-1", "#0"])
    );
    // These are White's, as the missing sign shows.
    assert_eq!(
        evaluations("e4 {0.31/18} e5 {-0.10/18 4} Nf3 {3.5/9 en el torneo} Nc6 {1/2}"),
        json!([0.31, -0.1, null, null])
    );
    let sandbox = with_moves("e4 {+0.30/9 1s} Nf6 {-0.30/9 1s} d3 {+0.20/9 1s} Nxe4 {-3.00/9 1s}");
    assert_eq!(sandbox.column("ajedrez errores", "jugada"), json!(["Nxe4"]));
}

#[test]
fn a_score_may_follow_a_clock_or_have_a_comma_or_be_a_lone_mate() {
    assert_eq!(
        evaluations(
            "e4 {[%clk 0:01:00] +0.60/12 0.4s} e5 {+0,25/9 0,4s} a3 {+M3} a6 {-M1} h3 {M1}"
        ),
        json!([0.6, -0.25, "#3", "#-1", null])
    );
}

#[test]
fn unreadable_evaluations_are_counted_and_reported() {
    let sandbox = Sandbox::new();
    let bad = "e4 {[%eval 0.2]}\ne5 {[%eval mucho]} Nf3 {[%eval]} Nc6 {+x/12 1s}";
    sandbox.write(
        "a.pgn",
        game("Ana", "Beto", bad, "*") + &game("Ana", "Ciro", "{[%evp 0,1,?,nan]} d4", "*"),
    );
    assert_has(
        &sandbox.run("import a.pgn").err,
        &["5 evaluaciones ilegibles", "línea 6", "«mucho»"],
    );
    assert_eq!(
        sandbox.column("rechazos --reparadas", "linea"),
        json!([6, 12])
    );
    assert_has(
        &sandbox.run("ajedrez errores").err,
        &["en 1 de 2 partidas", "5 evaluaciones no se pueden leer"],
    );
    assert_has(
        &sandbox.run("ajedrez partida 2").err,
        &["2 evaluaciones no se pueden leer"],
    );
    let page = Server::start(&sandbox, "").get("/jugador?nombre=Ana");
    assert_eq!(
        page.between("con-evaluacion\">", "</a> de sus partidas"),
        ["1"]
    );
    assert_eq!(page.between("no se pueden leer: ", "."), ["5"]);
}

#[test]
fn mates_are_judged_as_lichess_does() {
    let changes = [
        ("-7.00", "#-3", true),
        ("-7.01", "#-3", false),
        ("#4", "7.00", true),
        ("#4", "7.01", false),
        ("#4", "#-1", true),
        ("#1", "#9", false),
        ("#-9", "#-1", false),
        ("#-9", "-3.0", false),
        ("2.0", "#5", false),
    ];
    let negated = |score: &str| match score.contains('-') {
        true => score.replace('-', ""),
        false => format!("-{score}"),
    };
    let mut pgn = String::new();
    let mut expected = Vec::new();
    for (index, (before, after, is_mistake)) in changes.into_iter().enumerate() {
        let of_white = format!("e4 e5 {{[%eval {before}]}} a3 {{[%eval {after}]}}");
        let of_black = format!(
            "e4 {{[%eval {}]}} a6 {{[%eval {}]}}",
            negated(before),
            negated(after)
        );
        pgn += &game(&format!("B{index}"), "Ana", &of_white, "*");
        pgn += &game("Ana", &format!("N{index}"), &of_black, "*");
        if is_mistake {
            expected.extend([format!("B{index}"), format!("N{index}")]);
        }
    }
    let movers = Sandbox::with(&[("a.pgn", &pgn)]).column("ajedrez errores", "jugador");
    let mut movers: Vec<String> = serde_json::from_value(movers).unwrap();
    movers.sort();
    expected.sort();
    assert_eq!(movers, expected);
}

#[test]
fn a_mating_move_is_no_mistake() {
    let sandbox = with_moves("f3 e5 {[%eval -5.5]} g4 {[%eval #-1]} Qh4 {[%eval 0.00]}");
    assert_eq!(sandbox.column("ajedrez errores", "jugada"), json!(["g4"]));
    assert_has(&sandbox.run("ajedrez errores").err, &["en 1 de 1 partida"]);
    assert_has(
        &with_moves("e4").run("ajedrez errores").err,
        &["en 0 de 1 partida", "motor"],
    );
}

fn rated(day: u32, control: &str, rating: u32, change: &str) -> String {
    format!(
        "[Date \"2024.03.0{day}\"]\n[TimeControl \"{control}\"]\n[WhiteElo \"{rating}\"]\n[WhiteRatingDiff \"{change}\"]\n{}",
        game("Ana", "Beto", "e4", "1-0")
    )
}

#[test]
fn controls_are_read_as_arbiters_type_them() {
    let controls = [
        "90+30",
        "90'+30\"",
        "G/90;d5",
        "15 min + 10 seg",
        "10+0",
        "-",
    ];
    let games = (1..)
        .zip(controls)
        .map(|(day, control)| rated(day, control, 1500, "0"));
    let sandbox = Sandbox::with(&[("a.pgn", &games.collect::<String>())]);
    let groups = sandbox.json("ajedrez jugador Ana --por ritmo");
    assert_eq!(column(&groups, "grupo"), json!(["clasica", "rapida", "?"]));
    assert_eq!(column(&groups, "partidas"), json!([3, 2, 1]));
}

#[test]
fn games_under_half_a_minute_are_bullet_with_a_rating_of_their_own() {
    let pgn = rated(1, "29 s", 1200, "0") + &rated(2, "30", 1500, "0");
    let sandbox = Sandbox::with(&[("a.pgn", &pgn)]);
    let groups = sandbox.column("ajedrez jugador Ana --por ritmo --salida elo.svg", "grupo");
    assert_eq!(groups, json!(["bala"]));
    assert_has(&sandbox.read("elo.svg"), &[">ultrabala<", ">bala<"]);
}

#[test]
fn ratings_count_what_each_game_changed() {
    let pgn = rated(2, "180", 1523, "-9") + &rated(1, "180", 1512, "+18");
    let sandbox = Sandbox::with(&[("a.pgn", &pgn)]);
    for (filter, latest, best) in [("", 1514, 1530), ("--desde 2024-03-02", 1514, 1523)] {
        let profile = sandbox.json(&format!("ajedrez jugador Ana {filter}"));
        assert_eq!([&profile["elo"], &profile["elo_maximo"]], [latest, best]);
    }
    sandbox.ok("ajedrez jugador Ana --hasta 2024-03-01 --salida elo.svg");
    assert_has(&sandbox.read("elo.svg"), &[">1540<"]);
}

#[test]
fn a_bye_is_kept_and_is_no_player_and_no_win() {
    let pgn = game("Ana", "BYE", "", "1-0")
        + &game("(bye)", "Ana", "", "1/2-1/2")
        + &game("Bye, Tom", "Ana", "", "1-0");
    let sandbox = Sandbox::with(&[("a.pgn", &pgn)]);
    assert_eq!(
        sandbox.column("ajedrez partidas", "resultado"),
        json!(["*", "*", "1-0"])
    );
    for filter in ["", "--max-movimientos 9"] {
        let rates = sandbox.json(&format!("ajedrez media-victorias {filter}"));
        assert_eq!(column(&rates, "jugador"), json!(["Bye, Tom", "Ana"]));
        assert_eq!(column(&rates, "victorias"), json!([1, 0]));
    }
    assert_eq!(
        sandbox.column("ajedrez jugador Ana --por rival", "grupo"),
        json!(["Bye, Tom", "?"])
    );
    assert_has(
        &sandbox.ok("ajedrez partida 1 --pgn"),
        &["[Black \"BYE\"]\n[Result \"1-0\"]"],
    );
    sandbox.fails("ajedrez alias Ana BYE", &["ningún jugador"]);
}

#[test]
fn a_forfeit_is_kept_with_no_warning_and_is_nobodys_win() {
    let forfeits = [
        ("+/-", "+/-"),
        ("-/+", "-/+ {No vino}"),
        ("+/-", "1-0"),
        ("1-0", "+/-"),
        ("--+", "--+"),
        ("0F-1F", "0F-1F"),
        ("+/-", "1. e4 +/-"),
        ("-/+", "-/+"),
    ];
    let games = (1..).zip(forfeits).map(|(round, (tag, movetext))| {
        format!("[Round \"{round}\"]\n[White \"Ana\"]\n[Black \"Beto\"]\n[Result \"{tag}\"]\n\n{movetext}\n\n")
    });
    let sandbox = Sandbox::new();
    sandbox.write("a.pgn", games.collect::<String>());
    assert_eq!(sandbox.run("import a.pgn").err, "");
    assert_eq!(sandbox.json("rechazos --reparadas"), json!([]));
    assert_eq!(sandbox.sql("SELECT result FROM games"), ["*"; 8]);
    assert_eq!(
        sandbox.sql("SELECT annotations FROM games WHERE annotations NOT NULL"),
        ["{No vino}"]
    );
    assert_has(&sandbox.ok("ajedrez partida 4"), &["incomparecencia (+/-)"]);
    assert_has(
        &sandbox.ok("ajedrez partida 2 --pgn"),
        &["[Result \"-/+\"]"],
    );
}

#[test]
fn other_unplayed_games_and_losses_on_time_keep_their_result() {
    let pgn = game("Ana", "Beto", "", "1-0")
        + "[Termination \"Time forfeit\"]\n"
        + &game("Ana", "Ciro", "e4 +/-", "1-0");
    let sandbox = Sandbox::with(&[("a.pgn", &pgn)]);
    assert_eq!(sandbox.json("ajedrez ganadas Ana")["victorias"], 2);
}
