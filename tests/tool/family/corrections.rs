//! `familia corregir` and `familia anadir`.

use serde_json::{Value, json};

use crate::support::{Sandbox, assert_has, column};

const TREE: &str = "0 HEAD\n1 CHAR UTF-8\n\
0 @I1@ INDI\n1 NAME Luis /Paz/\n1 SEX M\n1 BIRT\n2 DATE 1900\n1 DEAT\n2 DATE 1950\n2 PLAC Teruel\n\
0 @I2@ INDI\n1 NAME Rosa /Gil/\n1 SEX F\n1 BIRT\n2 DATE 1902\n\
0 @I3@ INDI\n1 NAME Eva /Paz/\n1 SEX F\n1 BIRT\n2 DATE 1930\n1 CHR\n2 DATE 1931\n\
0 @I4@ INDI\n1 NAME Tirso /Mora/\n1 SEX M\n1 BIRT\n2 DATE 1899\n\
0 @F1@ FAM\n1 HUSB @I1@\n1 WIFE @I2@\n1 CHIL @I3@\n1 MARR\n2 DATE 1925\n0 TRLR\n";

fn tree() -> Sandbox {
    Sandbox::with(&[("a.ged", TREE)])
}

fn relatives(sandbox: &Sandbox, person: &str, key: &str) -> Value {
    let card = sandbox.json(&format!("familia ficha '{person}'"));
    column(&card[key], "nombre")
}

#[test]
fn every_fact_is_set_and_cleared() {
    let sandbox = tree();
    let facts = [
        ("nacimiento", "05/06/1901"),
        ("lugar-nacimiento", "Soria"),
        ("bautismo", "7 de junio de 1901"),
        ("lugar-bautismo", "Ágreda"),
        ("defuncion", "hacia 1980"),
        ("lugar-defuncion", "Vigo"),
        ("entierro", "1981"),
        ("lugar-entierro", "Tui"),
        ("sexo", "F"),
    ];
    let options = facts.map(|(option, value)| format!("--{option} '{value}'"));
    sandbox.ok(&format!("familia corregir I4 {}", options.join(" ")));
    let card = sandbox.json("familia ficha I4");
    let names = facts.map(|(option, _)| option).join(",");
    sandbox.ok(&format!("familia corregir I4 --borrar {names}"));
    let cleared = sandbox.json("familia ficha I4");
    for (option, value) in facts {
        let key = option.replace('-', "_");
        assert_eq!(card[&key], value);
        assert_eq!(cleared[&key], Value::Null, "{option}");
    }
    assert_eq!(cleared["fallecido"], false);
}

#[test]
fn a_baptism_stands_for_a_cleared_birth_and_a_death_needs_no_date() {
    let sandbox = tree();
    sandbox.ok("familia corregir I3 --nacimiento '' --fallecido");
    let card = sandbox.json("familia ficha I3");
    assert_eq!(
        [&card["nacimiento"], &card["fallecido"]],
        [&json!("1931"), &json!(true)]
    );
    sandbox.ok("familia corregir I1 --borrar fallecido");
    let card = sandbox.json("familia ficha I1");
    assert_eq!(
        [&card["lugar_defuncion"], &card["fallecido"]],
        [&Value::Null, &json!(false)]
    );
}

#[test]
fn a_person_is_found_by_the_new_name_alone() {
    let sandbox = tree();
    sandbox.ok("familia corregir 'Tirso Mora' --nombre 'Íñigo Sanz'");
    assert_eq!(sandbox.column("familia buscar inigo", "id"), json!(["I4"]));
    assert_eq!(sandbox.column("familia buscar tirso", "id"), json!([]));
    assert_eq!(sandbox.json("familia ficha 'inigo sanz'")["id"], "I4");
    sandbox.fails("familia ficha 'Tirso Mora'", &["Tirso Mora"]);
}

#[test]
fn a_new_father_takes_the_place_of_the_old_one() {
    let sandbox = tree();
    let ran = sandbox.run("familia corregir I3 --padre I4");
    assert_has(
        &ran.err,
        &["Luis Paz (I1) deja de figurar como padre de Eva Paz"],
    );
    assert_eq!(
        relatives(&sandbox, "I3", "padres"),
        json!(["Tirso Mora", "Rosa Gil"])
    );
    assert_eq!(relatives(&sandbox, "I1", "hijos"), json!([]));
    assert_eq!(sandbox.json("parentesco I3 I4")["coancestria"], 0.25);
    assert_eq!(sandbox.json("parentesco I3 I1")["grado"], Value::Null);

    sandbox.ok("familia corregir I3 --borrar madre");
    assert_eq!(sandbox.json("estado")["vinculos"], 1);
    sandbox.ok("familia corregir I3 --padre I1 --madre I2");
    assert_eq!(sandbox.sql("SELECT 'x' FROM corrected_links"), [""; 0]);
}

#[test]
fn what_can_not_be_is_refused_and_stores_nothing() {
    let sandbox = tree();
    for (options, reason) in [
        (
            "I2 --nacimiento 1800 --madre I3",
            "Rosa Gil (I2) → Eva Paz (I3) → Rosa Gil (I2)",
        ),
        ("I1 --padre I1", "propio antepasado"),
        ("I3 --hijo I1", "propio antepasado"),
        ("I3 --padre I2", "es de sexo femenino"),
        ("I3 --nacimiento 05/06/31", "no se entiende como fecha"),
        ("I3 --nacimiento 31/02/1931", "no se entiende como fecha"),
        ("I3 --sexo H", "no vale como sexo"),
        ("I3 --nombre ' '", "no puede quedar vacío"),
        ("I3 --pareja I3", "su propia pareja"),
        ("I3 --boda 1950", "necesita una pareja"),
        ("I3 --sin-pareja I4", "no figura como pareja"),
        ("I3 --sin-progenitor I4", "no figura como padre"),
        ("I3 --padre Nadie", "Nadie"),
    ] {
        sandbox.fails(&format!("familia corregir {options}"), &[reason]);
    }
    let long = "a".repeat(501);
    sandbox.fails(&format!("familia anadir {long}"), &["500 caracteres"]);
    sandbox.fails(
        "familia anadir Noa --madre I3 --hijo I2",
        &["propio antepasado"],
    );
    assert_eq!(sandbox.run("familia corregir I3").status, Some(2));

    let same = sandbox.json("familia corregir I3 --nacimiento 1930 --padre I1");
    assert_eq!(same["cambio"], Value::Null);
    assert_eq!(sandbox.sql("SELECT name FROM descriptions"), [""; 0]);
    assert_eq!(sandbox.json("familia anadir Noa")["cambio"], 1);
}

#[test]
fn couples_are_added_corrected_and_parted() {
    let sandbox = tree();
    sandbox.ok("familia corregir I2 --lugar-boda Soria --estado divorciados");
    sandbox.ok("familia corregir I2 --pareja I4 --boda 1955");
    let partners = sandbox.json("familia ficha I2")["parejas"].take();
    assert_eq!(column(&partners, "boda"), json!(["1925", "1955"]));
    assert_eq!(column(&partners, "lugar_boda"), json!(["Soria", null]));
    assert_eq!(column(&partners, "divorcio"), json!([true, false]));
    assert_eq!(sandbox.json("parentesco I3 I4")["relacion"], "padrastro");
    sandbox.fails("familia corregir I2 --borrar pareja", &["varias parejas"]);

    sandbox.ok("familia corregir I4 --boda 1890");
    assert_eq!(
        sandbox.column("familia comprobar", "tipo")[0],
        "boda_antes_de_nacer"
    );
    sandbox.ok("familia corregir I2 --sin-pareja I1");
    sandbox.ok("familia corregir I4 --borrar pareja");
    assert_eq!(relatives(&sandbox, "I2", "parejas"), json!([]));
    assert_eq!(
        sandbox.json("parentesco I1 I2 --con-matrimonios")["grado"],
        2
    );
}

#[test]
fn a_table_of_names_is_corrected_without_a_guess() {
    let sandbox = Sandbox::with(&[("l.csv", "padre,hijo\nAna,Eva\nBeto,Eva\nCiro,Dora\n")]);
    sandbox.fails(
        "familia corregir Eva --padre Ciro",
        &["Ana y Beto", "--sin-progenitor"],
    );
    sandbox.fails("familia corregir Eva --borrar madre", &["Ana y Beto"]);
    sandbox.ok("familia corregir Ana --sexo mujer");
    sandbox.ok("familia corregir Eva --padre Ciro");
    assert_eq!(relatives(&sandbox, "Eva", "padres"), json!(["Ciro", "Ana"]));
    assert_eq!(sandbox.json("familia ficha Ciro")["sexo"], "M");
    sandbox.ok("familia corregir Ciro --pareja Ana");
    assert_eq!(sandbox.json("parentesco Ciro Ana")["relacion"], "cónyuge");
}

#[test]
fn correcting_a_calf_clears_the_cow_that_was_given_as_its_sire() {
    let herd =
        "id,padre,madre,sexo\nT,,,macho\nV,,,hembra\nW,,,hembra\nC1,T,V,macho\nC2,V,W,macho\n";
    let sandbox = Sandbox::with(&[("h.csv", herd)]);
    assert_has(
        &sandbox.ok("familia comprobar"),
        &["como padre y también como madre"],
    );
    sandbox.ok("familia corregir C2 --padre T");
    assert_eq!(relatives(&sandbox, "C2", "padres"), json!(["T", "W"]));
    assert_eq!(sandbox.json("familia comprobar"), json!([]));
}

#[test]
fn a_plant_may_be_both_parents() {
    let sandbox = Sandbox::with(&[("p.csv", "padre,hijo\nA,B\nC,D\n")]);
    sandbox.ok("familia corregir B --padre A --madre A");
    let inbreeding = || sandbox.column("familia consanguinidad B", "consanguinidad");
    assert_eq!(inbreeding(), json!([0.5]));
    sandbox.ok("familia corregir B --padre C");
    assert_eq!(inbreeding()[0].as_f64(), Some(0.0));
    assert_eq!(relatives(&sandbox, "B", "padres"), json!(["A", "C"]));
}

#[test]
fn a_correction_holds_for_every_record_of_a_joined_person() {
    let cousin = "id,nombre,sexo,nacimiento,padre\n1,Eva Paz,F,03/04/1930,2\n2,Otro Paz,M,1901,\n";
    let sandbox = Sandbox::with(&[("a.ged", TREE), ("b.csv", cousin)]);
    sandbox.ok("familia unir I3 b.csv:1");
    sandbox.ok("familia corregir I3 --nacimiento 1930 --padre I4");
    assert_eq!(sandbox.json("familia ficha b.csv:1")["nacimiento"], "1930");
    assert_eq!(
        relatives(&sandbox, "b.csv:1", "padres"),
        json!(["Tirso Mora", "Rosa Gil"])
    );

    let ran = sandbox.run("quitar a.ged");
    assert_has(&ran.err, &["alguna corrección queda en suspenso"]);
    assert_eq!(sandbox.json("familia ficha b.csv:1")["nacimiento"], "1930");
    assert_has(&sandbox.ok("cambios"), &["en suspenso: no se encuentra a"]);
    sandbox.ok("import a.ged");
    assert!(!sandbox.ok("cambios").contains("suspenso"));
}

#[test]
fn a_cut_link_lets_a_join_be_made_which_then_depends_on_it() {
    let sandbox = tree();
    sandbox.fails("familia unir I2 I3", &["propio antepasado"]);
    sandbox.ok("familia corregir I3 --sin-progenitor I2");
    sandbox.ok("familia unir I2 I3");
    assert_eq!(sandbox.json("estado")["personas"], 3);
    sandbox.fails("deshacer 1", &["depende"]);
}

#[test]
fn an_added_person_is_like_any_other_until_undone() {
    let sandbox = tree();
    let added = sandbox.json("familia anadir 'Zenobia Paz' --sexo F --madre I3");
    assert_eq!(added["referencia"], "añadidas:A1");
    sandbox.ok("familia anadir 'Abel Paz' --sexo M --hijo I1");
    sandbox.ok("familia corregir añadidas:A1 --lugar-nacimiento Quintanilla");
    assert_eq!(
        sandbox.json("parentesco A2 'Zenobia Paz'")["relacion"],
        "bisnieta"
    );
    assert_eq!(sandbox.column("familia buscar zenob", "id"), json!(["A1"]));
    assert_eq!(sandbox.json("estado")["personas"], 6);
    assert_eq!(
        sandbox.column("cambios", "tipo"),
        json!(["anadir", "anadir", "corregir"])
    );

    sandbox.fails("deshacer 1", &["depende", "Quintanilla"]);
    sandbox.ok("deshacer 3");
    sandbox.ok("deshacer 1");
    assert_eq!(sandbox.json("parentesco A2 I3")["relacion"], "nieta");
    let bytes = std::fs::read(sandbox.path("tool.db")).unwrap();
    let text = String::from_utf8_lossy(&bytes).to_lowercase();
    assert!(!text.contains("zenobia") && !text.contains("quintanilla"));
}

#[test]
fn a_son_may_be_added_with_the_name_of_his_father_and_joined_to_a_later_record() {
    let sandbox = tree();
    let ran = sandbox.run("familia anadir 'Luis Paz' --padre 'Luis Paz'");
    assert_has(&ran.err, &["ya había alguien con ese nombre"]);
    sandbox.write("b.csv", "id,nombre,padre,madre\n7,Luisito,,\n8,Noé,7,\n");
    sandbox.ok("import b.csv");
    sandbox.ok("familia unir A1 Luisito");
    assert_eq!(sandbox.json("parentesco Noé I1")["relacion"], "abuelo");
    assert_eq!(sandbox.json("familia comprobar"), json!([]));
}

#[test]
fn a_link_that_a_cycle_between_tables_lost_comes_back_when_the_cycle_is_opened() {
    let sandbox = Sandbox::with(&[("a.csv", "id,padre,madre\nX,,\nY,X,\nZ,Y,\n")]);
    sandbox.write("b.csv", "id,padre,madre\nX,Z,\nY,X,\n");
    sandbox.ok("import b.csv --rebano mismo");
    let parents = || ["X", "Y", "Z"].map(|animal| relatives(&sandbox, animal, "padres"));
    let before = parents();
    assert_eq!(before, [json!([]), json!(["X"]), json!(["Y"])]);
    sandbox.fails("familia corregir X --padre Z", &["propio antepasado"]);
    sandbox.ok("familia corregir Z --borrar padre");
    assert_eq!(parents(), [json!(["Z"]), json!(["X"]), json!([])]);
    sandbox.ok("deshacer");
    assert_eq!(parents(), before);
}
