//! Who is mated, and how a group is given.

use serde_json::{Value, json};

use crate::support::server::Server;
use crate::support::{Sandbox, assert_has, column, gzip, zip};

/// The known shares of Entero, Tres and Medio are 1, ¾ and ½.
const HERD: &str = "id,padre,madre,sexo,defuncion\nViejo,,,macho,2001\nAna,,,hembra,2002\n\
                    Bea,,,hembra,sí\nMedio,,Bea,macho,no\nEntero,Viejo,Ana,macho,\n\
                    Tres,Medio,Ana,macho,\nVaca,Viejo,Ana,hembra,no\n";

fn males(plan: &Value) -> Value {
    column(&column(&plan["cruces"], "macho"), "id")
}

#[test]
fn the_dead_are_left_out_unless_the_group_names_them() {
    let sandbox = Sandbox::with(&[("f.csv", HERD)]);
    let plan = sandbox.json("familia cruces");
    assert_eq!(
        column(&column(&plan["cruces"], "hembra"), "id"),
        json!(["Vaca"])
    );
    assert_eq!(
        sandbox.column("familia parejas Entero", "id"),
        json!(["Vaca"])
    );
    assert_has(
        &sandbox.run("familia cruces").err,
        &["3 individuos muertos"],
    );

    sandbox.write("g.txt", "Viejo\nBea\n");
    assert_eq!(
        males(&sandbox.json("familia cruces --grupo g.txt")),
        json!(["Viejo"])
    );
    assert_eq!(
        sandbox.column("familia parejas Entero --grupo g.txt", "id"),
        json!(["Bea"])
    );

    let widow = "id,padre,madre,sexo,muerte\nA,,,macho,2001\nB,A,,hembra,\n";
    Sandbox::with(&[("f.csv", widow)]).fails("familia cruces", &["vivo", "--grupo"]);
}

#[test]
fn a_male_needs_a_known_share_even_in_a_group() {
    let sandbox = Sandbox::with(&[("f.csv", HERD)]);
    sandbox.write("g.txt", "Medio\nTres\nEntero\nVaca\n");
    for (option, expected) in [
        ("", json!(["Tres", "Entero"])),
        ("--min-conocido 0,5", json!(["Medio", "Tres", "Entero"])),
        ("--min-conocido 0.76", json!(["Entero"])),
    ] {
        let mates = sandbox.column(
            &format!("familia parejas Vaca --grupo g.txt {option}"),
            "id",
        );
        assert_eq!(mates, expected);
        let plan = sandbox.json(&format!("familia cruces --grupo g.txt {option}"));
        assert_eq!(males(&plan), json!([expected[0]]));
    }
    for command in ["familia cruces", "familia parejas Vaca"] {
        assert_has(
            &sandbox.run(command).err,
            &["1 macho", "Medio", "--min-conocido"],
        );
    }
    sandbox.write("g.txt", "Medio\nVaca\n");
    sandbox.fails(
        "familia cruces --grupo g.txt",
        &["ningún macho", "--min-conocido 0.5"],
    );
    for wrong in ["75", "-1", "NaN"] {
        let ran = sandbox.run(&format!("familia cruces --min-conocido {wrong}"));
        assert_eq!(ran.status, Some(2));
        assert_has(&ran.err, &["de 0 a 1"]);
    }
}

#[test]
fn a_plan_says_which_males_are_founders() {
    let sandbox = Sandbox::with(&[("f.csv", HERD)]);
    sandbox.write("g.txt", "Viejo\nEntero\nAna\nBea\n");
    let command = "familia cruces --grupo g.txt --max-por-macho 1";
    let plan = sandbox.json(command);
    assert_eq!(males(&plan), json!(["Viejo", "Entero"]));
    assert_eq!(
        column(&plan["cruces"], "macho_fundador"),
        json!([true, false])
    );
    assert_has(
        &sandbox.ok(command),
        &["Macho fundador, sin padres conocidos: Viejo."],
    );
}

#[test]
fn the_site_leaves_out_the_same_animals() {
    let sandbox = Sandbox::with(&[("f.csv", HERD)]);
    let server = Server::start(&sandbox, "");
    for (address, shown) in [
        ("/cruces?vista=plan", "de ascendencia conocida: Medio"),
        (
            "/cruces?vista=plan&grupo=Viejo%0ABea",
            "sin padres conocidos: Viejo",
        ),
        (
            "/cruces?vista=plan&grupo=Medio%0ABea",
            "id=\"min-conocido-error\"",
        ),
        (
            "/cruces?persona=Vaca&min-conocido=0.5",
            "parejas Vaca --min-conocido 0.5",
        ),
        (
            "/poblacion?vista=consanguinidad&grupo=Tres",
            "consanguinidad --grupo grupo.txt",
        ),
    ] {
        assert_has(&server.get(address).body, &[shown]);
    }
}

#[test]
fn a_group_is_a_column_of_any_table() {
    let herd = "id,nombre,padre,madre\n1,Toro,,\n2,Luna,,\n30,Sol,1,2\n40,\"Paz, Eva\",1,30\n";
    let sandbox = Sandbox::with(&[("f.csv", herd)]);
    let texts = [
        "Paz, Eva\nSol\n",
        "Vivos en 2026\n\nFinca;Crotal\nNorte;30\nSur;40\n",
        "Nº|Arete|Padre\n1|30|1\n2|40|1\n",
        "Ovejas\nSol\nPaz, Eva\n",
        "Las de este año\n30\n40\n",
        "1,30,Norte\n2,40,Sur\n",
        "Oveja,Finca\nSol,Norte\n40,Sur\n",
        "sire id dam\n1 30 2\n1 40 30\n",
        "30, 40\n",
        "[30, \"Paz, Eva\"]",
        "[\n{\"finca\": \"Sur\", \"id\": \"30\"},\n{\"id\": \"40\"}\n]",
        "{\"vivas\": [\"Sol\", \"40\"]}",
    ];
    let packed = [
        gzip("30\n40\n"),
        zip(&[("a", "Sol"), ("b", "40"), ("c", "Notas")]),
    ];
    for group in texts.map(Vec::from).into_iter().chain(packed) {
        sandbox.write("g", &group);
        let ranked = sandbox.json("familia consanguinidad --grupo g");
        let group = String::from_utf8_lossy(&group);
        assert_eq!(column(&ranked, "id"), json!(["40", "30"]), "{group}");
        assert_eq!(column(&ranked, "consanguinidad"), json!([0.25, 0.0]));
    }
    for (group, line) in [
        ("Lunna\nSol\nToro\n", "línea 1"),
        ("Nº;Crotal\n1;30\n2;99\n", "línea 3"),
        ("[\n\"Sol\",\n\"Zeta\"]", "línea 3"),
    ] {
        sandbox.write("g", group);
        sandbox.fails("familia consanguinidad --grupo g", &[line]);
    }
}
