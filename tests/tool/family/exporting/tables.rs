//! Herd books and lists of links, as GEDCOM.

use serde_json::json;

use super::{assert_lacks, assert_lines, exported, reimported};
use crate::support::{LINKS, Sandbox, assert_has};

#[test]
fn a_herd_book_keeps_its_ids_its_columns_and_its_coefficients() {
    let book = "id,padre,madre,sexo,nacimiento,ganadería\nES1,,,M,25/12/2001,La Vega\nES 2/A,,,F,,@I1@\n\
                ES3,ES1,ES 2/A,F,05/06/2005,\nES4,ES1,ES3,M,,\nES5,ES4,ES4,,,\n";
    let sandbox = Sandbox::with(&[("libro.csv", book)]);
    assert_lines(
        &exported(&sandbox, "--todos"),
        &[
            "0 @ES1@ INDI|1 NAME ES1|1 SEX M|1 BIRT|2 DATE 25 DEC 2001|1 FACT La Vega|2 TYPE ganadería",
            "1 NAME //|2 GIVN ES 2/A|1 SEX F|1 FACT @@I1@@",
            "2 DATE 5 JUN 2005",
            "1 HUSB @ES1@|1 WIFE @ES3@|1 _COPARENTS Y|1 CHIL @ES4@",
        ],
    );
    let again = reimported(&sandbox, "--todos");
    for key in ["nombre", "consanguinidad"] {
        let [before, after] = [&sandbox, &again].map(|it| it.column("familia consanguinidad", key));
        assert_eq!(before, after);
    }
    assert_eq!(
        again.json("familia consanguinidad ES5")[0]["consanguinidad"],
        json!(0.625)
    );
    assert_eq!(
        again.json("parentesco ES1 'ES 2/A'")["relacion"],
        json!(null)
    );
    assert_has(&again.ok("familia ficha ES1"), &["ganadería: La Vega"]);
}

#[test]
fn parents_of_unknown_sex_are_given_none() {
    let sandbox = Sandbox::with(&[("a.csv", &format!("{LINKS}Andrés,Sofía\nTercero,Sofía\n"))]);
    let again = reimported(&sandbox, "--todos");
    assert_eq!(again.links(), sandbox.links());
    assert!(
        again
            .sql("SELECT role FROM person_details WHERE role NOT NULL")
            .is_empty()
    );
    assert_lacks(
        &exported(&sandbox, "--sin-vivos"),
        &["Tercero", "Sof", "Bego", "NAME Í"],
    );
}

#[test]
fn typed_dates_go_out_as_gedcom_dates() {
    let dates = [
        ("1931-06-05", "5 JUN 1931"),
        ("19310601", "1 JUN 1931"),
        ("01/01/1931", "1 JAN 1931"),
        ("1/1931", "JAN 1931"),
        ("31/12/1931", "31 DEC 1931"),
        ("5 de junio de 1931", "5 JUN 1931"),
        ("diciembre de 1931", "DEC 1931"),
        ("3-V-1850", "3 MAY 1850"),
        ("1-I-1850", "1 JAN 1850"),
        ("hacia 1930", "ABT 1930"),
        ("c. 05/06/1930", "ABT 5 JUN 1930"),
        ("antes de 1930", "BEF 1930"),
        ("después del 2/3/1930", "AFT 2 MAR 1930"),
        ("entre 1700 y 1705", "BET 1700 AND 1705"),
        ("1700-1705", "BET 1700 AND 1705"),
        ("44 a. C.", "44 B.C."),
        ("CAL 1900", "CAL 1900"),
        ("31/02/1900", "(31/02/1900)"),
        ("30/06/50", "(30/06/50)"),
        ("en la riada", "(en la riada)"),
    ];
    let rows = dates
        .iter()
        .zip(1..)
        .map(|((typed, _), id)| format!("{id};;;{typed}\n"));
    let table = format!("id;padre;madre;nacimiento\n{}", String::from_iter(rows));
    let text = exported(&Sandbox::with(&[("a.csv", &table)]), "--todos");
    let written = text.lines().filter_map(|line| line.strip_prefix("2 DATE "));
    assert_eq!(Vec::from_iter(written), dates.map(|(_, date)| date));
}

#[test]
fn a_table_s_own_dates_say_whether_the_day_comes_first() {
    let export = |other: &str| {
        let table = format!("id,padre,madre,nacimiento\nA,,,05/06/1801\nB,A,,{other}\n");
        let sandbox = Sandbox::with(&[("a.csv", &table)]);
        let warning = sandbox.run("familia exportar --salida sale.ged").err;
        (
            sandbox.read("sale.ged").contains("5 JUN 1801"),
            warning.contains("primero el día"),
        )
    };
    assert_eq!(export("25/12/1830"), (true, false));
    assert_eq!(export("12/25/1830"), (false, false));
    assert_eq!(export("1830"), (true, true));
}
