//! The side doors by which a name, a date or something restricted might get out.

use super::{assert_lacks, exported, file};
use crate::support::pdf_text::texts;
use crate::support::{Sandbox, assert_has};

const FAMILY: &str =
    "0 @I1@ INDI|1 NAME Blas /Roa/|1 NAME Tapado /Falso/|2 RESN confidential|1 SEX M
    1 DEAT Y|1 MARR|2 DATE 1999|1 ASSO @19750707@|2 NOTE Ahijada|1 FAMS @F1@|2 NOTE Flechazo
    1 FAMS @F2@|2 NOTE Clandestino|1 ASSO @I4@|2 NOTE Vecina
    1 NOTE Crió a Nené Roa|1 NOTE Visitó a Inés Soler|1 NOTE Escribió a Inés Roa
    0 @I2@ INDI|1 NAME Vera /Gil/|1 SEX F|1 BIRT|2 DATE 1950
    0 @19750707@ INDI|1 NAME Inés /Roa/|2 NICK Nené|2 _MARNM Soler|1 SEX F
    0 @I4@ INDI|1 NAME Celia /Luz/|1 SEX F|1 DEAT Y
    0 @I5@ INDI|1 NAME Tito /Luz/|1 DEAT Y
    0 @I6@ INDI|1 NAME Abel /Paz/|1 SEX M|1 DEAT Y|1 MARR|2 DATE 2003
    0 @F3@ FAM|1 HUSB @I6@|1 WIFE @19750707@
    0 @F1@ FAM|1 HUSB @I1@|1 WIFE @I2@|1 CHIL @19750707@
    0 @F2@ FAM|1 RESN privacy|1 HUSB @I1@|1 WIFE @I4@|1 CHIL @I5@";

fn family() -> Sandbox {
    Sandbox::with(&[("de-vera.ged", &file(FAMILY))])
}

fn book(sandbox: &Sandbox, options: &str) -> String {
    sandbox.ok(&format!(
        "familia libro I1 --descendientes --salida a.pdf {options}"
    ));
    texts(&sandbox.path("a.pdf")).join(" ")
}

#[test]
fn a_book_hides_other_names_weddings_and_the_notes_of_links() {
    let sandbox = family();
    let [restricted, living] = [
        &["Tapado", "Clandestino", "1999"][..],
        &["2003", "Ahijada", "Flechazo"],
    ];
    assert_has(&book(&sandbox, "--con-reservado"), restricted);
    assert_lacks(&book(&sandbox, ""), restricted);
    assert_has(&book(&sandbox, ""), living);
    let shared = book(&sandbox, "--sin-vivos");
    assert_lacks(&shared, &[restricted, living].concat());
    assert_has(&shared, &["Vecina"]);
}

#[test]
fn nicknames_old_names_numeric_ids_and_paths_stay_at_home() {
    let sandbox = family();
    sandbox.ok("familia corregir 19750707 --nombre Agnes");
    assert_lacks(
        &exported(&sandbox, "--sin-vivos"),
        &["Nené", "Inés", "1975"],
    );
    let tree = sandbox.json("familia arbol I1 --descendientes --sin-vivos");
    assert_lacks(&tree.to_string(), &["1975", "vera"]);
}

#[test]
fn a_corrected_parent_does_not_reveal_the_other_of_a_restricted_family() {
    let sandbox = family();
    sandbox.ok("familia corregir I5 --padre I6");
    assert_lacks(&exported(&sandbox, "--sin-vivos"), &["WIFE @I4@"]);
}

#[test]
fn an_event_stays_restricted_when_it_is_corrected_or_joined() {
    let sandbox = Sandbox::with(&[(
        "a.ged",
        &file(
            "0 @I1@ INDI|1 NAME Ana /Gil/|1 BIRT|2 DATE 1923|2 RESN privacy|1 DEAT|2 DATE 1980|3 RESN privacy
            0 @I2@ INDI|1 NAME Ana /Gil/|1 BIRT|2 DATE 1923|2 PLAC Soria",
        ),
    )]);
    sandbox.ok("familia unir I1 I2");
    sandbox.ok("familia corregir I1 --nacimiento 1924 --defuncion 1981");
    assert_lacks(&exported(&sandbox, "--sin-vivos"), &["1924", "1981"]);
    assert_lacks(&book(&sandbox, ""), &["1924", "1981"]);
}

#[test]
fn a_second_recent_birth_is_a_doubt() {
    let person = "0 @I1@ INDI|1 NAME Ana /Gil/|1 BIRT|2 DATE 1890|1 BIRT|2 DATE 1990";
    let sandbox = Sandbox::with(&[("a.ged", &file(person))]);
    assert_lacks(&exported(&sandbox, "--sin-vivos"), &["Ana"]);
}

#[test]
fn a_death_whose_date_says_living_is_none() {
    let people = "0 @I1@ INDI|1 NAME Vera /Gil/|1 DEAT|2 DATE (Living)|0 @I2@ INDI|1 NAME Blas /Roa/|1 DEAT|2 DATE 1990";
    let sandbox = Sandbox::with(&[("a.ged", &file(people))]);
    sandbox.ok("familia exportar --sin-vivos --salida b.ged");
    assert_has(&sandbox.read("b.ged"), &["Blas"]);
    assert_lacks(&sandbox.read("b.ged"), &["Vera"]);
}
