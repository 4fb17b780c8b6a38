use serde_json::{Value, json};

use super::assert_near;
use crate::support::{Sandbox, assert_has, column};

/// All the genes of E and G pass through C and D, and D's mother is unknown.
const BOOK: &str = "id,padre,madre,sexo,nacimiento\nA,,,macho,01/01/2000\nB,,,hembra,2001\n\
    Z,,,macho,1999\nC,A,B,macho,02/07/2003\nD,Z,,hembra,2005\nE,C,D,macho,2008\nG,C,D,hembra,2008\n\
    H,E,G,hembra,2011\n";

#[test]
fn a_bottleneck_leaves_fewer_effective_ancestors_than_founders() {
    let sandbox = Sandbox::with(&[("f.csv", BOOK)]);
    let report = sandbox.json("familia resumen --nacidos 2008");
    let mut ancestors = column(&report["ancestros"], "id")
        .as_array()
        .unwrap()
        .clone();
    ancestors.sort_by_key(Value::to_string);
    assert_eq!(ancestors, [json!("C"), json!("D")]);
    assert_eq!(column(&report["ancestros"], "aporte"), json!([0.5, 0.5]));
    assert_near(&report["fundadores_efectivos"], 4.0);
    assert_near(&report["ancestros_efectivos"], 2.0);
    assert_near(&report["genomas_fundadores"], 1.0 / (2.0 * 0.375));
    assert_has(
        &sandbox.ok("familia resumen --nacidos 2008"),
        &["1 ancestro explica la mitad"],
    );
}

#[test]
fn intervals_count_only_the_offspring_that_have_bred() {
    let report = Sandbox::with(&[("f.csv", BOOK)]).json("familia resumen");
    let intervals = &report["intervalos"];
    // From A to C there are 1,278 days. Every other pair has a date that is only a year.
    assert_near(&intervals["padre_hijo"], (1278.0 / 365.25 + 5.0) / 2.0);
    assert_near(&intervals["padre_hija"], (6.0 + 5.0) / 2.0);
    assert_near(&intervals["madre_hijo"], (2.0 + 3.0) / 2.0);
    assert_near(&intervals["madre_hija"], 3.0);
}

#[test]
fn each_year_of_birth_has_its_mean_and_its_plot() {
    let sandbox = Sandbox::with(&[("f.csv", BOOK)]);
    let report = sandbox.json("familia resumen --nacidos 2005.. --salida a.svg");
    let years =
        ["anio", "personas", "consanguinidad_media"].map(|key| column(&report["por_anio"], key));
    assert_eq!(
        years,
        [
            json!([2005, 2008, 2011]),
            json!([1, 2, 1]),
            json!([0.0, 0.0, 0.25])
        ]
    );
    assert_has(&sandbox.read("a.svg"), &["por año de nacimiento", ">2008<"]);
}

#[test]
fn a_report_on_nobody_keeps_its_keys() {
    let sandbox = Sandbox::with(&[("f.csv", BOOK)]);
    for file in ["a.pdf", "a.svg", "a.xlsx"] {
        let report = sandbox.json(&format!("familia resumen --nacidos 1900 --salida {file}"));
        assert_eq!([&report["ancestros"], &report["por_anio"]], [&json!([]); 2]);
        assert!(
            report["ancestros_efectivos"].is_null() && report["intervalos"]["madre_hija"].is_null()
        );
    }
}

#[test]
fn a_book_s_own_dates_say_whether_the_day_goes_first() {
    for (births, days) in [
        (["01/02/2010", "01/03/2012", "25/12/2015"], 759.0),
        (["01/02/2010", "01/03/2012", "12/25/2015"], 731.0),
        (
            ["01/02/2010 0:00", "2012-03-01T00:00:00", "20151225"],
            759.0,
        ),
        (["20100201", "1-3-2012", ""], 759.0),
    ] {
        let [a, b, c] = births;
        let book = format!("id,padre,madre,sexo,nacimiento\nA,,,M,{a}\nB,A,,M,{b}\nC,B,,F,{c}\n");
        let report = Sandbox::with(&[("f.csv", &book)]).json("familia resumen");
        assert_near(&report["intervalos"]["padre_hijo"], days / 365.25);
    }
}
