//! What a GEDCOM means with no option set: dates, couples, siblings, names and deaths.

use serde_json::{Value, json};

use super::genealogy::gedcom;
use crate::support::server::Server;
use crate::support::{Sandbox, assert_has, column};

fn tree(records: &str) -> Sandbox {
    Sandbox::with(&[("a.ged", &gedcom(records))])
}

#[test]
fn only_a_date_that_is_understood_proves_a_fault() {
    for (died, faults) in [
        ("APR 1850", 1),
        ("anterior a 1850", 1),
        ("BET FRENCH_R 2 AND FRENCH_R 5", 1),
        ("aprox. 1850", 0),
        ("posterior a 1640", 0),
        ("FROM 1841 TO 07", 0),
        ("quizá pasado 1840", 0),
    ] {
        let sandbox = tree(&format!(
            "I1 Lope|M||{died}\nI2 Blas|M|10 JUN 1852\nF1 HUSB I1|CHIL I2"
        ));
        let found = sandbox.json("familia comprobar");
        assert_eq!(found.as_array().unwrap().len(), faults, "{died}");
    }
}

#[test]
fn two_births_are_not_mixed() {
    let sandbox = tree(
        "I1 Ana||1780;1 BIRT;2 DATE 1781;2 PLAC Lugo
         I2 Eva;1 BIRT;2 PLAC Vigo;1 BIRT;2 DATE 1781;2 PLAC Lugo",
    );
    let birth = |id: &str| {
        let card = sandbox.json(&format!("familia ficha {id}"));
        json!([card["nacimiento"], card["lugar_nacimiento"]])
    };
    assert_eq!(birth("I1"), json!(["1780", null]));
    assert_eq!(birth("I2"), json!([null, "Vigo"]));
}

/// The partner on the card of each of several couples, whose events are given.
fn partners(events: &[&str]) -> Vec<Value> {
    let couples = events
        .iter()
        .enumerate()
        .map(|(n, events)| format!("I{n}1 Blas\nI{n}2 Ana\nF{n} HUSB I{n}1|WIFE I{n}2|{events}\n"));
    let sandbox = tree(&String::from_iter(couples));
    let partner = |n| sandbox.json(&format!("familia ficha I{n}1"))["parejas"][0].clone();
    (0..events.len()).map(partner).collect()
}

#[test]
fn marrying_again_undoes_a_divorce() {
    let cases = [
        ("MARR;2 DATE 1950|DIV;2 DATE 1960|MARR;2 DATE 1970", false),
        ("MARR;2 DATE 1970|MARR;2 DATE 1950|DIV;2 DATE 1960", false),
        ("MARR;2 DATE 1950|DIV Y|MARR;2 DATE 1970", false),
        ("MARR Y|DIV Y|MARR Y", false),
        ("MARR Y|MARR;2 DATE ABT 1963|DIV;2 DATE ABT 1960", false),
        ("MARR Y|MARR;2 DATE AFT 1960|DIV;2 DATE 1960", false),
        ("MARR Y|MARR;2 DATE AFT 1950|DIV;2 DATE 1960", true),
        ("MARR;2 DATE ABT 1961|DIV;2 DATE 1960", true),
        ("DIV Y|MARR;2 DATE 1950", true),
        ("MARR;2 DATE 1950|DIV;2 DATE 1960|MARR;2 DATE 1951", true),
        ("MARR Y|DIV Y|MARR Y|DIV Y", true),
    ];
    for (partner, (events, is_divorced)) in partners(&cases.map(|it| it.0)).iter().zip(cases) {
        assert_eq!(partner["divorcio"], is_divorced, "{events}");
    }
}

#[test]
fn a_wedding_may_say_that_there_was_none() {
    let cases = [
        ("MARR Not married", false),
        ("MARR;2 PLAC never married", false),
        ("MARR;2 DATE (Unmarried)", false),
        (
            "MARR Y;2 NOTE No children and never mar;3 CONC ried.",
            false,
        ),
        ("MARR;2 SOUR @S1@;3 DATA;4 TEXT Nunca se casaron", false),
        ("MARR;2 DATE 1950;2 TYPE União de facto", false),
        ("MARR;2 NOTE They never married at all", false),
        ("MARR;2 NOTE Nunca se han casado", false),
        ("MARR;2 NOTE Vivieron juntos sin casarse.", false),
        ("MARR;2 NOTE No hubo matrimonio entre ellos", false),
        ("MARR;2 NOTE The parents were never married", false),
        ("MARR;2 NOTE Unmarried;3 CONT See her letter", false),
        ("MARR;2 NOTE Los padres de Ana no se casaron", true),
        ("MARR;2 NOTE Antes fueron pareja de hecho", true),
        ("MARR;2 NOTE No contrajeron matrimonio hasta 1950", true),
        ("MARR;2 NOTE No se casaron hasta 1950", true),
        ("MARR;2 NOTE Blas, 25, unmarried, farmer", true),
        ("MARR;2 NOTE No marriage record found", true),
        ("MARR Y|NOTE Not married", true),
        ("MARR;2 TYPE partners|MARR;2 DATE 1950", true),
    ];
    for (partner, (events, is_married)) in partners(&cases.map(|it| it.0)).iter().zip(cases) {
        assert_eq!(partner["matrimonio"], is_married, "{events}");
        assert_eq!(partner["lugar_boda"], Value::Null, "{events}");
    }
}

#[test]
fn a_note_record_may_say_that_there_was_no_wedding() {
    let notes = "0 @N1@ NOTE Nunca se ca\n1 CONC saron\n0 @N2@ NOTE Llovió\n0 TRLR";
    for (events, is_married) in [
        ("MARR;2 DATE 1950;2 NOTE @N1@", false),
        ("MARR;2 DATE 1950;2 NOTE @N2@", true),
        ("MARR;2 NOTE @N1@|MARR;2 DATE 1950", true),
        ("MARR Y|NOTE @N1@", true),
    ] {
        let couple = gedcom(&format!("I1 Blas\nI2 Ana\nF1 HUSB I1|WIFE I2|{events}"));
        let sandbox = Sandbox::with(&[("a.ged", &couple.replace("0 TRLR", notes))]);
        let card = sandbox.json("familia ficha I1");
        assert_eq!(card["parejas"][0]["matrimonio"], is_married, "{events}");
    }
}

/// Blas and Inés have no parents. Their children married, and had Leo.
const ORPHANS: &str = "I1 Blas Roa|M\nI2 Inés Roa|F\nI3 Juan Roa|M\nI4 Eva Gil|F\nI5 Leo Roa|M
    F1 CHIL I1|CHIL I2\nF2 HUSB I1|CHIL I3\nF3 WIFE I2|CHIL I4\nF4 HUSB I3|WIFE I4|CHIL I5";

fn relation(sandbox: &Sandbox, pair: &str) -> Value {
    let answer = sandbox.json(&format!("parentesco {pair}"));
    json!([answer["relacion"], answer["grado"], answer["coancestria"]])
}

#[test]
fn children_of_a_family_with_no_parents_are_full_siblings() {
    let sandbox = tree(ORPHANS);
    assert_eq!(relation(&sandbox, "I1 I2"), json!(["hermana", 1, 0.25]));
    assert_eq!(relation(&sandbox, "I3 I2"), json!(["tía", 2, 0.125]));
    let cousins = sandbox.json("parentesco I3 I4");
    assert_eq!(cousins["relacion"], "prima hermana");
    assert_eq!(cousins["medio"], false);
    let inbreeding = sandbox.column("familia consanguinidad I5", "consanguinidad");
    assert_eq!(inbreeding, json!([0.0625]));
    let card = sandbox.json("familia ficha I1");
    assert_eq!(column(&card["hermanos"], "relacion"), json!(["hermana"]));
    assert_eq!(card["padres"], json!([]));
    let relatives = sandbox.column("familia parientes I1", "id");
    assert_eq!(relatives, json!(["I3", "I2", "I5", "I4"]));
}

#[test]
fn unknown_parents_are_in_no_count_list_or_chart() {
    let sandbox = tree(ORPHANS);
    let status = sandbox.json("estado");
    assert_eq!([&status["personas"], &status["vinculos"]], [5, 4]);
    assert_eq!(sandbox.sql("SELECT name FROM people").len(), 5);
    assert_eq!(sandbox.column("familia arbol I1", "id"), json!(["I1"]));
    let herd = sandbox.json("familia resumen");
    assert_eq!([&herd["personas"], &herd["fundadores"]], [5, 2]);

    let pair = sandbox.json("parentesco I3 I4 --todos --salida a.dot");
    assert_eq!(pair["ancestros_comunes"], json!([]));
    assert_eq!(column(&pair["lazos"], "ancestro"), json!([null, null]));
    let way = column(&pair["lazos"][0]["camino"], "id");
    assert_eq!(way, json!(["I3", "I1", "I2", "I4"]));
    assert_eq!(sandbox.read("a.dot").matches("Roa\\n").count(), 3);
    assert_has(&sandbox.read("a.dot"), &[r#"label="hermanos""#]);
    assert_has(
        &sandbox.ok("parentesco I3 I4 --todos"),
        &["Por antepasados que no constan:", "↓ Inés Roa ↓ Eva Gil"],
    );
    sandbox.ok("familia ficha I1 --salida a.svg");
    assert_has(&sandbox.read("a.svg"), &["Inés Roa", "hermanos"]);
    let page = Server::start(&sandbox, "").get("/parentesco?a=I3&b=I4");
    assert_has(&page.body, &["No constan", "↓ Inés Roa ↓ Eva Gil"]);
}

#[test]
fn siblings_share_the_parents_that_one_of_them_has() {
    let other = "I1 Blas Roa|M\nI8 Gil Roa|M\nI9 Luz Paz|F\nF1 HUSB I8|WIFE I9|CHIL I1";
    let sandbox = Sandbox::with(&[("a.ged", &gedcom(ORPHANS)), ("b.ged", &gedcom(other))]);
    sandbox.ok("familia unir a.ged:I1 b.ged:I1");
    assert_eq!(
        relation(&sandbox, "a.ged:I1 I2"),
        json!(["hermana", 1, 0.25])
    );
    assert_eq!(relation(&sandbox, "I2 I9"), json!(["madre", 1, 0.25]));
    assert_eq!(sandbox.json("familia comprobar"), json!([]));
    sandbox.ok("quitar a.ged");
    assert_eq!(sandbox.sql("SELECT 'left' FROM siblings"), [""; 0]);
}

#[test]
fn odd_families_with_no_parents() {
    let sandbox = tree(
        "I1 A\nI2 B\nI3 C\nI4 D\nI5 E\nI6 F\nI7 G
         F1 CHIL I1|CHIL I2|CHIL I4;2 _FREL adopted;2 _MREL adopted|CHIL I5;2 _MREL step
         F2 CHIL I2|CHIL I3
         F3 CHIL I6|CHIL I7\nF4 HUSB I6|CHIL I7",
    );
    assert_eq!(relation(&sandbox, "I1 I3"), json!(["hermano", 1, 0.25]));
    assert_eq!(
        sandbox.json("parentesco I1 I4")["relacion"],
        "hermano adoptivo"
    );
    assert_eq!(sandbox.json("parentesco I1 I5")["grado"], Value::Null);
    assert_eq!(relation(&sandbox, "I6 I7"), json!(["hijo", 1, 0.25]));
}

#[test]
fn any_name_finds_its_person() {
    let records =
        "I1 Ana /Paz/;1 NAME Anita /Luna/;1 NAME;2 GIVN Sor;2 SURN Clara Inés\nI2 Blas Rey";
    let crowd = String::from_iter((10..99).map(|n| format!("I{n} Otro\n")));
    let sandbox = Sandbox::with(&[("a.ged", &gedcom(records)), ("b.ged", &gedcom(&crowd))]);
    let assert_found = || {
        for typed in ["Anita Luna", "luna anita", "Sor Clara"] {
            let card = sandbox.json(&format!("familia ficha '{typed}'"));
            assert_eq!(card["nombre"], "Ana Paz");
            assert_eq!(
                card["otros_nombres"],
                json!(["Anita Luna", "Sor Clara Inés"])
            );
        }
        assert_eq!(sandbox.column("familia buscar lun", "id"), json!(["I1"]));
        assert_eq!(sandbox.column("familia buscar Blas", "id"), json!(["I2"]));
    };
    assert_found();
    let database = sandbox.database();
    database.execute("DELETE FROM family_graph", []).unwrap();
    assert_found();
    sandbox.ok("quitar a.ged");
    let left = "SELECT key FROM person_keys WHERE key LIKE '%luna'";
    assert_eq!(sandbox.sql(left), [""; 0]);
}

#[test]
fn a_name_that_is_anothers_second_is_not_guessed() {
    let sandbox = tree("I1 Ana Paz;1 NAME Ana Luna\nI2 Ana Luna");
    sandbox.fails("familia ficha 'Ana Luna'", &["a.ged:I1", "a.ged:I2"]);
}

#[test]
fn every_way_of_being_dead() {
    for (lines, is_dead) in [
        ("1 DEAT Y", true),
        ("1 DEAT;2 AGE 80y", true),
        ("1 DEAT;2 PLAC Lugo", true),
        ("1 BURI Y", true),
        ("1 BURI;2 DATE 1900", true),
        ("1 CREM Y", true),
        ("1 DEAT N", false),
        ("1 DEAT;2 NOTE Por averiguar", false),
    ] {
        let sandbox = tree(&format!("I1 Ana;{lines}\nI2 Eva"));
        assert_eq!(
            sandbox.json("familia ficha I1")["fallecido"],
            is_dead,
            "{lines}"
        );
        assert_eq!(
            sandbox.ok("familia ficha I1").contains("Defunción"),
            is_dead
        );
        assert_eq!(sandbox.json("familia ficha I2")["fallecido"], false);
    }
}

#[test]
fn a_baptism_before_birth_and_a_burial_before_death() {
    let sandbox = tree(
        "I1 Ana||4 MAY 1870;1 CHR;2 DATE 3 MAY 1870
         I2 Eva|||4 MAY 1920;1 BURI;2 DATE 1902
         I3 Luz||4 MAY 1870;1 BAPM;2 DATE 1870|4 MAY 1920;1 BURI;2 DATE 4 MAY 1920
         I4 Paz;1 BURI;2 DATE 1850|F\nI5 Blas||1860\nF1 WIFE I4|CHIL I5",
    );
    assert_eq!(
        sandbox.column("familia comprobar", "tipo"),
        json!([
            "bautismo_antes_de_nacer",
            "entierro_antes_de_morir",
            "hijo_postumo"
        ])
    );
    assert_has(
        &sandbox.ok("familia comprobar"),
        &["(3 MAY 1870)", "(1902)", "(entierro: 1850)"],
    );
}

#[test]
fn two_children_of_one_family_are_one_only_if_their_dates_allow_it() {
    for (parents, second, pairs) in [
        ("HUSB I1|WIFE I2|", "4 MAR 1854", 0),
        ("HUSB I1|", "1855", 0),
        ("", "1855", 0),
        ("HUSB I1|WIFE I2|", "1854|1901", 0),
        ("HUSB I1|WIFE I2|", "1854", 1),
        ("HUSB I1|WIFE I2|", "ABT 1855", 1),
    ] {
        let sandbox = tree(&format!(
            "I1 Blas Roa|M\nI2 Luz Paz|F\nI3 Ana Roa Paz|F|3 MAR 1854|1900\nI4 Ana Roa Paz|F|{second}
             F1 {parents}CHIL I3|CHIL I4"
        ));
        let found = sandbox.json("familia duplicados");
        assert_eq!(found.as_array().unwrap().len(), pairs, "{parents} {second}");
    }
}
