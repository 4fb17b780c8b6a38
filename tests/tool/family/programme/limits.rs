use serde_json::json;

use super::{farms, ids, pairs};
use crate::support::{Sandbox, assert_has, column};

#[test]
fn mates_share_a_column_and_stay_under_the_ceiling() {
    let sandbox = farms();
    let plan = sandbox.json("familia cruces --misma ganaderia --max-f 0.25");
    assert_eq!(pairs(&plan), "T1×V1 T2×V2");
    let reason = "no hay ningún macho con «Peñón» en «Ganadería»";
    assert_eq!(column(&plan["sin_cruce"], "motivo"), json!([reason]));

    let command = "familia cruces --misma Ganadería --max-f 24,9%";
    let plan = sandbox.json(command);
    assert_eq!(
        (pairs(&plan).as_str(), ids(&plan["sin_cruce"]).as_str()),
        ("", "V1 V2 V3")
    );
    assert_has(
        &sandbox.ok(command),
        &["Ningún cruce", "la menor sería 0.25"],
    );
    assert_eq!(sandbox.json("familia cruces")["sin_cruce"], json!([]));
    // Nobody in the herd has a date of leaving, and that is no value to share.
    assert_eq!(
        pairs(&sandbox.json("familia cruces --misma 'Fecha de baja'")),
        ""
    );
    sandbox.fails("familia cruces --misma Finca", &["«Ganadería»"]);
}

#[test]
fn more_females_come_before_less_inbreeding() {
    // Una is best with X, but only X will do for Otra. Tres is left over.
    let book = "id,padre,madre,sexo\nX,,,M\nY,P,Q,M\nUna,P,R,F\nOtra,Y,S,F\nTres,X,Otra,F\n";
    let sandbox = Sandbox::with(&[("f.csv", book)]);
    sandbox.write("g.txt", "X\nY\nUna\nOtra\n");
    let plan = sandbox.json("familia cruces --grupo g.txt --max-por-macho 1 --max-f 0.125");
    assert_eq!(
        (pairs(&plan).as_str(), &plan["consanguinidad_media"]),
        ("Y×Una X×Otra", &json!(0.0625))
    );

    sandbox.write("g.txt", "X\nUna\nOtra\nTres\n");
    let plan = sandbox.json("familia cruces --grupo g.txt --max-por-macho 2 --max-f 1");
    assert_eq!(
        (pairs(&plan).as_str(), ids(&plan["sin_cruce"]).as_str()),
        ("X×Una X×Otra", "Tres")
    );
}

#[test]
fn quotas_are_read_as_people_save_them() {
    let sandbox = farms();
    for quotas in [
        "macho,hembras\nT1,1\nT2,2\n",
        "\u{feff}Cupos de 2026\r\n\r\nNº de hembras;Finca;Semental\r\n1;Norte;t1\r\n2.0;Sur;T2\r\n",
        "T1\t1\nT2\t2\nT3\t0",
        "Carneros, y cuántas\nT1, 1\nT2, 2\n",
        "T1 1\nT2 2\n",
    ] {
        sandbox.write("c", quotas);
        assert_eq!(
            pairs(&sandbox.json("familia cruces --cupos c")),
            "T2×V1 T1×V2 T2×V3",
            "{quotas}"
        );
    }
    let plan = sandbox.json("familia cruces --cupos c --max-por-macho 1");
    assert_eq!(plan["sin_cruce"].as_array().unwrap().len(), 1);

    sandbox.write("c", "T1,2\nT3,5\n");
    assert_eq!(
        pairs(&sandbox.json("familia cruces --cupos c")),
        "T1×V2 T1×V3"
    );
    assert_has(
        &sandbox.run("familia cruces --cupos c").err,
        &["el cupo de T3", "1 hembra queda"],
    );
    for (quotas, parts) in [
        ("T1,dos\nT2,1\n", ["línea 1", "«dos»"]),
        ("macho,hembras\nT1,-1\n", ["línea 2", "«-1»"]),
        ("T1,1\nT9,1\n", ["línea 2", "«T9»"]),
        ("T1,1\nV1,1\n", ["línea 2", "no consta como macho"]),
        ("T1,1\nt1,2\n", ["línea 2", "en la línea 1"]),
        ("macho,hembras\n", ["c: ", "ningún cupo"]),
    ] {
        sandbox.write("c", quotas);
        sandbox.fails("familia cruces --cupos c", &parts);
    }
}
