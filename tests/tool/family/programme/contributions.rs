use serde_json::json;

use super::{assert_near, farms, ids, pairs};
use crate::support::{Sandbox, assert_has, column};

/// With `x` for A's share, the kinship is (x² + (½ − x)²) / 2 + 1/32, and the value is 10x + 1.
const UNRELATED: &str = "id,padre,madre,sexo,BV\nA,,,M,10\nB,,,M,0\n\
                         C,,,F,1\nD,,,F,3\nE,,,F,2\nG,,,F,2\n";

#[test]
fn with_no_option_the_kinship_is_the_least() {
    // Of the four females, A is the father of one, which adds x / 16 to the kinship.
    let sandbox = Sandbox::with(&[("f.csv", &UNRELATED.replace("C,,", "C,A,"))]);
    let answer = sandbox.json("familia contribuciones");
    assert_eq!(column(&answer["machos"], "id"), json!(["B", "A"]));
    assert_near(&answer["machos"][0]["contribucion"], 9.0 / 32.0);
    assert_near(&answer["machos"][1]["contribucion"], 7.0 / 32.0);
    assert_near(
        &answer["coancestria"],
        130.0 / 2048.0 + 7.0 / 512.0 + 1.0 / 32.0,
    );
    assert!(answer["valor"].is_null());
}

#[test]
fn the_value_is_the_highest_under_the_ceiling() {
    let sandbox = Sandbox::with(&[("f.csv", UNRELATED)]);
    for (ceiling, share) in [("0.09375", 0.25), ("0.109375", 0.375), ("50%", 0.5)] {
        let answer = sandbox.json(&format!(
            "familia contribuciones --valor bv --max-coancestria {ceiling}"
        ));
        assert_near(&answer["valor"], 10.0 * share + 1.0);
        assert_near(&answer["machos"][0]["contribucion"], share);
    }
    let too_low = "familia contribuciones --valor BV --max-coancestria 0.09";
    sandbox.fails(too_low, &["la menor posible es 0.09375"]);
    sandbox.fails("familia contribuciones --valor Leche", &["«Leche»", "«BV»"]);
    sandbox.fails("familia contribuciones --donde sexo=M", &["ninguna hembra"]);
    assert_has(
        &sandbox.run("familia contribuciones --valor BV").err,
        &["--max-coancestria"],
    );
}

#[test]
fn an_animal_with_no_value_is_never_given_one() {
    let sandbox = Sandbox::with(&[("f.csv", &format!("{UNRELATED}X,,,M,NA\nY,,,F,\n"))]);
    let command = "familia contribuciones --valor BV --max-coancestria 1";
    let answer = sandbox.json(command);
    assert_eq!(ids(&answer["machos"]), "A B");
    assert_near(&answer["valor"], 6.0);
    assert_has(
        &sandbox.run(command).err,
        &["1 macho sin un número en «BV»: X", "1 hembra sin"],
    );
}

#[test]
fn it_leaves_out_the_same_animals_as_a_plan() {
    let book = format!("{}T4;T1;;macho;;;;\n", super::FARMS);
    let sandbox = Sandbox::with(&[("f.csv", &book)]);
    assert_eq!(
        ids(&sandbox.json("familia contribuciones")["machos"]),
        "T1 T2"
    );
    assert_eq!(
        sandbox.run("familia contribuciones").err,
        sandbox.run("familia cruces").err
    );
    let all = farms().json("familia contribuciones --con-bajas");
    assert_eq!(ids(&all["machos"]), "T1 T2 T3");
}

#[test]
fn a_plan_takes_its_quotas_in_every_form() {
    // One male's id would run as a formula, and the other's is also someone's in another file.
    let other = "id,padre,madre\nB,Otro,Otra\n";
    let book = UNRELATED.replace("A,", "=A,").replace("B,,", "B,P,Q");
    let sandbox = Sandbox::with(&[("f.csv", &book)]);
    sandbox.write("otro.csv", other);
    sandbox.ok("import otro.csv --rebano otro");
    let ask = "familia contribuciones --donde BV>-1 --valor BV --max-coancestria 0.109375";
    sandbox.ok(&format!("{ask} --salida c.csv"));
    assert_eq!(sandbox.read("c.csv"), "macho,hembras\n'=A,3\nf.csv:B,1\n");
    sandbox.ok(&format!("{ask} --salida c.xlsx"));
    for format in ["csv", "excel"] {
        sandbox.write(format, sandbox.ok(&format!("{ask} --formato {format}")));
    }
    for file in ["c.csv", "c.xlsx", "csv", "excel"] {
        let plan = pairs(&sandbox.json(&format!("familia cruces --donde BV>-1 --cupos {file}")));
        assert_eq!(
            [plan.matches("=A×").count(), plan.matches("B×").count()],
            [3, 1],
            "{file}"
        );
    }
}
