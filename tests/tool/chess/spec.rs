//! The tests that the chess specification recommends, with its errata applied, and its optional methods.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::support::{INITIAL, LINKS, Sandbox, assert_has, column, game, random_games};

/// Two kings and some other pieces.
fn board(pieces: &str) -> String {
    format!("k{pieces:.<62}K")
}

/// Boards that score -29, -24, 0, 2, 5 and 5.
fn six() -> Vec<String> {
    ["qqrrp", "qqrp", "", "PP", "R", "NPP"].map(board).to_vec()
}

fn on_list(boards: &[String], command: &str) -> Value {
    let sandbox = Sandbox::new();
    sandbox.write("lista.txt", boards.join("\n"));
    sandbox.json(&format!("ajedrez {command} --tableros lista.txt"))
}

fn sorted(boards: &[String]) -> Value {
    column(&on_list(boards, "ordenar"), "tablero")
}

fn score(board: &str) -> i64 {
    let mut score = 0;
    for piece in board.chars() {
        let value = match piece.to_ascii_uppercase() {
            'P' => 1,
            'N' | 'B' => 3,
            'R' => 5,
            'Q' => 9,
            _ => 0,
        };
        score += if piece.is_uppercase() { value } else { -value };
    }
    score
}

#[test]
fn sorts_by_score_and_keeps_ties_in_order() {
    let six = six();
    let pick = |order: &[usize]| order.iter().map(|&at| six[at].clone()).collect::<Vec<_>>();
    assert_eq!(sorted(&pick(&[1, 0, 3, 2, 4])), json!(six[..5]));
    assert_eq!(sorted(&pick(&[4, 5, 2])), json!(pick(&[2, 4, 5])));
    assert_eq!(sorted(&pick(&[5, 4, 2])), json!(pick(&[2, 5, 4])));
}

#[test]
fn search_gives_the_first_match_or_the_insertion_point() {
    assert_eq!(
        on_list(&[], "buscar 3"),
        json!({"indice": 0, "encontrado": false})
    );
    for (score, index, found) in [
        (0, 2, true),
        (5, 4, true),
        (7, 6, false),
        (1, 3, false),
        (-99, 0, false),
        (99, 6, false),
    ] {
        assert_eq!(
            on_list(&six(), &format!("buscar {score}")),
            json!({"indice": index, "encontrado": found})
        );
    }
}

#[test]
fn the_highest_board_is_the_last_in_the_order() {
    assert_eq!(
        on_list(&[], "mayor-tablero"),
        json!({"tablero": null, "puntuacion": null})
    );
    assert_eq!(
        on_list(&six()[..1], "mayor-tablero"),
        json!({"tablero": six()[0], "puntuacion": -29})
    );
    assert_eq!(on_list(&six(), "mayor-tablero")["tablero"], six()[5]);
}

#[test]
fn the_median_of_an_even_count_is_a_mean() {
    for (count, median) in [(0, 0.0), (5, 0.0), (3, -24.0), (6, 1.0), (2, -26.5)] {
        assert_eq!(on_list(&six()[..count], "mediana")["mediana"], median);
    }
}

#[test]
fn finds_and_counts_boards_by_score() {
    assert_eq!(on_list(&[], "tablero 5")["tablero"], Value::Null);
    assert_eq!(on_list(&six(), "tablero 5")["tablero"], six()[4]);
    assert_eq!(on_list(&six(), "tablero 4")["tablero"], Value::Null);
    assert_eq!(on_list(&six(), "contar 5")["tableros"], 2);
}

#[test]
fn counts_repetitions() {
    let times = |boards: &[String]| column(&on_list(boards, "repeticiones"), "veces");
    assert_eq!(times(&[]), json!([]));
    assert_eq!(times(&six()), json!([1, 1, 1, 1, 1, 1]));
    let repeated = [board("R"), board("Q"), board("R"), board("P")];
    assert_eq!(
        on_list(&repeated, "frecuentes 2"),
        json!([{"tablero": board("R"), "veces": 2}, {"tablero": board("P"), "veces": 1}])
    );
}

#[test]
fn with_no_games_answers_keep_their_keys() {
    let sandbox = Sandbox::with(&[("f.csv", LINKS)]);
    assert_eq!(
        sandbox.json("ajedrez partida-mas-corta"),
        json!({"turnos": 0})
    );
    assert_eq!(
        sandbox.json("ajedrez ganadas Ana"),
        json!({"jugador": "Ana", "victorias": 0})
    );
    assert_eq!(
        sandbox.json("ajedrez mejor-jugador"),
        json!({"jugador": null, "victorias": 0})
    );
    assert_eq!(sandbox.json("ajedrez resumen")["partidas"], 0);
    for list in [
        "ordenar",
        "frecuentes 3",
        "invictos",
        "media-victorias",
        "partidas",
    ] {
        assert_eq!(sandbox.json(&format!("ajedrez {list}")), json!([]));
    }
}

#[test]
fn one_game_answers_every_method() {
    let pgn = game("Ana", "Beto", "e4 d5 exd5 Qxd5 Nc3 Qxd2+ Bxd2", "1-0");
    let sandbox = Sandbox::with(&[("a.pgn", &pgn)]);
    let answer = |command: &str| sandbox.json(&format!("ajedrez {command}"));
    assert_eq!(answer("partida-mas-corta")["turnos"], 8);
    assert_eq!(answer("total-jugadas")["jugadas"], 7);
    assert_eq!(
        answer("mejor-jugador"),
        json!({"jugador": "Ana", "victorias": 1})
    );
    assert_eq!(answer("ganadas Nadie")["victorias"], 0);
    assert_eq!(
        answer("repeticiones inicial"),
        json!([{"tablero": INITIAL, "veces": 1}])
    );
    assert_eq!(answer("finales-con Q")["partidas"], 1);
    assert_eq!(answer("finales-con 'dama negra'")["partidas"], 0);
    assert_eq!(answer("ha-jugado beto inicial")["ha_jugado"], true);
    assert_eq!(
        answer(&format!("ha-jugado Beto {}", board("")))["ha_jugado"],
        false
    );
    assert_eq!(
        answer("invictos"),
        json!([{"jugador": "Ana", "partidas": 1}])
    );
    assert_eq!(
        answer("media-victorias Beto"),
        json!([{"jugador": "Beto", "partidas": 1, "victorias": 0, "media": 0.0}])
    );
}

#[test]
fn in_the_courses_format_the_last_mover_wins() {
    let text = format!(
        "https://example.org/1\nana\nbeto\n1500\n?\n{}\n{}\n",
        board("R"),
        board("Q")
    );
    let sandbox = Sandbox::with(&[("p.txt", &text)]);
    assert_eq!(sandbox.json("ajedrez mejor-jugador")["jugador"], "beto");
    assert_eq!(
        sandbox.column("ajedrez ordenar", "tablero"),
        json!([INITIAL, board("R"), board("Q")])
    );
}

/// Enough boards for several spilled runs and blocks, imported into an empty index and then into a full one.
#[test]
fn a_large_collection_agrees_with_a_plain_sort_and_count() {
    let (first, mut boards) = random_games(1, 1300);
    let (second, more) = random_games(2, 1300);
    boards.extend(more);
    let sandbox = Sandbox::with(&[("a.pgn", &first)]);
    sandbox
        .database()
        .execute_batch("CREATE VIEW mine AS SELECT board FROM boards")
        .unwrap();
    sandbox.write("b.pgn", second);
    sandbox.ok("import b.pgn");

    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for board in &boards {
        *counts.entry(board).or_default() += 1;
    }
    let expected: Vec<String> = counts
        .iter()
        .map(|(board, times)| format!("{board} {times}"))
        .collect();
    assert!(sandbox.sql("SELECT board || ' ' || times FROM boards") == expected);
    assert_eq!(sandbox.sql("SELECT board FROM mine LIMIT 1").len(), 1);
    assert_eq!(sandbox.json("estado")["tableros"], counts.len());
    assert_has(&sandbox.ok("ajedrez explorar"), &["en 2600 partidas"]);

    assert_board_details(&sandbox, &boards);

    let mut ranked: Vec<_> = counts.iter().collect();
    ranked.sort_by_key(|&(_, times)| std::cmp::Reverse(times));
    let top: Vec<_> = ranked.iter().take(3000).map(|(board, _)| board).collect();
    assert!(sandbox.column("ajedrez frecuentes 3000", "tablero") == json!(top));

    boards.sort_by_cached_key(|board| score(board));
    let listing = sandbox.ok("ajedrez ordenar");
    assert!(listing.lines().map(|line| &line[..64]).eq(&boards));
    assert_eq!(
        sandbox.column("ajedrez ordenar --desde 70000 --limite 9", "tablero"),
        json!(boards[70000..70009])
    );
    assert_eq!(
        sandbox.json("ajedrez buscar 3")["indice"],
        boards.partition_point(|board| score(board) < 3)
    );
}

/// Checks the SQL view against `boards`, which are every game's, in import order.
fn assert_board_details(sandbox: &Sandbox, boards: &[String]) {
    let mut game_ids = sandbox
        .sql("SELECT id || '' FROM games ORDER BY id")
        .into_iter();
    let mut game_id = String::new();
    let mut expected: BTreeMap<&str, String> = BTreeMap::new();
    for board in boards {
        // The random games open with pawn moves, so none returns to the start.
        if board == INITIAL {
            game_id = game_ids.next().unwrap();
        }
        let row = || format!("{board} {} {game_id}", score(board));
        expected.entry(board).or_insert_with(row);
    }
    assert_eq!(game_ids.next(), None);

    let mut stored =
        sandbox.sql("SELECT board || ' ' || score || ' ' || first_game_id FROM board_details");
    stored.sort();
    assert_eq!(stored.len(), expected.len());
    for (stored, expected) in stored.iter().zip(expected.values()) {
        assert_eq!(stored, expected);
    }
}
