//! The views give, in plain SQL, what the commands answer.

use serde_json::Value;

use crate::released;
use crate::support::{INITIAL, RandomGame, Sandbox, SeededRng, game, random_pgn};

const SPECIAL_GAMES: &str = r#"[White "Ana"]
[Date "3 de marzo de 2021"]

1. e4 d5 2. e5 f5 3. exf6 Nc6 4. fxg7 Be6 5. gxh8=N Qd6 6. Nf3 O-O-O 7. Be2 -- 8. O-O *

[White "Eva"]
[Date "2021.02.30"]
[FEN "4k3/8/8/8/1p6/8/P5p1/4K2R w K - 0 1"]

1. a4 bxa3 2. Kd2 gxh1=Q *

[White "Luz"]
[Date "25/12/2020"]
[Variant "Chess960"]
[FEN "rk5r/pppppppp/8/8/8/8/PPPPPPPP/4R1KR w HEha - 0 1"]

1. O-O O-O-O *

[White "Noa"]
[Date "19??.??.??"]
[Variant "Chess960"]
[FEN "r4kr1/pppppppp/8/8/8/8/PPPPPPPP/2RK2R1 w GCga - 0 1"]

1. O-O-O O-O *

[White "Sin jugadas"]

*
"#;

/// As `sqlite3` prints it.
fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

fn rows(list: &Value, keys: &[&str]) -> Vec<String> {
    let row = |item: &Value| Vec::from_iter(keys.iter().map(|key| cell(&item[key]))).join("|");
    list.as_array().unwrap().iter().map(row).collect()
}

fn sql(sandbox: &Sandbox, columns: &[&str], rest: &str) -> Vec<String> {
    let cells = Vec::from_iter(columns.iter().map(|column| format!("ifnull({column}, '')")));
    sandbox.sql(&format!(
        "SELECT '' || {} {rest}",
        cells.join(" || '|' || ")
    ))
}

fn sorted(mut rows: Vec<String>) -> Vec<String> {
    rows.sort();
    rows
}

#[track_caller]
fn assert_games_agree(sandbox: &Sandbox) {
    let listed = sandbox.json("ajedrez partidas --limite 10000");
    let keys = [
        "numero",
        "resultado",
        "elo_blancas",
        "elo_negras",
        "jugadas",
    ];
    let columns = ["number", "result", "white_elo", "black_elo", "plies"];
    assert_eq!(
        sorted(sql(sandbox, &columns, "FROM game_list")),
        sorted(rows(&listed, &keys))
    );

    let players = sandbox.json("ajedrez media-victorias --min-partidas 1 --limite 1000");
    let sides = "FROM (SELECT number, white AS name FROM game_list UNION SELECT number, black FROM game_list)
                 WHERE name <> '?' GROUP BY name";
    assert_eq!(
        sorted(sql(sandbox, &["name", "count(*)"], sides)),
        sorted(rows(&players, &["jugador", "partidas"]))
    );

    let order = sql(
        sandbox,
        &["board", "score"],
        "FROM game_boards ORDER BY score, game, ply",
    );
    assert!(order == rows(&sandbox.json("ajedrez ordenar"), &["tablero", "puntuacion"]));
    let board = &order[order.len() / 2][..INITIAL.len()];
    let reaching = sandbox.json(&format!(
        "ajedrez partidas --tablero {board} --limite 10000"
    ));
    let games = sql(
        sandbox,
        &["game"],
        &format!("FROM board_games WHERE board = '{board}'"),
    );
    assert_eq!(sorted(games), sorted(rows(&reaching, &["numero"])));
}

/// The course's format. Without one of its boards, no legal moves join the rest.
fn course_game(rng: &mut SeededRng, number: usize, has_gap: bool) -> String {
    let mut boards = RandomGame::new(rng, 30).boards;
    if has_gap {
        boards.remove(3);
    }
    format!(
        "https://example.org/{number}\nJ1\nJ7\n1500\n?\n{}\n\n",
        boards.join("\n")
    )
}

#[test]
fn games_agree_after_any_history() {
    for (seed, index) in [(1, ""), (2, "--compacto")] {
        let mut rng = SeededRng::new(seed);
        let sandbox = Sandbox::new();
        let repeated = format!(
            "[Site \"https://example.org/r\"]\n{}",
            game("J1", "J6", "d4", "1-0")
        );
        sandbox.write("a.pgn", random_pgn(seed, 6) + &repeated);
        sandbox.write(
            "b.txt",
            course_game(&mut rng, 1, false) + &course_game(&mut rng, 2, true),
        );
        sandbox.write(
            "c.pgn",
            format!("{repeated}{SPECIAL_GAMES}\n{}", random_pgn(seed + 10, 6)),
        );
        sandbox.ok(&format!("import a.pgn b.txt c.pgn {index}"));
        assert_games_agree(&sandbox);
        for change in [
            "ajedrez alias J1 J2",
            "ajedrez duplicadas --incluir",
            "ajedrez duplicadas --excluir",
            "quitar b.txt",
        ] {
            sandbox.ok(change);
            assert_games_agree(&sandbox);
        }
        sandbox.write("a.pgn", random_pgn(seed + 20, 9));
        sandbox.ok("import a.pgn");
        assert_games_agree(&sandbox);
        let by_hand = "DELETE FROM games WHERE id = (SELECT min(id) + 2 FROM games)";
        sandbox.database().execute_batch(by_hand).unwrap();
        assert_games_agree(&sandbox);
    }
}

#[test]
fn moves_and_dates_are_as_the_manual_says() {
    let sandbox = Sandbox::with(&[("a.pgn", SPECIAL_GAMES)]);
    let moves = sql(
        &sandbox,
        &["ply", "move"],
        "FROM game_boards WHERE game = 2",
    );
    assert_eq!(moves, ["0|a2a4", "1|b4a3", "2|e1d2", "3|g2h1q", "4|"]);
    let dates = || {
        sql(
            &sandbox,
            &["date", "year"],
            "FROM game_list ORDER BY number",
        )
    };
    assert_eq!(
        dates(),
        ["2021-03-03|2021", "|2021", "2020-12-25|2020", "|", "|"]
    );
    sandbox
        .database()
        .execute_batch("UPDATE games SET date = '1999.01.02' WHERE white = 'Ana'")
        .unwrap();
    sandbox.ok("estado");
    assert_eq!(dates()[0], "1999-01-02|1999");
}

#[track_caller]
fn assert_people_agree(sandbox: &Sandbox) {
    let everyone = sandbox.json("familia consanguinidad --limite 10000");
    assert_eq!(
        sorted(sql(sandbox, &["xref", "name"], "FROM person_list")),
        sorted(rows(&everyone, &["id", "nombre"]))
    );

    let (mut facts, mut links) = (Vec::new(), Vec::new());
    for who in everyone.as_array().unwrap() {
        let reference = format!("{}:{}", cell(&who["fuente"]), cell(&who["id"]));
        let card = sandbox.json(&format!("familia ficha {reference}"));
        facts.push(format!("{}|{}", cell(&who["nombre"]), cell(&card["sexo"])));
        let parents = rows(&card["padres"], &["nombre"]).into_iter();
        links.extend(parents.map(|parent| format!("{parent}|{}", cell(&who["nombre"]))));
    }
    assert_eq!(
        sorted(sql(sandbox, &["name", "sex"], "FROM person_list")),
        sorted(facts)
    );
    let by_id = "FROM named_links JOIN person_list p ON p.id = parent_id JOIN person_list c ON c.id = child_id
                 WHERE p.name = parent AND c.name = child";
    assert_eq!(
        sorted(sql(sandbox, &["parent", "child"], by_id)),
        sorted(links)
    );

    for decade in [1890, 1900] {
        let (first, last) = (decade, decade + 9);
        let born = sandbox.run(&format!(
            "familia consanguinidad --nacidos {first}..{last} --limite 1000 --formato json"
        ));
        let born =
            serde_json::from_str(&born.out).map_or(Vec::new(), |list| rows(&list, &["nombre"]));
        let within = format!("FROM person_list WHERE birth_year BETWEEN {first} AND {last}");
        assert_eq!(sorted(sql(sandbox, &["name"], &within)), sorted(born));
    }
}

/// Each person's father is an earlier one.
fn random_tree(rng: &mut SeededRng, letter: char) -> String {
    const DATES: [&str; 7] = [
        "",
        "ABT 1899",
        "3 MAY 1900",
        "1895-02-03",
        "BEF 1905",
        "1901",
        "31/12/1899",
    ];
    let row = |it: usize| {
        format!(
            "{letter}{it},N{letter}{it},{letter}{},,{}\n",
            rng.below(it),
            rng.pick(&DATES)
        )
    };
    format!(
        "id,nombre,padre,sexo,nacimiento\n{letter}0,N{letter}0,,M,\n{}",
        String::from_iter((1..4).map(row))
    )
}

#[test]
fn people_agree_after_any_history() {
    for seed in 0..3 {
        let mut rng = SeededRng::new(seed);
        let sandbox = Sandbox::with(&[
            ("a.csv", &random_tree(&mut rng, 'a')),
            ("b.csv", &random_tree(&mut rng, 'b')),
        ]);
        for step in 0..8 {
            let (a, b) = (
                format!("a.csv:a{}", rng.below(4)),
                format!("b.csv:b{}", rng.below(4)),
            );
            let change = match rng.below(9) {
                0..=2 => format!("familia unir {a} {b}"),
                3 => format!("familia corregir {b} --nombre Otro{step} --nacimiento 1902"),
                4 => format!("familia corregir {a} --padre {b}"),
                5 => format!("familia anadir Nueva{step} --sexo F --nacimiento 1893 --padre {b}"),
                6 => format!("familia separar {b}"),
                7 => "deshacer".to_owned(),
                _ => {
                    sandbox.write("b.csv", random_tree(&mut rng, 'b'));
                    "import b.csv".to_owned()
                }
            };
            // One that is refused, for a cycle say, must leave the views as right as one that is made.
            sandbox.run(&change);
            assert_people_agree(&sandbox);
        }
        sandbox.ok("quitar b.csv");
        assert_people_agree(&sandbox);
    }
}

#[test]
fn years_are_read_in_every_spelling() {
    let dates = [
        ("6 NOV 1661", "1661"),
        ("30 JAN 1649", "1649"),
        ("ABT 1700", "1700"),
        ("BEF 1700", ""),
        ("BET 1700 AND 1705", ""),
        ("44 B.C.", "-44"),
        ("@#DFRENCH R@ 2 VEND 12", "1803"),
        ("", ""),
    ];
    let records = dates
        .iter()
        .enumerate()
        .map(|(id, (date, _))| format!("0 @I{id}@ INDI\n1 NAME P{id}\n1 DEAT\n2 DATE {date}\n"));
    let sandbox = Sandbox::with(&[(
        "a.ged",
        &format!("0 HEAD\n{}0 TRLR\n", String::from_iter(records)),
    )]);
    let years = || sql(&sandbox, &["death_year"], "FROM person_list ORDER BY id");
    assert_eq!(years(), dates.map(|(_, year)| year));
    sandbox
        .database()
        .execute_batch("UPDATE people SET died = '1999' WHERE name = 'P0'")
        .unwrap();
    sandbox.ok("estado");
    assert_eq!(years()[0], "1999");
}

#[test]
fn upgraded_databases_agree() {
    for sandbox in [released::format_2(), released::format_3()] {
        assert_games_agree(&sandbox);
        assert_people_agree(&sandbox);
        assert_ne!(
            sandbox.sql("SELECT '' || count(birth_year) FROM person_list"),
            ["0"]
        );
    }
}
