//! A breeding programme's year: filters, the report, contributions, limits and files.

mod contributions;
mod files;
mod filters;
mod limits;
mod report;
mod site;

use serde_json::Value;

use crate::support::{Sandbox, column};

/// T3 has left the herd, V1 and V2 are daughters of T1 and T2, and no male is on V3's farm.
const FARMS: &str = "Crotal;Padre;Madre;Sexo;Nacimiento;Ganadería;Peso;Fecha de baja\n\
    T1;;;macho;2010;Norte;900;\nT2;;;macho;01/06/2011;Sur;1 050,5;\n\
    T3;;;macho;2012;Norte;1.100;12/03/2020\nV1;T1;;hembra;2013;NORTE;480,5;\n\
    V2;T2;;hembra;2014-06-01;Sur;NA;\nV3;;;hembra;;Peñón;0;\n";

fn farms() -> Sandbox {
    Sandbox::with(&[("f.csv", FARMS)])
}

/// The ids in a list, sorted and between spaces.
fn ids(list: &Value) -> String {
    let mut ids: Vec<String> = serde_json::from_value(column(list, "id")).unwrap();
    ids.sort();
    ids.join(" ")
}

/// A plan's matings, as `male×female`.
fn pairs(plan: &Value) -> String {
    let matings = plan["cruces"].as_array().unwrap().iter();
    let pair = |it: &Value| {
        ["macho", "hembra"]
            .map(|sex| it[sex]["id"].as_str().unwrap())
            .join("×")
    };
    Vec::from_iter(matings.map(pair)).join(" ")
}

#[track_caller]
fn assert_near(found: &Value, expected: f64) {
    let is_near = found
        .as_f64()
        .is_some_and(|it| (it - expected).abs() < 1e-5);
    assert!(is_near, "{found} is not {expected}");
}
