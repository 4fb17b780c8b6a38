//! `familia ascendencia`, the numbers of a tree's entries, canonical degrees, and names with a year.

use serde_json::{Value, json};

use crate::support::{Sandbox, assert_has, column};

/// Eva's parents are half siblings through Abel. Mothers come before fathers, and children out of order.
const TREE: &str = "id,nombre,sexo,nacimiento,padre,madre
b,Berta,F,,,
a,Abel,M,1850,,
x,Sin Fecha,M,,a,b
d,Dora,F,1883,a,
c,Ciro,M,ABT 1880,a,b
e,Eva,F,1910,c,d
";

#[test]
fn a_pedigree_is_counted_by_generation_with_the_ancestors_whose_parents_are_missing() {
    let sandbox = Sandbox::with(&[("a.csv", TREE)]);
    let answer = sandbox.json("familia ascendencia Eva");
    let generations = json!([
        {"generacion": 1, "posibles": 2, "conocidos": 2, "distintos": 2},
        {"generacion": 2, "posibles": 4, "conocidos": 3, "distintos": 2},
    ]);
    assert_eq!(answer["generaciones"], generations);
    assert_eq!(answer["antepasados"], 4);
    let ends = &answer["sin_padres"];
    assert_eq!(column(ends, "id"), json!(["d", "a", "b"]));
    assert_eq!(column(ends, "numero"), json!(["3", "4", "5"]));
    assert_eq!(column(ends, "falta"), json!(["madre", "ambos", "ambos"]));

    let page = sandbox.json("familia ascendencia Eva --saltar 1 --limite 1");
    assert_eq!(column(&page["sin_padres"], "id"), json!(["a"]));
    assert_eq!(page["total_sin_padres"], 3);
    assert_has(
        &sandbox.ok("familia ascendencia Eva"),
        &["75.0 %", "33.3 %"],
    );
    assert_has(
        &sandbox.ok("familia ascendencia Eva --formato csv"),
        &["posibles,conocidos,distintos\n1,2,2,2\n2,4,3,2\n"],
    );
    assert_eq!(
        sandbox.json("familia ascendencia Abel")["generaciones"],
        json!([])
    );
}

#[test]
fn numbers_and_counts_outgrow_any_integer() {
    let rows = (1..=1100).map(|it| format!("m{it},m{0},f{0},M\nf{it},m{0},f{0},F\n", it - 1));
    let herd = format!("id,padre,madre,sexo\n{}", String::from_iter(rows));
    let sandbox = Sandbox::with(&[("h.csv", &herd)]);
    let last = sandbox.json("familia ascendencia m70")["generaciones"][69].take();
    assert_eq!(last["conocidos"].as_f64(), Some(2_f64.powi(70)));
    assert_eq!(last["distintos"], 2);
    let numbers = sandbox.column("familia arbol m70 --generaciones 70", "numero");
    assert_eq!(numbers[70], (1_u128 << 70).to_string());

    let ran = sandbox.run("familia ascendencia m1100");
    assert_has(&ran.err, &["más de 1000 generaciones"]);
    let numbers = sandbox.column("familia arbol m1100 --generaciones 1100", "numero");
    assert!(numbers[1000].is_string() && numbers[1001].is_null());
}

#[test]
fn entries_keep_their_order_and_are_numbered_by_sex_or_by_birth() {
    let sandbox = Sandbox::with(&[("a.csv", TREE)]);
    let numbered = |options: &str| {
        let entries = sandbox.json(&format!("familia arbol {options}"));
        let text = |entry: &Value, key: &str| entry[key].as_str().unwrap().to_owned();
        let entries = entries.as_array().unwrap().iter();
        Vec::from_iter(entries.map(|it| text(it, "id") + "=" + &text(it, "numero"))).join(" ")
    };
    assert_eq!(numbered("Eva"), "e=1 d=3 a=6 c=2 b=5 a=4");
    assert_eq!(
        numbered("Abel --descendientes"),
        "a=1 x=1.3 d=1.2 e=1.2.1 c=1.1 e=1.1.1"
    );
}

#[test]
fn adoptive_parents_beside_the_birth_ones_have_a_line_of_their_own() {
    let links = "padre,hijo,tipo\nAna,Eva,\nLuz,Eva,adopción\nRosa,Luz,\n";
    let sandbox = Sandbox::with(&[("a.csv", links)]);
    assert_eq!(
        sandbox.column("familia arbol Eva", "numero"),
        json!(["1", "2", "2a", "4a"])
    );
    assert_eq!(sandbox.json("familia ascendencia Eva")["antepasados"], 1);
}

#[test]
fn each_line_has_its_canonical_degree() {
    let sandbox = Sandbox::with(&[("a.csv", TREE)]);
    for (pair, degree) in [
        ("Ciro Dora", json!("primero con primero")),
        ("Eva x", json!("primero con segundo")),
        ("x Eva", json!("primero con segundo")),
        ("Eva Abel", json!("segundo en línea recta")),
        ("Eva Eva", Value::Null),
        ("Abel Berta", Value::Null),
    ] {
        assert_eq!(
            sandbox.json(&format!("parentesco {pair}"))["grado_canonico"],
            degree
        );
    }
    let lines = sandbox.json("parentesco Eva Ciro --todos")["lazos"].take();
    let degrees = json!(["primero en línea recta", "primero con segundo"]);
    assert_eq!(column(&lines, "grado_canonico"), degrees);
}

#[test]
fn a_year_tells_namesakes_apart_wherever_a_person_is_named() {
    let people = "id,nombre,nacimiento,defuncion,padre,madre\n\
                  a,Luz Paz,1900,1950,,\nb,Luz Paz,ABT 1930,,,a\nc,Luz Paz Gil,1900,,,\nd,Luz Paz,1930,1999,,\n";
    let sandbox = Sandbox::with(&[("a.csv", people)]);
    for (typed, id) in [
        ("Luz Paz 1900", "a"),
        ("luz 1950", "a"),
        ("1999 Paz", "d"),
        ("Luz Paz (1930–1999)", "d"),
        ("Luz Paz Gil (n. 1900)", "c"),
    ] {
        assert_eq!(
            sandbox.json(&format!("familia ficha '{typed}'"))["id"],
            id,
            "{typed}"
        );
    }
    sandbox.fails(
        "familia ficha 'Luz Paz 1930'",
        &["2 personas", "a.csv:b", "a.csv:d"],
    );
    sandbox.fails("familia ficha 'Luz Paz 190'", &["Luz Paz 190"]);
    assert_eq!(
        sandbox.json("parentesco 'Luz Paz 1900' b")["relacion"],
        "hijo"
    );
    sandbox.ok("familia corregir 'Luz 1999' --madre 'Luz Paz 1900'");
    assert_eq!(sandbox.json("parentesco b d")["relacion"], "hermano");
}
