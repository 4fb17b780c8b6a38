//! Matching two whole trees, and joining their pairs as one edit.

use serde_json::{Value, json};

use crate::family::genealogy::gedcom;
use crate::support::server::Server;
use crate::support::{Sandbox, SeededRng, assert_has, column};

const HEADER: &str = "id,nombre,sexo,nacimiento,padre,madre\n";
const MINE: &str = "a1,Blas Jiménez Soto,M,1770,,
a2,Catalina Ruiz Mora,F,1775,,
a3,José Jiménez Ruiz,M,17/03/1798,a1,a2
a4,Isabel Jiménez Ruiz,F,1800,a1,a2
a5,Ramón Jiménez Ruiz,M,1803,a1,a2
a6,Petra Jiménez Ruiz,F,,a1,a2
a7,Lucas Jiménez Vera,M,1740,,
";
const COUSINS: &str = "b1,Blai Ximénez,M,1770,,
b2,Cathalina Ruiz,F,,,
b3,Joseph Giménez,M,17/03/1798,b1,b2
b4,Ysabel Ximenez Ruiz,F,1801,b1,b2
b5,Nonato Jiménez Ruiz,M,1803,b1,b2
b6,(sin nombre),F,,b1,b2
b7,Rosa Jiménez Ruiz,F,1810,b1,b2
";

fn tables(mine: &str, cousins: &str) -> Sandbox {
    Sandbox::with(&[
        ("a.csv", &format!("{HEADER}{mine}")),
        ("b.csv", &format!("{HEADER}{cousins}")),
    ])
}

/// Each as its two ids, with `=` between.
fn ids(pairs: &Value) -> Vec<String> {
    let id = |person: &Value| person["id"].as_str().unwrap().to_owned();
    let pairs = pairs.as_array().unwrap().iter();
    pairs.map(|it| id(&it["a"]) + "=" + &id(&it["b"])).collect()
}

fn sure(sandbox: &Sandbox, files: &str) -> Vec<String> {
    ids(&sandbox.json(&format!("familia fusionar {files}"))["pares"])
}

fn people(sandbox: &Sandbox) -> Value {
    sandbox.json("estado")["personas"].take()
}

#[test]
fn matching_spreads_through_the_family_and_changes_nothing() {
    let sandbox = tables(MINE, COUSINS);
    let merge = sandbox.json("familia fusionar a.csv b.csv");
    assert_eq!(
        ids(&merge["pares"]),
        ["a1=b1", "a2=b2", "a3=b3", "a4=b4", "a5=b5"]
    );
    assert_eq!(
        merge["pares"][4]["motivo"],
        "mismo año de nacimiento y mismos padres, aunque el nombre es otro"
    );
    assert_eq!(
        merge["pares"][3]["conflictos"][0]["valores"],
        json!(["1800", "1801"])
    );
    assert_eq!(ids(&merge["dudosos"]), ["a6=b6"]);
    assert_eq!(sure(&sandbox, "b.csv a.csv")[0], "b1=a1");
    assert_has(
        &sandbox.ok("familia fusionar a.csv b.csv"),
        &["5 pares seguros y 1 dudoso"],
    );
    assert_eq!(
        (people(&sandbox), sandbox.json("cambios")),
        (json!(14), json!([]))
    );
}

#[test]
fn every_kind_of_spelling_is_known_to_merging_and_to_duplicates() {
    for (usual, written, sex) in [
        ("José Jiménez Vega", "Joseph Ximénez Vega", "M"),
        ("Isabel González Vega", "Ysabel Gonçalez Bega", "F"),
        ("María Fernández Vega", "M.ª Fdez. Vega", "F"),
        ("Francisco Oliva Vega", "D. Fco. Oliva Vega", "M"),
        ("Jorge Oliva Vega", "Jordi Oliva Vega", "M"),
        ("Juan Oliva Vega", "Xoán Oliva Vega", "M"),
        ("Juan Oliva Vega", "Ioannes Oliva Vega", "M"),
        ("Juana Oliva Vega", "Joan Oliva Vega", "F"),
        ("Miguel Oliva Vega", "Mikel Oliva Vega", "M"),
        ("Guillermo Oliva Vega", "\"Oliva Vega, William\"", "M"),
        ("Andrés Oliva Vega", "Andrés Oliva", "M"),
    ] {
        let row = |id, name| format!("{id},{name},{sex},17/03/1798,,\n");
        let sandbox = tables(&row("a1", usual), &row("b1", written));
        assert_eq!(sure(&sandbox, "a.csv b.csv"), ["a1=b1"], "{written}");
        assert_eq!(
            ids(&sandbox.json("familia duplicados")),
            ["a1=b1"],
            "{written}"
        );
    }
}

#[test]
fn twins_reused_names_and_strangers_are_told_apart() {
    let parents =
        |id| format!("{id}1,Blas Oliva Soto,M,02/01/1770,,\n{id}2,Rita Vega Mora,F,1775,,\n");
    let mine = "a3,Pedro Oliva,M,14/05/1800,a1,a2\na4,Pablo Oliva,M,14/05/1800,a1,a2\n\
                a5,Ana Oliva,F,13/01/1802,a1,a2\na6,Ana Oliva,F,20/06/1806,a1,a2\na7,Eva Oliva,F,,a1,a2\n";
    let cousins = "b4,Pablo Oliva,M,14/05/1800,b1,b2\nb3,Pedro Oliva,M,,b1,b2\n\
                   b6,Ana Oliva,F,1806,b1,b2\nb7,Sara Oliva,F,,b1,b2\n";
    let sandbox = tables(&(parents("a") + mine), &(parents("b") + cousins));
    assert_eq!(
        sure(&sandbox, "a.csv b.csv"),
        ["a1=b1", "a2=b2", "a3=b3", "a4=b4", "a6=b6"]
    );

    let sandbox = tables(
        "a1,Luis García Paz,M,,,\na2,Juan García López,M,1900,a1,\n",
        "b1,Abel García Rey,M,,,\nb2,Juan García López,M,1900,b1,\n",
    );
    assert_eq!(sure(&sandbox, "a.csv b.csv"), [""; 0]);
}

#[test]
fn a_join_that_is_made_already_is_a_seed_and_no_pair() {
    let sandbox = tables(
        "a1,Blas,M,,,\na2,Rita,F,,a1,\n",
        "b1,Blai,M,,,\nb2,Rita,F,,b1,\n",
    );
    assert_eq!(sure(&sandbox, "a.csv b.csv"), [""; 0]);
    sandbox.ok("familia unir a2 b2");
    assert_eq!(sure(&sandbox, "b.csv a.csv"), ["b1=a1"]);
    assert_eq!(sandbox.json("familia fusionar a.csv b.csv")["ya_unidas"], 1);
}

#[test]
fn only_two_different_imported_trees_are_merged() {
    let sandbox = tables(MINE, COUSINS);
    sandbox.fails(
        "familia fusionar a.csv c.csv",
        &["c.csv no es ningún árbol importado", "a.csv y b.csv"],
    );
    sandbox.fails("familia fusionar a.csv ./a.csv", &["son el mismo"]);
    assert_eq!(
        sandbox
            .run("familia fusionar a.csv b.csv --salida p.pdf")
            .status,
        Some(2)
    );
    sandbox.fails(
        "familia fusionar a.csv b.csv --salida a.csv",
        &["no se sobrescribe"],
    );
}

/// A village of few names. The cousin's copy lacks some of its dates, surnames and people, and has other ids.
fn village(seed: u64, prefix: &str, is_cousins: bool) -> String {
    const GIVEN: [[&str; 8]; 2] = [
        [
            "José", "Juan", "Pedro", "Blas", "Diego", "Ramón", "Tomás", "Roque",
        ],
        [
            "Ana", "Rosa", "Inés", "Petra", "Rita", "Clara", "Elena", "Marta",
        ],
    ];
    const SURNAMES: [&str; 6] = ["García", "Oliva", "Vega", "Soto", "Mora", "Ruiz"];
    let (mut rng, mut slips) = (SeededRng::new(seed), SeededRng::new(seed + 1));
    let mut rows = String::from(HEADER);
    let mut add = |id: usize, sex: usize, name: [&str; 3], year: usize, parents: &str| {
        let mut has_slip = |rarity| is_cousins && slips.one_in(rarity);
        let name = name[..if has_slip(3) { 2 } else { 3 }].join(" ");
        let day = format!("{}/{}/{year}", 13 + id % 15, 1 + id % 12);
        let born = if has_slip(5) {
            String::new()
        } else if has_slip(3) {
            year.to_string()
        } else {
            day
        };
        rows += &format!("{prefix}{id},{name},{},{born},{parents}\n", ["M", "F"][sex]);
    };
    let mut fathers = vec![(0, "Oliva", 1600)];
    add(0, 0, ["Blas", "Oliva", "Mora"], 1600, ",");
    let mut last = 0;
    for place in 0..70 {
        let (father, surname, year) = fathers[place];
        let (mother, maiden) = (last + 1, rng.pick(&SURNAMES));
        add(
            mother,
            1,
            [rng.pick(&GIVEN[1]), maiden, rng.pick(&SURNAMES)],
            year + rng.below(5),
            ",",
        );
        let first_name = rng.below(8);
        for child in 0..4 {
            let (id, sex, born) = (
                mother + 1 + child,
                child % 2,
                year + 22 + 3 * child + rng.below(3),
            );
            let name = [GIVEN[sex][(first_name + child) % 8], surname, maiden];
            add(
                id,
                sex,
                name,
                born,
                &format!("{prefix}{father},{prefix}{mother}"),
            );
            fathers.extend((sex == 0).then_some((id, surname, born)));
            last = id;
        }
    }
    rows
}

#[test]
fn nearly_all_of_a_degraded_copy_is_found_and_nothing_of_another_village() {
    for seed in [1, 2] {
        let sandbox = Sandbox::with(&[
            ("a.csv", &village(seed, "a", false)),
            ("b.csv", &village(seed, "b", true)),
        ]);
        let pairs = sure(&sandbox, "a.csv b.csv");
        let is_right = |pair: &String| pair.split_once('=').is_some_and(|(a, b)| a[1..] == b[1..]);
        assert!(
            pairs.iter().all(is_right) && pairs.len() >= 345,
            "{pairs:?}"
        );
    }
    let other = village(9, "b", true)
        .replace("/1", "/2")
        .replace("Oliva", "Peña");
    let sandbox = Sandbox::with(&[("a.csv", &village(1, "a", false)), ("b.csv", &other)]);
    assert_eq!(sure(&sandbox, "a.csv b.csv"), [""; 0]);
}

#[test]
fn many_joins_are_one_edit_that_outlives_imports() {
    let cousins = village(1, "b", true);
    let sandbox = Sandbox::with(&[("a.csv", &village(1, "a", false)), ("b.csv", &cousins)]);
    let pairs = String::from_iter((0..351).map(|id| format!("a.csv:a{id},b.csv:b{id}\n")));
    sandbox.write("pares.csv", pairs);
    assert_eq!(
        sandbox.json("familia unir --pares pares.csv")["unidos"],
        351
    );
    assert_eq!(
        sandbox.json("familia unir --pares pares.csv")["ya_unidos"],
        351
    );
    assert_eq!(sandbox.column("cambios", "tipo"), json!(["unir"]));

    sandbox.write(
        "otro.ged",
        gedcom("I1 Noa Sanz\nI2 Leo Sanz\nF1 WIFE I1|CHIL I2"),
    );
    sandbox.ok("import otro.ged");
    assert_eq!(sandbox.json("parentesco I1 I2")["grado"], 1);
    assert_eq!(sandbox.json("parentesco a0 b2")["grado"], 1);
    let renumbered = cousins.replace("\nb", "\nz9").replace(",b", ",z9");
    sandbox.write("b.csv", renumbered);
    assert_eq!(sandbox.run("import b.csv").err, "");
    assert_eq!(people(&sandbox), 353);
    assert_eq!(sandbox.json("parentesco a200 z9200")["grado"], 0);

    sandbox.ok("quitar b.csv");
    assert_has(&sandbox.ok("cambios"), &["351 pares", "(351 en suspenso)"]);
    std::fs::rename(sandbox.path("b.csv"), sandbox.path("c.csv")).unwrap();
    sandbox.ok("import c.csv");
    sandbox.ok("familia separar c.csv:z97");
    assert_eq!(people(&sandbox), 354);
    sandbox.fails("deshacer 1", &["depende"]);
    sandbox.ok("deshacer");
    sandbox.ok("deshacer");
    assert_eq!(people(&sandbox), 704);
    assert_eq!(sandbox.sql("SELECT name FROM descriptions"), [""; 0]);
}

#[test]
fn an_unrelated_import_writes_no_description_again() {
    let sandbox = tables(MINE, COUSINS);
    sandbox.ok("familia unir a1 b1");
    let spy =
        "CREATE TRIGGER spy BEFORE INSERT ON descriptions BEGIN SELECT raise(ABORT, 'again'); END";
    sandbox.database().execute_batch(spy).unwrap();
    sandbox.write("otro.ged", gedcom("I1 Noa Sanz"));
    sandbox.write("otro.csv", "padre,hijo\nUno,Dos\n");
    for step in [
        "import otro.ged",
        "import otro.csv",
        "import a.csv",
        "quitar otro.ged",
    ] {
        sandbox.ok(step);
    }
    assert_eq!(people(&sandbox), 15);
}

#[test]
fn the_table_is_read_back_however_a_spreadsheet_saves_it() {
    let sandbox = tables(MINE, COUSINS);
    sandbox.ok("familia fusionar a.csv b.csv --salida pares.csv");
    let written = sandbox.read("pares.csv");
    assert!(
        written.starts_with("a,b,unir,certeza,")
            && written.contains("a.csv:a6,b.csv:b6,no,dudoso,")
    );
    sandbox.ok("familia fusionar a.csv b.csv --salida excel.csv --formato excel");
    let reviewed = sandbox
        .read("excel.csv")
        .replace("b6;no", "b6;X")
        .replace("b5;sí", "b5;")
        .replace("b4;sí", "b4;NO");
    let in_one_column = written
        .lines()
        .map(|line| format!("\"{}\"\r\n", line.replace('"', "\"\"")));
    let latin = |text: &str| encoding_rs::WINDOWS_1252.encode(text).0.into_owned();
    for (content, joined) in [
        (written.clone().into_bytes(), 5),
        (
            latin(&format!("Revisado por Íñigo\n\n{}", &reviewed[3..])),
            4,
        ),
        (String::from_iter(in_one_column).into_bytes(), 5),
        (
            encoding_rs::WINDOWS_1252
                .decode(written.as_bytes())
                .0
                .as_bytes()
                .to_vec(),
            5,
        ),
        ("José Jiménez Ruiz;b3\na1;b1\n".into(), 2),
    ] {
        sandbox.write("revisado.csv", content);
        assert_eq!(
            sandbox.json("familia unir --pares revisado.csv")["unidos"],
            joined
        );
        assert_eq!(people(&sandbox), 14 - joined);
        sandbox.ok("deshacer");
    }
}

#[test]
fn a_wrong_row_joins_nothing_and_is_named() {
    let sandbox = tables(MINE, COUSINS);
    let many = "a2,b2\n".repeat(20);
    for (table, parts) in [
        ("a1,b1\na2,b.csv:b99\n", ["línea 2", "b99"]),
        ("a1,b1\na2,b2,b3\n", ["línea 2", "no es un par"]),
        ("a,b,unir\na1,b1,quizá\n", ["línea 2", "«quizá»"]),
        ("a,b,unir\na1,b1,no\n", ["ningún par está marcado", "sí"]),
        (
            "a,b,nombre_a\na1,b1,Lucas Jiménez Vera\n",
            ["línea 2", "es «Blas Jiménez Soto»"],
        ),
        (&format!("a3,b1\n{many}a1,b3\n"), ["línea 22", "antepasado"]),
    ] {
        sandbox.write("pares.csv", table);
        sandbox.fails("familia unir --pares pares.csv", &parts);
    }
    assert_eq!(people(&sandbox), 14);
}

#[test]
fn joining_warns_of_the_facts_that_conflict() {
    let tree = |birth, death, wedding| {
        gedcom(&format!(
            "I1 Luis Paz|M|{birth}|{death}\nI2 Ana Gil|F\nF1 HUSB I1|WIFE I2|MARR;2 DATE {wedding}"
        ))
    };
    let sandbox = Sandbox::with(&[
        (
            "a.ged",
            &tree("1900;2 PLAC Alcañiz, Teruel", "1950", "1925"),
        ),
        (
            "b.ged",
            &tree("2 MAR 1900;2 PLAC Alcaniz, España", "4 JUL 1975", "1926"),
        ),
    ]);
    sandbox.write("pares.csv", "a.ged:I1,b.ged:I1\na.ged:I2,b.ged:I2\n");
    assert_has(
        &sandbox.run("familia unir --pares pares.csv").err,
        &["2 datos", "«1950» y «4 JUL 1975»"],
    );
    sandbox.ok("deshacer");
    let facts = |line| column(&sandbox.json(line)["conflictos"], "dato");
    assert_eq!(
        facts("familia unir a.ged:I1 b.ged:I1"),
        json!(["fecha de defunción"])
    );
    assert_eq!(
        facts("familia unir a.ged:I2 b.ged:I2"),
        json!(["fecha de boda"])
    );
}

#[test]
fn the_site_keeps_a_review_from_page_to_page_and_joins_it() {
    let sandbox = tables(MINE, COUSINS);
    let server = Server::start(&sandbox, "");
    let page = server.get("/fusionar?a=a.csv&b=b.csv");
    let value = |name: &str| {
        page.between(&format!("name=\"{name}\" value=\""), "\"")
            .remove(0)
    };
    let (doubt, fingerprint) = (value("par"), value("huella"));
    assert!(!page.body.contains(" checked"));

    let trees = [("a", "a.csv"), ("b", "b.csv")];
    let stale = server.post("/unir-pares", &[&trees[..], &[("huella", "0")]].concat());
    assert_has(&stale.body, &["han cambiado durante la revisión"]);
    let table = server.get(&format!(
        "/fusionar?a=a.csv&b=b.csv&cambiados={doubt}&salida=csv"
    ));
    assert_has(&table.body, &["a.csv:a6;b.csv:b6;sí;dudoso"]);
    let ticks = [
        ("vistos", &*doubt),
        ("par", &doubt),
        ("huella", &fingerprint),
    ];
    let done = server.post("/unir-pares", &[&trees[..], &ticks].concat());
    assert_has(&done.body, &["Se han unido 6 pares", "«1800» y «1801»"]);

    sandbox.ok("deshacer");
    server.post_files(
        "/unir-pares",
        &[],
        &[("pares", "p.csv", table.body.as_bytes())],
    );
    assert_eq!(people(&sandbox), 8);
}
