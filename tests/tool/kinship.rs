use serde_json::{Value, json};

use crate::support::{Dice, LINKS, Sandbox, assert_has, column};

/// By the textbook recursion, on people whose parents come before them.
fn kinship_table(parents: &[[Option<usize>; 2]]) -> Vec<Vec<f64>> {
    let mut table = vec![vec![0.0; parents.len()]; parents.len()];
    for (young, own) in parents.iter().enumerate() {
        let row: Vec<f64> = (0..young)
            .map(|old| {
                own.iter()
                    .flatten()
                    .map(|&parent| table[parent][old] / 2.0)
                    .sum()
            })
            .collect();
        for (old, kinship) in row.into_iter().enumerate() {
            (table[young][old], table[old][young]) = (kinship, kinship);
        }
        table[young][young] = (1.0
            + own[0]
                .zip(own[1])
                .map_or(0.0, |(father, mother)| table[father][mother]))
            / 2.0;
    }
    table
}

#[track_caller]
fn assert_close(got: &Value, expected: f64) {
    assert!(
        (got.as_f64().unwrap() - expected).abs() <= expected * 1e-12,
        "{got} is not {expected}"
    );
}

#[test]
fn coefficients_agree_with_the_textbook_on_random_pedigrees() {
    // The last is deep enough to be traced without plain floats, and the middle one wide enough for two threads.
    for (seed, size, reach) in [(1, 40, 8), (2, 600, 500), (3, 1200, 3)] {
        let mut dice = Dice::new(seed);
        let mut pick = |child: usize| {
            child
                .checked_sub(1 + dice.below(reach))
                .filter(|_| dice.below(40) > 0)
        };
        let parents: Vec<_> = (0..size)
            .map(|child| [pick(child), pick(child)])
            .map(|[a, b]| [a, b.filter(|_| a != b)])
            .collect();
        let name =
            |person: Option<usize>| person.map_or(String::new(), |person| format!("p{person}"));
        let rows = parents
            .iter()
            .enumerate()
            .rev()
            .map(|(child, own)| format!("p{child},{},{}\n", name(own[0]), name(own[1])));
        let sandbox = Sandbox::with(&[(
            "f.csv",
            &format!("id,padre,madre\n{}", rows.collect::<String>()),
        )]);
        let table = kinship_table(&parents);

        let pairs: Vec<[usize; 2]> = (0..60)
            .map(|_| [dice.below(size), dice.below(size)])
            .collect();
        sandbox.write(
            "pares.csv",
            pairs
                .iter()
                .map(|[a, b]| format!("p{a};p{b}\n"))
                .collect::<String>(),
        );
        for (answer, &[a, b]) in sandbox
            .json("parentesco --pares pares.csv")
            .as_array()
            .unwrap()
            .iter()
            .zip(&pairs)
        {
            assert_close(&answer["coancestria"], table[a][b]);
            assert_close(
                &answer["coeficiente_relacion"],
                table[a][b] / (table[a][a] * table[b][b]).sqrt(),
            );
        }
        for row in sandbox.json("familia consanguinidad").as_array().unwrap() {
            let [father, mother] =
                parents[row["id"].as_str().unwrap()[1..].parse::<usize>().unwrap()];
            assert_close(
                &row["consanguinidad"],
                father
                    .zip(mother)
                    .map_or(0.0, |(father, mother)| table[father][mother]),
            );
        }
    }
}

#[test]
fn the_answer_names_the_relation_and_each_step() {
    let family = "id,padre,madre,sexo\nLuz,Abel,Berta,mujer\nMar,Abel,Celia,F\nNico,Omar,Luz,1\nPau,Abel,,\n";
    let sandbox = Sandbox::with(&[("f.csv", family)]);
    assert_has(
        &sandbox.ok("parentesco nico mar"),
        &[
            "Mar es tía de Nico.\n",
            "↑ su madre: Luz\n  → su media hermana: Mar\n",
        ],
    );
    assert_eq!(sandbox.json("parentesco Luz Pau")["relacion"], "hermano");
    assert_eq!(sandbox.json("parentesco Nico Berta")["relacion"], "abuela");
    assert_eq!(
        sandbox
            .ok("parentesco Luz Luz --solo-grado --formato csv")
            .lines()
            .next(),
        Some("grado,camino,motivo")
    );
}

#[test]
fn h_and_m_are_told_from_who_is_a_father() {
    for (father, mother, relation) in [("H", "M", "hija"), ("M", "H", "hijo")] {
        let sandbox = Sandbox::with(&[(
            "f.csv",
            &format!("id;padre;madre;sexo\nA;;;{father}\nB;;;{mother}\nC;A;B;M\n"),
        )]);
        assert_eq!(sandbox.json("parentesco A C")["relacion"], relation);
    }
}

#[test]
fn a_third_parent_spoils_only_the_coefficients_that_depend_on_it() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "f.csv",
        "padre,hijo\nA,Sol\nB,Sol\nC,Sol\nA,Eva\nD,Leo\nD,Noa\nSol,Leo\n",
    );
    assert_has(
        &sandbox.run("import f.csv").err,
        &["Sol tiene más de dos padres"],
    );
    assert_eq!(
        sandbox.json("parentesco Leo Eva")["coancestria"],
        Value::Null
    );
    assert_eq!(sandbox.json("parentesco Leo Noa")["coancestria"], 0.125);
    assert_eq!(
        sandbox.column("familia consanguinidad Sol", "consanguinidad"),
        json!([null])
    );
}

#[test]
fn a_cycle_loses_its_last_link_and_names_its_people() {
    let sandbox = Sandbox::with(&[(
        "f.csv",
        "padre,hijo\nAna,Beto\nCiro,Ana\nBeto,Ciro\nCiro,Dora\n",
    )]);
    assert_eq!(sandbox.column("rechazos", "linea"), json!([4]));
    assert_has(&sandbox.ok("rechazos"), &["Ciro → Ana → Beto → Ciro"]);
    assert_eq!(sandbox.json("parentesco Ana Dora")["relacion"], "hermano");
}

#[test]
fn a_hundred_thousand_generations_or_children_answer() {
    let links: String = (0..100_000)
        .map(|n| format!("g{n},g{}\nUno,h{n}\n", n + 1))
        .collect();
    let sandbox = Sandbox::with(&[("f.csv", &format!("padre,hijo\n{links}g100000,g0\n"))]);
    assert_eq!(sandbox.column("rechazos", "linea"), json!([200_002]));
    assert_has(
        &sandbox.ok("parentesco g100000 g0"),
        &[
            "g0 es 99999.º abuelo",
            "Coancestría (Malécot): 5.005e-30104",
        ],
    );
    assert_eq!(sandbox.json("parentesco h1 h99999")["grado"], 1);
}

#[test]
fn people_are_found_by_any_words_and_namesakes_are_listed() {
    let sandbox = Sandbox::with_examples();
    assert_eq!(
        sandbox.column("familia buscar baviera maria", "nacimiento"),
        json!(["1551", "1574"])
    );
    sandbox.fails(
        "parentesco 'María Ana de Baviera' A1",
        &["A29", "1551–1608", "A30", "austrias.ged"],
    );
    sandbox.fails(
        "parentesco Isla Morfy",
        &["«Morphy»", "Person B not in family tree.\n"],
    );
    assert_eq!(
        sandbox.json("parentesco austrias.ged:a29 @A30@")["relacion"],
        "sobrina"
    );
}

#[test]
fn a_tree_is_drawn_as_text_dot_and_svg_without_overlaps() {
    let sandbox = Sandbox::with_examples();
    assert_eq!(
        sandbox.ok("familia arbol Helena --descendientes"),
        "Helena\n├─ Isla\n│  └─ Uma\n└─ Tariq\n   └─ Morphy\n"
    );
    assert_eq!(
        sandbox.column("familia arbol Uma --generaciones 1", "nombre"),
        json!(["Uma", "Isla"])
    );
    sandbox.ok("parentesco Uma Morphy --salida a.dot");
    assert_eq!(sandbox.read("a.dot").matches(" -> ").count(), 4);

    sandbox.ok("familia arbol 'Carlos II' --generaciones 9 --salida a.svg");
    let svg = sandbox.read("a.svg");
    let numbers =
        |rect: &str| [1, 3, 5].map(|at| rect.split('"').nth(at).unwrap().parse::<f64>().unwrap());
    let boxes: Vec<[f64; 3]> = svg
        .lines()
        .filter(|line| line.starts_with("<rect"))
        .map(numbers)
        .collect();
    assert_eq!(boxes.len(), 35);
    for (at, [x, y, width]) in boxes.iter().enumerate() {
        assert!(
            boxes[..at]
                .iter()
                .all(|other| other[1] != *y || other[0] + other[2] < *x || x + width < other[0])
        );
    }
}

#[test]
fn links_edited_by_hand_are_seen() {
    let sandbox = Sandbox::with(&[("f.csv", LINKS)]);
    sandbox
        .database()
        .execute_batch("DELETE FROM parent_links WHERE line = 3")
        .unwrap();
    assert_eq!(
        sandbox.json("parentesco Sofía Andrés")["grado"],
        Value::Null
    );
    assert_eq!(
        column(&sandbox.json("parentesco Sofía Íñigo")["camino"], "id"),
        json!(["Sofía", "Begoña", "Íñigo"])
    );
}

#[test]
fn a_long_line_of_sibling_matings_tends_to_full_inbreeding() {
    let rows: String = (0..30_000)
        .map(|n| format!("a{0},a{n},b{n}\nb{0},a{n},b{n}\n", n + 1))
        .collect();
    let sandbox = Sandbox::with(&[("f.csv", &format!("id,padre,madre\n{rows}"))]);
    assert_eq!(
        sandbox.column("familia consanguinidad a4", "consanguinidad"),
        json!([0.5])
    );
    assert_close(
        &sandbox.json("parentesco a30000 b30000")["coancestria"],
        1.0,
    );
}
