use serde_json::{Value, json};

use crate::support::{LINKS, Sandbox, SeededRng, assert_has, column};

/// Each as an index among the people, if known.
type Parents = [Option<usize>; 2];

/// By the textbook recursion, on people whose parents come before them.
fn kinship_table(pedigree: &[Parents]) -> Vec<Vec<f64>> {
    let mut table = vec![vec![0.0; pedigree.len()]; pedigree.len()];
    for (young, &parents) in pedigree.iter().enumerate() {
        let with_older = |old: usize| -> f64 {
            let known = parents.into_iter().flatten();
            known.map(|parent| table[parent][old] / 2.0).sum()
        };
        let row: Vec<f64> = (0..young).map(with_older).collect();
        for (old, kinship) in row.into_iter().enumerate() {
            table[young][old] = kinship;
            table[old][young] = kinship;
        }
        table[young][young] = (1.0 + inbreeding(&table, parents)) / 2.0;
    }
    table
}

fn inbreeding(kinship_table: &[Vec<f64>], parents: Parents) -> f64 {
    match parents {
        [Some(father), Some(mother)] => kinship_table[father][mother],
        _ => 0.0,
    }
}

/// Each parent is among the `reach` people before the child.
fn random_pedigree(rng: &mut SeededRng, size: usize, reach: usize) -> Vec<Parents> {
    let mut pick_parent = |child: usize| {
        let parent = child.checked_sub(1 + rng.below(reach))?;
        if rng.one_in(40) { None } else { Some(parent) }
    };
    let mut pedigree = Vec::new();
    for child in 0..size {
        let father = pick_parent(child);
        let mother = pick_parent(child);
        pedigree.push([father, if mother == father { None } else { mother }]);
    }
    pedigree
}

/// With children above their parents.
fn pedigree_csv(pedigree: &[Parents]) -> String {
    let name = |person: Option<usize>| person.map_or(String::new(), |index| format!("p{index}"));
    let mut csv = String::from("id,padre,madre\n");
    for (child, &[father, mother]) in pedigree.iter().enumerate().rev() {
        csv += &format!("p{child},{},{}\n", name(father), name(mother));
    }
    csv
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
        let mut rng = SeededRng::new(seed);
        let pedigree = random_pedigree(&mut rng, size, reach);
        let sandbox = Sandbox::with(&[("f.csv", &pedigree_csv(&pedigree))]);
        let table = kinship_table(&pedigree);

        let pairs: Vec<[usize; 2]> = (0..60)
            .map(|_| [rng.below(size), rng.below(size)])
            .collect();
        let rows: String = pairs.iter().map(|[a, b]| format!("p{a};p{b}\n")).collect();
        sandbox.write("pares.csv", rows);
        let answers = sandbox.json("parentesco --pares pares.csv");
        for (answer, &[a, b]) in answers.as_array().unwrap().iter().zip(&pairs) {
            assert_close(&answer["coancestria"], table[a][b]);
            assert_close(
                &answer["coeficiente_relacion"],
                table[a][b] / (table[a][a] * table[b][b]).sqrt(),
            );
        }
        for row in sandbox.json("familia consanguinidad").as_array().unwrap() {
            let id = row["id"].as_str().unwrap();
            let person: usize = id.strip_prefix('p').unwrap().parse().unwrap();
            assert_close(&row["consanguinidad"], inbreeding(&table, pedigree[person]));
        }
    }
}

#[test]
fn the_answer_names_the_relation_and_each_step() {
    let family = "id,padre,madre,sexo\nLuz,Abel,Berta,mujer\nMar,Abel,Celia,F\n\
                  Nico,Omar,Luz,1\nPau,Abel,,\n";
    let sandbox = Sandbox::with(&[("f.csv", family)]);
    assert_has(
        &sandbox.ok("parentesco nico mar"),
        &[
            "Mar es media tía de Nico.\n",
            "↑ su madre: Luz\n  → su media hermana: Mar\n",
        ],
    );
    assert_eq!(sandbox.json("parentesco Luz Pau")["relacion"], "hermano");
    assert_eq!(sandbox.json("parentesco Nico Berta")["relacion"], "abuela");
    let csv = sandbox.ok("parentesco Luz Luz --solo-grado --formato csv");
    assert_eq!(csv.lines().next(), Some("grado,camino,motivo,a,b"));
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
    assert_eq!(
        sandbox.column("familia parientes h1 --saltar 99999", "id"),
        json!(["h99999"])
    );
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
        "Helena  n.º 1\n├─ Isla  n.º 1.1\n│  └─ Uma  n.º 1.1.1\n└─ Tariq  n.º 1.2\n   └─ Morphy  n.º 1.2.1\n"
    );
    assert_eq!(
        sandbox.column("familia arbol Uma --generaciones 1", "nombre"),
        json!(["Uma", "Isla"])
    );
    sandbox.ok("parentesco Uma Morphy --salida a.dot");
    assert_eq!(sandbox.read("a.dot").matches(" -> ").count(), 4);

    sandbox.ok("familia arbol 'Carlos II' --generaciones 9 --salida a.svg");
    let svg = sandbox.read("a.svg");
    let rects = svg.lines().filter(|line| line.starts_with("<rect"));
    let boxes: Vec<Rect> = rects.map(Rect::parse).collect();
    assert_eq!(boxes.len(), 35);
    for (at, one) in boxes.iter().enumerate() {
        assert!(boxes[..at].iter().all(|other| one.is_clear_of(other)));
    }
}

struct Rect {
    x: f64,
    y: f64,
    width: f64,
}

impl Rect {
    /// From an SVG element whose first attributes are these three.
    fn parse(element: &str) -> Rect {
        let mut values = element.split('"').skip(1).step_by(2);
        let mut number = || values.next().unwrap().parse().unwrap();
        Rect {
            x: number(),
            y: number(),
            width: number(),
        }
    }

    fn is_clear_of(&self, other: &Rect) -> bool {
        self.y != other.y || other.x + other.width < self.x || self.x + self.width < other.x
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
