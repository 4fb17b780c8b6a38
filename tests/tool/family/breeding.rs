//! A breeder's questions.

use serde_json::{Value, json};

use crate::support::{Sandbox, assert_has, column};

/// E and G are inbred by a quarter, and H has one unknown parent.
const HERD: &str =
    "id,padre,madre,sexo\nA,,,M\nB,,,F\nC,A,B,M\nD,A,B,F\nE,C,D,M\nG,C,D,F\nH,A,,F\n";

fn herd_with(group: &str) -> Sandbox {
    let sandbox = Sandbox::with(&[("f.csv", HERD)]);
    sandbox.write("g.txt", group);
    sandbox
}

#[test]
fn the_report_has_the_figures_worked_by_hand() {
    let sandbox = herd_with("E\nH\n");
    let report = sandbox.json("familia resumen --grupo g.txt --salida a.svg");
    // E's rate is a quarter and H's is none. A gives half the genes; B and H's mother, a quarter each.
    for (key, expected) in [
        ("personas", 2.0),
        ("fundadores", 2.0),
        ("consanguinidad_media", 0.125),
        ("coancestria_media", (0.625 + 0.5 + 2.0 * 0.125) / 4.0),
        ("generaciones_equivalentes", 1.25),
        ("tamano_efectivo", 4.0),
        ("fundadores_efectivos", 8.0 / 3.0),
    ] {
        assert!(
            (report[key].as_f64().unwrap() - expected).abs() < 1e-12,
            "{key}: {report}"
        );
    }
    assert_has(
        &sandbox.read("a.svg"),
        &["Consanguinidad por generación", "25 %"],
    );
    sandbox.write("g.txt", "A\nC\n");
    assert_eq!(
        sandbox.json("familia resumen --grupo g.txt")["tamano_efectivo"],
        Value::Null
    );
}

#[test]
fn a_group_is_read_as_people_save_it() {
    for group in [
        "H\nE",
        "\u{feff}id\r\n\"E\"\r\n\r\nh\r\nE\r\n",
        "# vivos\nE;;\nf.csv:H;;\n",
        "sexo;id\nM;E\nF;H\n",
    ] {
        let means = herd_with(group).json("familia coancestria --grupo g.txt");
        assert_eq!(column(&means, "id"), json!(["H", "E"]), "{group}");
        assert_eq!(column(&means, "coancestria_media"), json!([0.3125, 0.375]));
    }
    herd_with("E\nZeta\n").fails(
        "familia resumen --grupo g.txt",
        &["g.txt: línea 2", "«Zeta»"],
    );
    herd_with("\n").fails("familia resumen --grupo g.txt", &["no nombra a nadie"]);
}

#[test]
fn the_matrix_has_each_pair_once_and_a_limit() {
    let sandbox = herd_with("E\nH\n");
    let pairs = sandbox.column("familia coancestria --matriz --grupo g.txt", "coancestria");
    assert_eq!(pairs, json!([0.625, 0.125, 0.5]));
    let rows: String = (0..5000).map(|n| format!("A,a{n}\n")).collect();
    let large = Sandbox::with(&[("f.csv", &format!("padre,hijo\n{rows}"))]);
    large.fails("familia coancestria --matriz", &["5000", "5001", "--grupo"]);
}

#[test]
fn mates_are_of_the_other_sex_and_least_related_first() {
    let mates = herd_with("").json("familia parejas E");
    assert_eq!(column(&mates, "id"), json!(["H", "B", "D", "G"]));
    assert_eq!(
        column(&mates, "consanguinidad"),
        json!([0.125, 0.25, 0.375, 0.375])
    );
}

#[test]
fn the_plan_is_the_optimum_where_a_greedy_one_is_not() {
    // Both females are unrelated to X, but only the first can do nearly as well with Y.
    let rows = "id,padre,madre,sexo\nX,,,M\nY,P,Q,M\nUna,P,R,F\nOtra,Y,S,F\nNose,,,\n";
    let sandbox = Sandbox::with(&[("f.csv", rows)]);
    sandbox.write("g.txt", "X\nY\nUna\nOtra\nNose\n");
    let males = |plan: &Value| column(&column(&plan["cruces"], "macho"), "id");
    let plan = sandbox.json("familia cruces --grupo g.txt --max-por-macho 1");
    assert_eq!(
        (males(&plan), &plan["consanguinidad_media"]),
        (json!(["Y", "X"]), &json!(0.0625))
    );
    assert_eq!(
        males(&sandbox.json("familia cruces --grupo g.txt")),
        json!(["X", "X"])
    );
    assert_has(
        &sandbox.run("familia cruces --grupo g.txt").err,
        &["1 individuo de sexo desconocido"],
    );

    let rows = sandbox.ok("familia cruces --grupo g.txt --formato csv");
    assert_eq!(
        rows,
        "macho,hembra,consanguinidad,macho_fundador\nX,Una,0.0,true\nX,Otra,0.0,true\n"
    );

    sandbox.write("g.txt", "X\nUna\nOtra\n");
    sandbox.fails(
        "familia cruces --grupo g.txt --max-por-macho 1",
        &["faltan machos", "--max-por-macho 2"],
    );
    sandbox.write("g.txt", "Una\n");
    sandbox.fails("familia cruces --grupo g.txt", &["ningún macho"]);
}

#[test]
fn a_third_parent_is_named_where_it_leaves_figures_unknown() {
    let sandbox = Sandbox::with(&[("f.csv", "padre,hijo\nA,Sol\nB,Sol\nC,Sol\nA,Eva\nD,Leo\n")]);
    assert_has(
        &sandbox.run("familia resumen").err,
        &["Sol tiene más de dos padres"],
    );
    assert_eq!(
        sandbox.json("familia resumen")["coancestria_media"],
        Value::Null
    );
    let mates = sandbox.json("familia parejas Eva");
    assert_eq!(
        column(&mates, "consanguinidad"),
        json!([0.0, 0.0, 0.0, 0.0, 0.25, null])
    );
}
