//! Crosstables.

use serde_json::{Value, json};

use crate::support::{Sandbox, assert_has, column};

/// Each line is a round, White, Black and the result. Only an ordinary result has moves.
fn event(name: &str, date: &str, games: &str) -> String {
    let game = |line: &str| {
        let [round, white, black, result] = line.split_whitespace().collect::<Vec<_>>()[..] else {
            panic!("{line}");
        };
        let is_played = !result.contains(['+', 'F']) && result != "-/-" && !line.contains("BYE");
        let moves = if is_played { "1. e4 e5" } else { "" };
        format!(
            "[Event \"{name}\"]\n[Date \"{date}\"]\n[Round \"{round}\"]\n[White \"{white}\"]\n\
             [Black \"{black}\"]\n[Result \"{result}\"]\n\n{moves} {result}\n\n"
        )
    };
    games.split(';').map(game).collect()
}

fn imported(events: &[String]) -> Sandbox {
    Sandbox::with(&[("torneos.pgn", &events.concat())])
}

fn table(sandbox: &Sandbox, options: &str) -> Value {
    sandbox.json(&format!("ajedrez torneo {options}"))
}

/// Ana and Beto have 2½ points, and Ciro and Dora 2.
const ROUND_ROBIN: &str = "1 Ana Beto 0-1; 1 Ciro Dora 1/2-1/2; 2 Ana Ciro 1-0; 2 Beto Eva 1/2-1/2; \
    3 Dora Ana 1/2-1/2; 3 Eva Ciro 0-1; 4 Eva Ana 0-1; 4 Beto Dora 1/2-1/2; 5 Ciro Beto 1/2-1/2; \
    5 Dora Eva 1/2-1/2";

#[test]
fn a_round_robin_goes_by_points_sonneborn_berger_and_wins() {
    let club = imported(&[event("Club", "2024.03.01", ROUND_ROBIN)]);
    let rows = table(&club, "--evento club");
    for (key, values) in [
        ("jugador", json!(["Beto", "Ana", "Dora", "Ciro", "Eva"])),
        ("puesto", json!([1, 2, 3, 4, 5])),
        ("puntos", json!([2.5, 2.5, 2.0, 2.0, 1.0])),
        ("sb", json!([5.0, 4.0, 4.0, 3.25, 2.25])),
        ("victorias", json!([1, 2, 0, 1, 0])),
        ("partidas", json!([4, 4, 4, 4, 4])),
        ("buchholz", json!([7.5, 7.5, 8.0, 8.0, 9.0])),
        ("buchholz_1", json!([6.5, 6.5, 7.0, 7.0, 7.0])),
    ] {
        assert_eq!(column(&rows, key), values, "{key}");
    }
    assert_eq!(
        rows[0]["resultados"][0],
        json!({"numero": 1, "ronda": 1, "rival": "Ana", "color": "negras", "puntos": 1.0, "tipo": "jugada"})
    );
    assert_has(
        &club.ok("ajedrez torneo --evento club"),
        &[
            "5 jugadores",
            "2  Ana         2.5  4.00      2  0  ·  ½  1  1",
        ],
    );
    assert_has(
        &club.ok("ajedrez torneo --evento club --formato csv --limite 1"),
        &[
            "puesto,jugador,elo,puntos,partidas,victorias",
            ",2n1 5b½ 3b½ 4n½\n",
        ],
    );
}

#[test]
fn the_tie_breaks_that_are_asked_for_go_first() {
    let club = imported(&[event("Club", "2024.03.01", ROUND_ROBIN)]);
    let ranked = |order: &str| table(&club, &format!("--evento Club --desempate {order}"));
    let names = |order| column(&ranked(order), "jugador");
    assert_eq!(
        names("victorias"),
        json!(["Ana", "Beto", "Ciro", "Dora", "Eva"])
    );
    assert_eq!(
        names("Buchholz"),
        json!(["Beto", "Ana", "Dora", "Ciro", "Eva"])
    );
    assert_eq!(
        names("directo,victorias"),
        json!(["Beto", "Ana", "Ciro", "Dora", "Eva"])
    );
    assert_eq!(
        names("directo --desempate victorias"),
        names("directo,victorias")
    );
    assert_eq!(
        column(&ranked("directo"), "directo"),
        json!([1.0, 0.0, 0.5, 0.5, null])
    );
    let wrong = club.run("ajedrez torneo --evento Club --desempate sorteo");
    assert_eq!(wrong.status, Some(2));
    assert_has(&wrong.err, &["«sorteo»", "buchholz"]);
}

#[test]
fn the_direct_encounter_needs_all_to_have_met_and_a_full_tie_shares_its_place() {
    let chain = "1 Ana Beto 1-0; 2 Beto Dora 1-0; 2 Ciro Eva 1-0";
    let circle = "1 Ana Beto 1-0; 2 Beto Ciro 1-0; 3 Ciro Ana 1-0";
    let sandbox = imported(&[event("Uno", "2023", chain), event("Dos", "2024", circle)]);
    let unmet = table(&sandbox, "--evento Uno --desempate directo");
    assert_eq!(
        column(&unmet, "directo"),
        json!([null, null, null, null, null])
    );
    assert_eq!(
        column(&table(&sandbox, "--evento Dos"), "puesto"),
        json!([1, 1, 1])
    );
    assert_has(&sandbox.ok("ajedrez torneo --evento Dos"), &["=3  Ciro"]);
}

#[test]
fn byes_and_forfeits_score_and_are_unplayed() {
    let games = "1 Ana Beto 1-0; 1 Ciro BYE 1-0; 2 Beto Ciro +/-; 2 BYE Ana 1/2-1/2; \
                 3 Ciro Ana 0F-1F; 3 Beto BYE 0-1; 4 Ana Beto -/-; 5 Beto Ciro *; 6 Ciro Ana 1/2-0";
    let club = imported(&[event("Club", "2024.03.01", games)]);
    let rows = table(&club, "--evento Club");
    for (key, values) in [
        ("jugador", json!(["Ana", "Ciro", "Beto"])),
        ("puntos", json!([2.5, 1.5, 1.0])),
        ("partidas", json!([2, 1, 1])),
        ("victorias", json!([1, 0, 0])),
        ("sin_jugar", json!([3, 3, 3])),
        ("sb", json!([3.75, 2.75, 1.5])),
        ("buchholz", json!([7.5, 7.5, 7.5])),
    ] {
        assert_eq!(column(&rows, key), values, "{key}");
    }
    assert_eq!(
        column(&rows[2]["resultados"], "tipo"),
        json!([
            "jugada",
            "incomparecencia",
            "descanso",
            "incomparecencia",
            "sin resultado"
        ])
    );
    assert_has(
        &club.ok("ajedrez torneo --evento Club"),
        &[
            "+ 0",
            "1 -",
            "(½)",
            "+ *",
            "En los desempates cuentan",
            "los puntos del propio jugador",
        ],
    );
}

#[test]
fn a_bye_needs_no_result_tag_and_a_termination_may_say_forfeit() {
    let pgn = "[White \"Ana\"]\n[Black \"BYE\"]\n\n1/2-1/2\n\n\
               [White \"Beto\"]\n[Black \"Ciro\"]\n[Termination \"unplayed\"]\n\n0-1\n\n\
               [White \"Dora\"]\n[Black \"Ciro\"]\n[Termination \"Time forfeit\"]\n\n0-1\n";
    let rows = table(&imported(&[pgn.to_owned()]), "");
    assert_eq!(column(&rows, "puntos"), json!([2.0, 0.5, 0.0, 0.0]));
    assert_eq!(column(&rows, "sin_jugar"), json!([1, 1, 1, 0]));
}

#[test]
fn a_swiss_has_a_column_a_round_and_a_cell_may_hold_several_games() {
    let first = (1..=6).map(|board| format!("1.{board} J{board} K{board} 1-0"));
    let games = first.collect::<Vec<_>>().join(";") + "; 2.1 J1 J2 1-0; 2.2 J2 J1 1/2-1/2";
    let open = imported(&[event("Abierto", "2024.03.01", &games)]);
    assert_has(
        &open.ok("ajedrez torneo --evento Abierto"),
        &["R1", "R2", "7b1  2b1 2n½"],
    );
    assert_has(
        &open.ok("ajedrez torneo --evento Abierto --vista rivales"),
        &["·  1 ½"],
    );
}

#[test]
fn an_event_that_recurs_asks_for_its_year() {
    let sandbox = imported(&[
        event("Navidad", "2021.??.??", "1 Ana Eva 1-0"),
        event("Navidad", "2022.12.29", "1 Ana Beto 1-0"),
        event("Navidad", "2023.01.03", "2 Beto Ciro 1-0"),
        event("Navidad", "2023.12.28", "1 Dora Ana 1-0"),
    ]);
    sandbox.fails(
        "ajedrez torneo --evento navidad",
        &[
            "3 veces",
            "año",
            "--desde 2021 --hasta 2021",
            "--desde 2022-12-29 --hasta 2023-01-03",
        ],
    );
    let names = |options| {
        column(
            &table(&sandbox, &format!("--evento navidad {options}")),
            "jugador",
        )
    };
    assert_eq!(names("--desde 2021 --hasta 2021"), json!(["Ana", "Eva"]));
    assert_eq!(
        names("--desde 2022 --hasta 2023-06"),
        json!(["Ana", "Beto", "Ciro"])
    );
    assert_eq!(names("--juntos").as_array().unwrap().len(), 5);
    assert_eq!(
        table(&sandbox, "--lista")[1],
        json!({"evento": "Navidad", "desde": "2022-12-29", "hasta": "2023-01-03", "partidas": 2})
    );
}

#[test]
fn seasons_and_weekly_events_are_told_apart() {
    let months = [
        "2022.10", "2022.12", "2023.02", "2023.05", "2023.10", "2023.12", "2024.01",
    ];
    let league = months.map(|month| event("Liga", &format!("{month}.01"), "? Ana Beto 1-0"));
    let sandbox = imported(&[
        league.concat(),
        event("Viernes", "2024.03.01", "1 Ana Beto 1-0; 1 Ciro Dora 1-0"),
        event("Viernes", "2024.03.08", "1 Ana Ciro 1-0; 1 Beto Dora 1-0"),
    ]);
    assert_eq!(
        column(&table(&sandbox, "--lista --evento Liga"), "partidas"),
        json!([3, 4])
    );
    sandbox.fails(
        "ajedrez torneo --evento Viernes",
        &["--desde 2024-03-08 --hasta 2024-03-08"],
    );
}

#[test]
fn an_exact_name_wins_and_part_of_several_asks_which() {
    let sandbox = imported(&[
        event("Copa Otoño", "2024.10.01", "1 Ana Beto 1-0"),
        event("COPA OTOÑO", "2024.10.02", "2 Beto Anita 0-1"),
        event("Copa Otoño juvenil", "2024.10.03", "1 Ciro Dora 1-0"),
    ]);
    sandbox.ok("ajedrez alias Ana Anita");
    let rows = table(&sandbox, "--evento 'copa otono'");
    assert_eq!(column(&rows, "puntos"), json!([2.0, 0.0]));
    assert_eq!(table(&sandbox, "--evento juvenil")[0]["jugador"], "Ciro");
    sandbox.fails(
        "ajedrez torneo --evento copa",
        &["varios torneos", "\"=Copa Otoño juvenil\""],
    );
    let unknown = sandbox.run("ajedrez torneo --evento 'Cipa Otoño' --formato json");
    assert_eq!((unknown.status, unknown.out.trim()), (Some(0), "[]"));
    assert_has(&unknown.err, &["no hay ningún evento", "«Copa Otoño»"]);
}

#[test]
fn a_game_is_in_the_event_of_any_of_its_copies_and_counts_once() {
    let sandbox = imported(&[
        event("Mis partidas", "2024.03.01", "1 Ana Beto 1-0"),
        event(
            "Club",
            "2024.03.01",
            "1 Ana Beto 1-0; 2 Beto Ana 1-0; 2 Beto Ana 1-0",
        ),
    ]);
    let rows = table(&sandbox, "--evento Club");
    assert_eq!(column(&rows, "partidas"), json!([2, 2]));
}
