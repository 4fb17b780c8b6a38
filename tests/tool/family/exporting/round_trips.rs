//! Random trees, joined and corrected at random, give the same answers once exported and imported again.

use serde_json::{Value, json};

use super::{exported, file, file_7, reimported};
use crate::support::{Sandbox, SeededRng};

const PEOPLE: usize = 12;

/// No two have one name. Parents have lower numbers than their children, and the men have the even ones.
fn name(tree: &str, person: usize) -> String {
    format!("{tree}{person} Paz")
}

fn event(rng: &mut SeededRng, tag: &str) -> String {
    let date = rng.pick(&["", "|2 DATE 1800", "|2 DATE 3 MAY 1800", "|2 DATE ABT 1850"]);
    let place = rng.pick(&["", "", "|2 PLAC Soria", "|2 PLAC Teruel, España"]);
    format!("|1 {tag}{date}{place}")
}

fn random_gedcom(rng: &mut SeededRng, tree: &str) -> String {
    let mut people: Vec<String> = Vec::new();
    for person in 0..PEOPLE {
        let sex = ["M", "F"][person % 2];
        let events = String::from_iter(["BIRT", "CHR", "DEAT"].map(|tag| event(rng, tag)));
        people.push(format!(
            "0 @I{person}@ INDI|1 NAME {}|1 SEX {sex}{events}",
            name(tree, person)
        ));
    }
    let mut families = Vec::new();
    for eldest in (2..PEOPLE).step_by(2) {
        let mut family = format!("0 @F{eldest}@ FAM");
        for (tag, parent) in [("HUSB", 2 * rng.below(eldest / 2)), ("WIFE", eldest - 1)] {
            match rng.below(6) {
                0 => {}
                1 => people[parent] += &format!("|1 FAMS @F{eldest}@"),
                _ => family += &format!("|1 {tag} @I{parent}@"),
            }
        }
        family += &format!("|1 CHIL @I{eldest}@{}", event(rng, "MARR"));
        let kind = rng.pick(&["", "", "|2 PEDI adopted", "|2 PEDI foster"]);
        people[eldest + 1] += &format!("|1 FAMC @F{eldest}@{kind}");
        families.push(family);
    }
    let records = [people, families].concat().join("|");
    if rng.one_in(2) {
        file(&records)
    } else {
        file_7(&records)
    }
}

fn random_table(rng: &mut SeededRng) -> String {
    let mut table = String::from("id,nombre,sexo,padre,madre,nacimiento\n");
    for person in 0..PEOPLE {
        let mut parent = |sex| match person >= 2 && !rng.one_in(4) {
            true => format!("t{}", 2 * rng.below(person / 2) + sex),
            false => String::new(),
        };
        let (sex, father, mother) = (["M", "F"][person % 2], parent(0), parent(1));
        table += &format!(
            "t{person},{},{sex},{father},{mother},{}\n",
            name("C", person),
            rng.pick(&["", "1800"])
        );
    }
    table
}

/// Some are refused, as when they would close a cycle.
fn random_edit(rng: &mut SeededRng, number: usize) -> String {
    let mut someone = |sex: usize| {
        let person = 2 * rng.below(PEOPLE / 2) + sex;
        format!("'{}'", name(rng.pick(&["A", "B", "C"]), person))
    };
    let [man, other_man, woman, other_woman] = [0, 0, 1, 1].map(&mut someone);
    let twin = rng.below(PEOPLE);
    match rng.below(10) {
        0..=2 => format!(
            "unir '{}' '{}'",
            name("A", twin),
            name(rng.pick(&["B", "C"]), twin)
        ),
        3 => format!("corregir {man} --padre {other_man}"),
        4 => format!("corregir {woman} --madre {other_woman} --nacimiento 1777"),
        5 => format!("corregir {man} --borrar madre,nacimiento"),
        6 => format!("corregir {man} --pareja {woman} --boda 1820 --estado divorciados"),
        7 => format!("corregir {woman} --borrar pareja"),
        8 => format!("corregir {woman} --lugar-defuncion Cuenca --pareja {man} --estado sin-casar"),
        _ => format!("anadir 'N{number} Paz' --sexo F --padre {man} --madre {woman}"),
    }
}

/// Without what says which file someone is in, and with each list in one order.
fn comparable(value: &Value) -> Value {
    const SKIPPED: &str =
        "id fuente referencia registros otros_nombres discrepancias sucesos familias camino";
    match value {
        Value::Object(fields) => {
            let kept = fields
                .iter()
                .filter(|(key, _)| !SKIPPED.split(' ').any(|it| it == *key));
            Value::Object(
                kept.map(|(key, value)| (key.clone(), comparable(value)))
                    .collect(),
            )
        }
        Value::Array(items) => {
            let mut items: Vec<Value> = items.iter().map(comparable).collect();
            items.sort_by_key(Value::to_string);
            items.into()
        }
        other => other.clone(),
    }
}

fn answers(sandbox: &Sandbox, names: &[String]) -> Vec<Value> {
    let pairs = names
        .iter()
        .flat_map(|a| names.iter().step_by(3).map(move |b| format!("{a},{b}\n")));
    sandbox.write("pares.csv", String::from_iter(pairs));
    let counts = sandbox.json("estado");
    let mut answers = vec![json!([counts["personas"], counts["vinculos"]])];
    answers.extend(
        names
            .iter()
            .map(|name| sandbox.json(&format!("familia ficha '{name}'"))),
    );
    answers.extend(
        sandbox
            .json("parentesco --pares pares.csv")
            .as_array()
            .unwrap()
            .clone(),
    );
    answers.push(sandbox.json("familia consanguinidad"));
    answers.iter().map(comparable).collect()
}

#[test]
fn import_export_and_import_again_give_the_same_answers() {
    let seeds = std::env::var("PROPTEST_CASES").map_or(4, |cases| cases.parse().unwrap());
    for seed in 0..seeds {
        let rng = &mut SeededRng::new(seed);
        let files = [
            random_gedcom(rng, "A"),
            random_gedcom(rng, "B"),
            random_table(rng),
        ];
        let sandbox = Sandbox::with(&[
            ("a.ged", &files[0]),
            ("b.ged", &files[1]),
            ("c.csv", &files[2]),
        ]);
        let edits = Vec::from_iter((0..14).map(|number| random_edit(rng, number)));
        for edit in &edits {
            let status = sandbox.run(&format!("familia {edit}")).status;
            assert!(matches!(status, Some(0 | 1)), "{edit}");
        }
        let again = reimported(&sandbox, "--todos");
        let text = sandbox.read("sale.ged");
        let names: Vec<String> =
            serde_json::from_value(sandbox.column("familia buscar", "nombre")).unwrap();
        for (before, after) in answers(&sandbox, &names)
            .into_iter()
            .zip(answers(&again, &names))
        {
            assert_eq!(before, after, "seed {seed}: {edits:#?}\n{files:?}\n{text}");
        }
        assert_eq!(exported(&again, "--todos"), text, "seed {seed}");
    }
}
