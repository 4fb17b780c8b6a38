//! Joins and corrections in an export.

use serde_json::json;

use super::{LUIS, assert_lacks, assert_lines, exported, file, reimported};
use crate::support::Sandbox;

#[test]
fn joined_people_and_their_families_go_out_once_with_all_their_facts() {
    let other = file(
        "0 @P1@ INDI|1 NAME Luís /Paz/|1 SEX F|1 BIRT|2 DATE 1900|2 PLAC Soria|1 DEAT|2 DATE 4 JUL 1975|1 FAMS @G1@
         0 @P2@ INDI|1 NAME Ana /Gil/|1 SEX F|1 FAMS @G1@|0 @P3@ INDI|1 NAME Sara /Paz/|1 DEAT Y|1 FAMC @G1@
         0 @P4@ INDI|1 NAME Eva /Paz Gil/|1 FAMC @G1@
         0 @G1@ FAM|1 HUSB @P1@|1 WIFE @P2@|1 CHIL @P3@|1 CHIL @P4@|1 NOTE Vivían en el molino",
    );
    let sandbox = Sandbox::with(&[("a.ged", &file(LUIS)), ("b.ged", &other)]);
    for pair in ["I1 P1", "I3 P2", "I2 P4"] {
        sandbox.ok(&format!("familia unir {pair}"));
    }
    let text = exported(&sandbox, "");
    assert_lines(
        &text,
        &[
            "1 SEX M|1 BIRT|2 DATE 12 MAR 1900|2 SOUR @S1@|3 PAGE Folio 12|2 PLAC Soria",
            "1 FAMS @F1@|1 NAME Luís /Paz/|1 _SEX F",
            "1 DEAT|2 DATE 4 JUL 1975|0 @I2@ INDI",
            "2 NOTE Llovía|1 CHIL @P3@|1 NOTE Vivían en el molino",
            "1 DEAT Y|1 FAMC @F1@",
        ],
    );
    assert_lacks(&text, &["P1", "P2", "P4", "G1"]);
    assert_eq!(text.matches("1 CHIL @I2@").count(), 1);
}

#[test]
fn a_correction_changes_its_own_lines_and_no_other() {
    let sandbox = Sandbox::with(&[("a.ged", &file(LUIS))]);
    sandbox.ok("familia corregir I1 --nombre 'Luis María Paz Rey' --nacimiento 05/06/1901 --lugar-defuncion Soria");
    sandbox.ok("familia corregir I2 --borrar nacimiento,sexo --entierro 'hacia 2001'");
    sandbox.ok("familia corregir I1 --pareja I3 --lugar-boda Teruel --estado divorciados");
    assert_lines(
        &exported(&sandbox, ""),
        &[
            "1 NAME Luis María /Paz Rey/|1 SEX M|1 BIRT|2 DATE 5 JUN 1901|2 SOUR @S1@|3 PAGE Folio 12",
            "1 DEAT|2 DATE 1950|2 PLAC Soria|1 OCCU Herrero",
            "1 SEX U|1 DEAT|2 DATE 2001|1 FAMC @F1@|1 BURI|2 DATE ABT 2001",
            "1 MARR|2 DATE 1925|2 NOTE Llovía|2 PLAC Teruel|1 DIV Y",
        ],
    );
    for _ in 0..3 {
        sandbox.ok("deshacer");
    }
    assert_lines(&exported(&sandbox, ""), &[LUIS]);
}

#[test]
fn a_child_moves_to_the_family_of_the_corrected_parents() {
    let sandbox = Sandbox::with(&[("a.ged", &file(LUIS))]);
    sandbox.ok("familia anadir 'Rosa Gil' --sexo F --fallecido");
    sandbox.ok("familia corregir I2 --madre 'Rosa Gil'");
    let text = exported(&sandbox, "");
    assert_lines(
        &text,
        &[
            "0 @F1@ FAM|1 HUSB @I1@|1 WIFE @I3@|1 MARR",
            "0 @A1@ INDI|1 NAME Rosa Gil|1 SEX F|1 DEAT Y|1 FAMS @F2@",
            "0 @F2@ FAM|1 HUSB @I1@|1 WIFE @A1@|1 _COPARENTS Y|1 CHIL @I2@",
            "2 DATE 2001|1 FAMC @F2@",
        ],
    );
    let card = reimported(&sandbox, "").json("familia ficha I1");
    assert_eq!(card["parejas"].as_array().unwrap().len(), 1);
}

#[test]
fn an_adoption_in_one_record_and_a_birth_in_another_are_both_said() {
    let adopted = file(
        "0 @P1@ INDI|1 NAME Luis /Paz/|0 @P2@ INDI|1 FAMC @G1@|2 PEDI adopted|0 @G1@ FAM|1 HUSB @P1@|1 WIFE @P3@|0 @P3@ INDI",
    );
    let sandbox = Sandbox::with(&[("a.ged", &file(LUIS)), ("b.ged", &adopted)]);
    for pair in ["I1 P1", "I2 P2", "I3 P3"] {
        sandbox.ok(&format!("familia unir {pair}"));
    }
    assert_lines(
        &exported(&sandbox, ""),
        &["1 FAMC @F1@|2 PEDI adopted|1 FAMC @F1@|2 PEDI birth"],
    );
    assert_eq!(
        reimported(&sandbox, "").json("parentesco I1 I2")["relacion"],
        "hija"
    );
}

#[test]
fn two_who_were_never_a_couple_keep_their_children() {
    let sandbox = Sandbox::with(&[("a.ged", &file(LUIS))]);
    sandbox.ok("familia corregir I1 --sin-pareja I3");
    let again = reimported(&sandbox, "");
    assert_eq!(again.json("familia ficha I1")["parejas"], json!([]));
    assert_eq!(
        again.links(),
        ["Ana Gil>Eva Paz Gil", "Luis Paz Rey>Eva Paz Gil"]
    );
}
