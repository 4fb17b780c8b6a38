//! A herd book's other columns, and the depth of a pedigree.

use serde_json::json;

use crate::support::{Sandbox, assert_has};

#[test]
fn a_card_has_the_other_columns_as_they_were_written() {
    let book = "Crotal;Padre;Madre;Ganadería;Peso;peso;;Fecha de baja;Familia\n\
                A;;;Norte;0;NA;x;12/03/2020;Pintas\nB;A;;\"El \"\"Soto\"\"\";12,5;;;;\nC;B;Z\n";
    let sandbox = Sandbox::with(&[("f.csv", book)]);
    let card = sandbox.json("familia ficha A");
    let expected = json!({
        "Ganadería": "Norte", "Peso": "0", "peso (2)": "NA", "columna 7": "x",
        "Fecha de baja": "12/03/2020", "Familia": "Pintas"
    });
    assert_eq!(
        (&card["datos"], &card["fallecido"]),
        (&expected, &json!(false))
    );
    let shown = sandbox.ok("familia ficha B");
    assert_has(&shown, &["Ganadería: El \"Soto\"\nPeso: 12,5\n"]);
    for id in ["C", "Z"] {
        assert_eq!(
            sandbox.json(&format!("familia ficha {id}"))["datos"],
            json!({})
        );
    }
}

#[test]
fn a_later_table_of_the_herd_updates_the_columns_until_it_is_removed() {
    let first = "id,padre,madre,Finca,Capa\nA,,,Norte,roja\nB,A,,Norte,negra\n";
    let later = "id,padre,madre,FINCA,Capa,Peso\nB,A,,Sur,,400\n";
    let sandbox = Sandbox::with(&[("1.csv", first), ("2.csv", later)]);
    let columns = || sandbox.json("familia ficha B")["datos"].take();
    assert_eq!(
        columns(),
        json!({"Finca": "Sur", "Capa": "negra", "Peso": "400"})
    );
    sandbox.ok("quitar 2.csv");
    assert_eq!(columns(), json!({"Finca": "Norte", "Capa": "negra"}));
    sandbox.write("1.csv", first.replace("negra", "berrenda"));
    sandbox.ok("import 1.csv");
    assert_eq!(columns()["Capa"], "berrenda");
}

#[test]
fn a_card_says_how_deep_the_pedigree_is() {
    let book = "id,padre,madre\nC,A,B\nD,A,\nE,C,D\nF,E,B\n";
    let sandbox = Sandbox::with(&[("f.csv", book)]);
    for (id, equivalent, complete, maximum) in [
        ("A", 0.0, 0, 0),
        ("D", 0.5, 0, 1),
        ("E", 1.75, 1, 2),
        ("F", 1.875, 1, 3),
    ] {
        assert_eq!(
            sandbox.json(&format!("familia ficha {id}"))["pedigri"],
            json!({"equivalentes": equivalent, "completas": complete, "maximas": maximum})
        );
    }
}
