//! Finding the same person in two trees, and joining them.

use serde_json::{Value, json};

use crate::family::genealogy::gedcom;
use crate::support::{Sandbox, assert_has, column};

const MINE: &str = "I1 Luis Paz Rey|M|1900
                    I2 Eva Paz Gil|F|1930
                    I3 Abel Paz|M
                    F1 HUSB I1|CHIL I2
                    F2 HUSB I3|CHIL I1";
const COUSINS: &str = "I1 Avel Paz|M|1870
                       I7 Luís Paz|M|12 MAR 1900;2 PLAC Teruel
                       I3 Sara Paz Rey|F|1903
                       I4 Luis Paz Rey|M|1801
                       I5 Ana Gil|F
                       F1 HUSB I1|CHIL I7|CHIL I3
                       F2 HUSB I7|WIFE I5";

fn two_trees() -> Sandbox {
    Sandbox::with(&[("a.ged", &gedcom(MINE)), ("b.ged", &gedcom(COUSINS))])
}

fn joined_trees() -> Sandbox {
    let sandbox = two_trees();
    sandbox.ok("familia unir a.ged:I1 b.ged:I7");
    sandbox
}

fn saras_relation(sandbox: &Sandbox) -> Value {
    sandbox.json("parentesco 'Eva Paz Gil' 'Sara Paz Rey'")["relacion"].take()
}

#[test]
fn a_join_shows_in_every_answer_until_it_is_undone() {
    let sandbox = two_trees();
    let questions = [
        "estado",
        "familia consanguinidad",
        "familia buscar luis",
        "familia duplicados",
    ];
    let before = questions.map(|question| sandbox.json(question));
    assert_eq!(
        column(&column(&before[3], "b"), "referencia"),
        json!(["b.ged:I7", "b.ged:I1"])
    );

    assert_has(
        &sandbox.ok("familia unir b.ged:I7 a.ged:I1"),
        &["tool familia unir a.ged:I3 b.ged:I1"],
    );
    assert_eq!(
        sandbox.column("familia comprobar", "tipo"),
        json!(["progenitores_del_mismo_sexo"])
    );
    sandbox.ok("familia unir a.ged:I3 b.ged:I1");
    assert_eq!(
        sandbox.json("familia unir a.ged:I3 b.ged:I1")["nueva"],
        false
    );
    assert_eq!(saras_relation(&sandbox), "tía");
    assert_eq!(sandbox.json("parentesco I2 I5")["relacion"], "madrastra");
    assert_eq!(sandbox.json("parentesco a.ged:I1 b.ged:I7")["grado"], 0);
    let card = sandbox.json("familia ficha 'Luís Paz'");
    assert_eq!(
        [&card["id"], &card["nacimiento"], &card["lugar_nacimiento"]],
        ["I1", "12 MAR 1900", "Teruel"]
    );
    assert_eq!(column(&card["padres"], "nombre"), json!(["Abel Paz"]));
    assert_eq!(sandbox.json("estado")["personas"], 6);
    assert_eq!(sandbox.json("familia resumen")["personas"], 6);
    assert_eq!(
        sandbox.column("familia buscar luis", "nacimiento"),
        json!(["12 MAR 1900", "1801"])
    );
    assert_eq!(sandbox.json("familia duplicados"), json!([]));

    sandbox.ok("familia separar b.ged:I7");
    sandbox.ok("familia separar 'Abel Paz'");
    assert_eq!(questions.map(|question| sandbox.json(question)), before);
    sandbox.fails("familia separar I2", &["ninguna unión"]);
}

#[test]
fn a_join_that_would_close_a_cycle_is_refused_or_suspended() {
    let sandbox = joined_trees();
    sandbox.fails(
        "familia unir I2 b.ged:I1",
        &["Avel Paz (I1) → Luis Paz Rey (I1) → Eva Paz Gil (I2)"],
    );

    sandbox.ok("familia unir a.ged:I3 b.ged:I1");
    sandbox.write(
        "b.ged",
        gedcom(&COUSINS.replace("HUSB I1|CHIL I7", "HUSB I7|CHIL I1")),
    );
    assert_has(&sandbox.run("import b.ged").err, &["en suspenso"]);
    assert_eq!(
        sandbox.column("familia uniones", "vigente"),
        json!([true, false])
    );
}

#[test]
fn a_join_follows_its_record_through_changes_to_the_files() {
    let sandbox = joined_trees();
    let swapped = COUSINS.replace("I7", "I9").replace("I4", "I7");
    for changed in [
        swapped.clone(),
        swapped.replace("Luís Paz", "Luis Paz y Rey"),
    ] {
        sandbox.write("b.ged", gedcom(&changed));
        assert_eq!(sandbox.run("import b.ged").err, "");
        assert_eq!(saras_relation(&sandbox), "tía");
    }
    sandbox.write("a.ged", gedcom(&format!("I8 Otra Más\n{MINE}")));
    sandbox.ok("import a.ged");
    assert_eq!(saras_relation(&sandbox), "tía");

    sandbox.ok("quitar b.ged");
    assert_eq!(sandbox.json("estado")["personas"], 4);
    assert_eq!(sandbox.column("familia uniones", "vigente"), json!([false]));
    std::fs::rename(sandbox.path("b.ged"), sandbox.path("c.ged")).unwrap();
    sandbox.ok("import c.ged");
    assert_eq!(saras_relation(&sandbox), "tía");
}

#[test]
fn an_id_that_passes_to_someone_else_joins_nobody() {
    let sandbox = joined_trees();
    sandbox.write(
        "b.ged",
        gedcom(&COUSINS.replace("Luís Paz|M|12 MAR 1900", "Juan Paz|M|1905")),
    );
    assert_has(&sandbox.run("import b.ged").err, &["en suspenso"]);
    assert_eq!(saras_relation(&sandbox), Value::Null);
    sandbox.ok("familia separar a.ged:I1");
    assert_eq!(sandbox.json("familia uniones"), json!([]));
}

#[test]
fn a_corrected_record_is_not_taken_for_its_twin() {
    let twins = "I1 Ana Gil|F|1900\nI2 Ana Gil|F|1900";
    let sandbox = Sandbox::with(&[("a.ged", &gedcom(twins))]);
    sandbox.ok("familia unir I1 I2");
    sandbox.write("a.ged", gedcom(&twins.replacen("1900", "2 MAY 1900", 1)));
    sandbox.ok("import a.ged");
    assert_eq!(sandbox.json("estado")["personas"], 1);
}

#[test]
fn one_of_three_records_leaves_the_other_two_joined() {
    let sandbox = Sandbox::with(&[("f.csv", "padre,hijo\nA,X\nB,Y\nC,Z\n")]);
    sandbox.ok("familia unir A B");
    sandbox.ok("familia unir B C");
    sandbox.write("f.csv", "padre,hijo\nN,M\nC,Z\nA,X\nB,Y\n");
    sandbox.ok("import f.csv");
    sandbox.ok("familia separar B");
    assert_eq!(
        sandbox.column("familia parientes X --relacion hermano", "id"),
        json!(["Z"])
    );
}

#[test]
fn namesakes_who_differ_are_no_duplicates() {
    let file = gedcom(
        "I1 Juan Gil|M|1850
         I2 Ana Gil|F|1880|1880
         I3 Ana Gil|F|1881
         I4 Juan Gil|M
         I5 Gil|M
         I6 Gil|M
         I7 Ana Gil|M|1881
         F1 HUSB I1|CHIL I2|CHIL I3|CHIL I4|CHIL I5|CHIL I6",
    );
    assert_eq!(
        Sandbox::with(&[("a.ged", &file)]).json("familia duplicados"),
        json!([])
    );
}

#[test]
fn duplicates_are_found_among_hundreds_of_namesakes() {
    let tree = |name: &str| {
        let couple =
            |n| format!("I{n} {name}|F\nI9{n:03} Marido m{n}|M\nF{n} HUSB I9{n:03}|WIFE I{n}");
        gedcom(&Vec::from_iter((1..=300).map(couple)).join("\n"))
    };
    let sandbox = Sandbox::with(&[
        ("a.ged", &tree("María García")),
        ("b.ged", &tree("Maria Garzia")),
    ]);
    let found = sandbox.json("familia duplicados");
    assert_eq!(found.as_array().unwrap().len(), 600);
    assert_eq!(
        column(&column(&found, "a"), "id"),
        column(&column(&found, "b"), "id")
    );
}

#[test]
fn a_join_does_not_pass_to_a_namesake_who_takes_its_id() {
    let herd = |rows: &str| format!("id,nombre,nacimiento,padre,madre\n{rows}");
    let own = herd("1,José Paz,1870,,\n2,José Paz,1900,1,\n3,Eva,,2,\n");
    let other = herd("7,José Paz,1900,,\n8,Sara,,7,\n");
    let sandbox = Sandbox::with(&[("a.csv", &own), ("b.csv", &other)]);
    sandbox.ok("familia unir a.csv:2 b.csv:7");
    let renumbered = "1,Abel,,,\n2,José Paz,1870,1,\n3,José Paz,12/03/1900,2,\n4,Eva,,3,\n";
    sandbox.write("a.csv", herd(renumbered));
    sandbox.ok("import a.csv");
    assert_eq!(sandbox.json("parentesco Eva Sara")["grado_civil"], 2);
    assert!(sandbox.run("quitar b.csv").err.contains("en suspenso"));
}

fn pedigree(rows: &str) -> String {
    format!("id,nombre,nacimiento,padre\n{rows}")
}

fn with_joined_brothers(own: &str) -> Sandbox {
    let other = pedigree("7,Pepe Paz,,\n8,Sara,,7\n");
    let sandbox = Sandbox::with(&[("a.csv", &pedigree(own)), ("b.csv", &other)]);
    sandbox.ok("familia unir a.csv:2 b.csv:7");
    sandbox
}

fn joined_id(sandbox: &Sandbox) -> Option<Value> {
    let mut join = sandbox.json("familia uniones")[0].take();
    (join["vigente"] == true).then(|| join["a"]["id"].take())
}

#[test]
fn a_record_is_told_from_its_namesakes_by_relatives_and_dates() {
    let father_and_son = "1,José Paz,,\n2,José Paz,,1\n3,Eva,,2\n";
    let brothers = "1,Abel,,\n2,José Paz,1903,1\n3,José Paz,1900,1\n";
    for (before, after, id) in [
        (
            father_and_son,
            "2,José Paz,,\n3,José Paz,,2\n4,Eva,,3\n",
            Some("3"),
        ),
        // The son is gone, and his father has his id.
        (father_and_son, "2,José Paz,,\n3,Noé,,2\n", None),
        (
            brothers,
            "1,Abel,,\n2,José Paz,1900,1\n3,José Paz,5/4/1903,1\n",
            Some("3"),
        ),
        (brothers, "1,Abel,,\n2,José Paz,1900,1\n", None),
        ("2,José Paz,,\n3,Eva,,2\n", "2,José Paz,,\n3,Noé,,2\n", None),
        (
            "2,José Paz,1800,\n3,Eva,,2\n",
            "5,José Paz,1900,\n3,Eva,,5\n",
            Some("5"),
        ),
    ] {
        let sandbox = with_joined_brothers(before);
        sandbox.write("a.csv", pedigree(after));
        sandbox.ok("import a.csv");
        assert_eq!(joined_id(&sandbox), id.map(Value::from), "{after}");
    }
}

#[test]
fn a_join_outlives_a_file_that_is_both_moved_and_edited() {
    for steps in [
        ["quitar a.csv", "import nuevo.csv"],
        ["import nuevo.csv --rebano otro", "quitar a.csv"],
    ] {
        let sandbox = with_joined_brothers("2,José Paz,1900,\n3,Eva,,2\n");
        std::fs::remove_file(sandbox.path("a.csv")).unwrap();
        sandbox.write(
            "nuevo.csv",
            pedigree("2,José Paz,1900,\n3,Eva,,2\n4,Noa,,3\n"),
        );
        for step in steps {
            sandbox.ok(step);
        }
        assert_eq!(sandbox.json("parentesco Noa Sara")["grado_civil"], 3);
    }
}

#[test]
fn a_removed_record_does_not_pass_to_a_cousins_tree() {
    let sandbox = with_joined_brothers("2,José Paz,1900,\n3,Eva,,2\n");
    sandbox.write("primo.csv", pedigree("20,José Paz,1900,\n30,Eva,,20\n"));
    sandbox.ok("import primo.csv");
    sandbox.ok("quitar a.csv");
    assert_eq!(joined_id(&sandbox), None);
}

#[test]
fn two_of_three_records_stay_joined_while_the_one_between_them_is_gone() {
    let sandbox = with_joined_brothers("2,José Paz,,\n3,Eva,,2\n");
    sandbox.write("c.csv", pedigree("11,J. Paz,,\n12,Noa,,11\n"));
    sandbox.ok("import c.csv");
    sandbox.ok("familia unir b.csv:7 c.csv:11");
    sandbox.ok("quitar b.csv");
    assert_eq!(sandbox.json("parentesco Eva Noa")["grado_civil"], 2);
    sandbox.ok("familia separar c.csv:11");
    assert_eq!(sandbox.json("parentesco Eva Noa")["grado"], Value::Null);
}

#[test]
fn a_join_follows_a_vanished_file_to_its_new_version_and_not_to_a_cousins_tree() {
    let sandbox = with_joined_brothers("2,José Paz,1900,\n3,Eva,,2\n");
    std::fs::remove_file(sandbox.path("a.csv")).unwrap();
    let cousins = "40,José Paz,1900,\n41,Eva,,40\n42,Leo,,\n43,Ada,,42\n44,Pía,,42\n";
    sandbox.write("primo.csv", pedigree(cousins));
    sandbox.ok("import primo.csv");
    assert_eq!(joined_id(&sandbox), Some(json!("2")));

    sandbox.write(
        "nuevo.csv",
        pedigree("20,José Paz,1900,\n30,Eva,,20\n50,Noa,,30\n"),
    );
    sandbox.ok("import nuevo.csv");
    assert_eq!(sandbox.json("parentesco Noa Sara")["grado_civil"], 3);
    sandbox.ok("quitar a.csv");
    assert_eq!(sandbox.json("parentesco Noa Sara")["grado_civil"], 3);
}

#[test]
fn two_relatives_find_an_undated_record_in_a_renamed_and_renumbered_file() {
    let sandbox = with_joined_brothers("2,José Paz,,\n3,Eva,,2\n4,Ada,,2\n");
    sandbox.ok("quitar a.csv");
    sandbox.write(
        "nuevo.csv",
        pedigree("20,José Paz,,\n30,Eva,,20\n40,Ada,,20\n"),
    );
    sandbox.ok("import nuevo.csv");
    assert_eq!(sandbox.json("parentesco Eva Sara")["grado_civil"], 2);
}
