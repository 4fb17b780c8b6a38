//! `--pasos`: the steps are those of the algorithms as a textbook has them.

use serde_json::{Value, json};

use crate::support::{INITIAL, Sandbox, assert_has, column, random_pgn};

/// One board for each score, by taking pawns from one side.
fn list_of(scores: &[i32]) -> String {
    let board = |&score: &i32| {
        let pawn = if score < 0 { 'P' } else { 'p' };
        INITIAL.replacen(pawn, ".", score.unsigned_abs() as usize) + "\n"
    };
    scores.iter().map(board).collect()
}

fn numbers(list: &Value) -> Vec<i64> {
    list.as_array()
        .unwrap()
        .iter()
        .map(|it| it.as_i64().unwrap())
        .collect()
}

#[test]
fn a_search_probes_the_whole_order_until_its_range_is_empty() {
    let sandbox = Sandbox::with(&[("a.pgn", &random_pgn(5, 20))]);
    let scores = numbers(&sandbox.column("ajedrez ordenar", "puntuacion"));
    for wanted in [-200, -3, 0, 1, 200] {
        let (mut start, mut end, mut expected) = (0, scores.len(), Vec::new());
        while start < end {
            let middle = (start + end) / 2;
            expected.push(
                json!({"inicio": start, "fin": end, "medio": middle, "puntuacion": scores[middle]}),
            );
            (start, end) = if scores[middle] < wanted {
                (middle + 1, end)
            } else {
                (start, middle)
            };
        }
        let is_found = scores.contains(&wanted);
        let answer = sandbox.json(&format!("ajedrez buscar --pasos {wanted}"));
        assert_eq!(
            answer,
            json!({"indice": start, "encontrado": is_found, "pasos": expected})
        );
        let plain = sandbox.json(&format!("ajedrez buscar {wanted}"));
        assert_eq!(plain, json!({"indice": start, "encontrado": is_found}));
    }
}

#[test]
fn a_sort_shows_its_splits_and_merges_and_counts_its_comparisons() {
    let sandbox = Sandbox::new();
    sandbox.write("lista.txt", list_of(&[3, -1, 2, 0]));
    let text = sandbox.ok("ajedrez ordenar --pasos --tableros lista.txt");
    let steps = "parte  [0, 4): 3 -1 | 2 0\n  parte  [0, 2): 3 | -1\n  mezcla [0, 2): -1 3\n  \
                 parte  [2, 4): 2 | 0\n  mezcla [2, 4): 0 2\nmezcla [0, 4): -1 0 2 3\n";
    assert_has(&text, &[steps, "5 comparaciones; n·log₂ n es 8."]);
    let sort = sandbox.json("ajedrez ordenar --pasos --tableros lista.txt");
    assert_eq!(
        column(&sort["pasos"], "comparaciones"),
        json!([0, 0, 1, 1, 2, 5])
    );
    assert_eq!(
        sort["tableros"],
        sandbox.json("ajedrez ordenar --tableros lista.txt")
    );

    for few in [&[][..], &[1]] {
        sandbox.write("lista.txt", list_of(few));
        let sort = sandbox.json("ajedrez ordenar --pasos --tableros lista.txt");
        assert_eq!(
            (&sort["pasos"], sort["n_log2_n"].as_f64()),
            (&json!([]), Some(0.0))
        );
    }
}

#[test]
fn a_long_sort_is_cut_with_a_notice_and_still_gives_the_order() {
    let sandbox = Sandbox::with(&[("a.pgn", &random_pgn(6, 10))]);
    let all = sandbox.json("ajedrez ordenar");
    let count = all.as_array().unwrap().len();
    let notices = sandbox.run("ajedrez ordenar --pasos").err;
    assert_has(
        &notices,
        &[
            &format!("200 pasos de {}", 2 * (count - 1)),
            &format!("100 de los {count} tableros"),
        ],
    );
    let sort = sandbox.json("ajedrez ordenar --pasos --limite 100000");
    assert_eq!(sort["tableros"], all);
    assert!(sort["comparaciones"].as_f64() < sort["n_log2_n"].as_f64());
    let sample = sandbox.json("ajedrez ordenar --pasos --muestra 8");
    assert_eq!(
        (&sample["n"], sample["pasos"].as_array().unwrap().len()),
        (&json!(8), 14)
    );
}

#[test]
fn a_family_is_searched_from_both_ends_a_level_at_a_time() {
    let sandbox = Sandbox::with(&[(
        "a.csv",
        "padre,hijo\nAna,Beto\nAna,Ciro\nCiro,Dora\nEva,Fidel\n",
    )]);
    let levels = |pair: &str| {
        let search = sandbox.json(&format!("parentesco {pair} --pasos"));
        let levels = search["pasos"].as_array().unwrap().iter();
        let short = |it: &Value| {
            json!([
                it["nivel"],
                it["desde"],
                column(&it["personas"], "nombre"),
                it["encuentro"]["nombre"]
            ])
        };
        Value::from_iter(levels.map(short))
    };
    let meeting = json!([
        [0, "a", ["Beto"], null],
        [0, "b", ["Dora"], null],
        [1, "a", ["Ana", "Ciro"], null],
        [1, "b", ["Ciro"], "Ciro"]
    ]);
    assert_eq!(levels("Beto Dora"), meeting);
    assert_eq!(
        levels("Ana Ana"),
        json!([[0, "a", ["Ana"], null], [0, "b", ["Ana"], "Ana"]])
    );
    assert_eq!(
        levels("Eva Dora").as_array().unwrap().last().unwrap()[2],
        json!([])
    );
}

#[test]
fn a_wide_or_a_deep_search_is_cut_with_a_notice() {
    let brood = (1..=80).map(|it| format!("G0,Cría {it}\n"));
    let line = (0..300).map(|it| format!("G{it},G{}\n", it + 1));
    let sandbox = Sandbox::with(&[(
        "a.csv",
        &format!("padre,hijo\n{}", String::from_iter(brood.chain(line))),
    )]);
    let ran = sandbox.run("parentesco G0 G300 --pasos --solo-grado");
    assert_has(
        &ran.err,
        &["primeros 200 pasos de 302", "como mucho 50 personas"],
    );
    assert_has(&ran.out, &["y 31 más", "300"]);
}
