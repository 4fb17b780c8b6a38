//! Pairs, cards, checks and charts.

use serde_json::{Value, json};

use crate::support::pdf_text::{pages, texts};
use crate::support::{Sandbox, assert_has, column};

/// From lines such as `I1 Ana Gil|F|1900|1980`, and `F1 HUSB I1|CHIL I2|DIV Y`. A `;` starts a line of GEDCOM.
pub fn gedcom(records: &str) -> String {
    let mut file = String::from("0 HEAD\n");
    for record in records.lines().map(str::trim) {
        let (id, fields) = record.split_once(' ').unwrap();
        if id.starts_with('I') {
            file += &format!("0 @{id}@ INDI\n");
            let tags = ["NAME", "SEX", "BIRT\n2 DATE", "DEAT\n2 DATE"];
            for (tag, value) in tags
                .iter()
                .zip(fields.split('|'))
                .filter(|it| !it.1.is_empty())
            {
                file += &format!("1 {tag} {}\n", value.replace(';', "\n"));
            }
            continue;
        }
        file += &format!("0 @{id}@ FAM\n");
        for field in fields.split('|') {
            let (first, below) = field.split_once(';').unwrap_or((field, ""));
            file += &match first.split_once(" I") {
                Some((tag, number)) => format!("1 {tag} @I{number}@\n"),
                None => format!("1 {first}\n"),
            };
            file.extend(below.split_terminator(';').map(|line| format!("{line}\n")));
        }
    }
    file + "0 TRLR\n"
}

const COUSINS: &str = "id,padre,madre,sexo\nCarlos,Abel,Ada,M\nDiego,Abel,Ada,M\nElena,Bruno,Berta,F\n\
                       Flor,Bruno,Berta,F\nHugo,Abel,Cora,M\nIván,Carlos,Elena,M\n\
                       Juana,Diego,Flor,F\nLeo,Hugo,Olga,M\n";

#[test]
fn cousins_are_half_or_double_in_the_text_and_keep_their_key() {
    let sandbox = Sandbox::with(&[("f.csv", COUSINS)]);
    let double = sandbox.json("parentesco Iván Juana --todos --limite 3");
    assert_eq!(
        (&double["relacion"], &double["doble"]),
        (&json!("prima hermana"), &json!(true))
    );
    assert_eq!(double["resto"], 0.03125);
    assert_eq!(
        column(&double["lazos"][0]["camino"], "id")[2],
        double["lazos"][0]["ancestro"]["id"]
    );
    assert_has(
        &sandbox.ok("parentesco Iván Juana --todos"),
        &[
            "prima hermana doble de Iván",
            "En total, 4 lazos",
            "Por Abel y Ada:",
            "aporta 0.0625",
        ],
    );
    assert_has(
        &sandbox.ok("parentesco Iván Leo"),
        &["Leo es medio primo hermano de Iván"],
    );

    let relatives = |options| sandbox.column(&format!("familia parientes Iván {options}"), "id");
    assert_eq!(relatives("--relacion primos"), json!(["Juana", "Leo"]));
    assert_eq!(relatives("--relacion 'Prima hermana'"), json!(["Juana"]));
    assert_eq!(relatives("--relacion 'medio tio'"), json!(["Hugo"]));
    assert_eq!(relatives("--hasta-grado 1 --saltar 1"), json!(["Elena"]));
    assert_eq!(
        sandbox
            .run("familia parientes Iván --relacion vecino")
            .status,
        Some(2)
    );
}

#[test]
fn the_text_follows_the_line_that_gives_the_name() {
    // A is B's uncle through one couple and B's nephew through another; they also have a child.
    let rows = "id,padre,madre\nA,P,X\nY,P,Z\nB,Q,Y\nX,Q,W\nC,A,B\nD,A,\nE,B,\nF,D,E\n";
    let sandbox = Sandbox::with(&[("f.csv", rows)]);
    assert_has(
        &sandbox.ok("parentesco A B"),
        &[
            "(1 hacia arriba y 2 hacia abajo)\nAntepasados comunes más cercanos: P\n",
            "(2 hacia arriba y 1 hacia abajo): Q\n",
        ],
    );
    assert_eq!(
        column(&sandbox.json("parentesco A B")["ancestros_comunes"], "id"),
        json!(["P", "Q"])
    );
    assert_has(
        &sandbox.ok("parentesco D E"),
        &[
            "Línea que da el nombre:\n  D\n  ↑ su padre: A\n",
            "Grado de separación: 2, por otro camino",
        ],
    );
}

#[test]
fn a_card_has_places_and_every_kind_of_relative() {
    let file = gedcom(
        "I1 Luis Paz|M|1900;2 PLAC , Teruel,, España|1980;2 PLAC Łódź;1 BURI;2 PLAC Jaca
         I2 Eva Gil|F
         I3 Abel Paz|M
         I4 Noa|F|1931
         I5 Pau|M|1925
         I6 Sol|F
         I7 Rosa|F
         F1 HUSB I1|WIFE I2|CHIL I4|CHIL I5|MARR;2 DATE 1924;2 PLAC Soria|DIV Y
         F2 HUSB I3|CHIL I1
         F3 HUSB I1|CHIL I6;2 _FREL Step
         F4 WIFE I7|CHIL I2",
    );
    let sandbox = Sandbox::with(&[("a.ged", &file)]);
    let card = sandbox.json("familia ficha I1 --salida a.svg");
    assert_eq!(card["lugar_nacimiento"], "Teruel, España");
    assert_eq!(card["lugar_entierro"], "Jaca");
    assert_eq!(column(&card["hijos"], "nombre"), json!(["Pau", "Noa"]));
    assert_eq!(column(&card["otros"], "relacion"), json!(["hijastra"]));
    assert_has(&sandbox.read("a.svg"), &["Abel Paz", "Eva Gil", "Noa"]);
    assert_has(
        &sandbox.ok("familia ficha a.ged:I1"),
        &[
            "Defunción: 1980, en Łódź",
            "Excónyuge: Eva Gil (I2); boda: 1924, en Soria",
        ],
    );
    assert_has(
        &sandbox.ok("parentesco I1 I2"),
        &["Eva Gil es excónyuge de"],
    );
    assert_eq!(sandbox.json("parentesco I1 I2")["relacion"], "cónyuge");
    assert_eq!(sandbox.json("parentesco I3 I7")["grado"], 4);
    assert_eq!(
        sandbox.json("parentesco I3 I7 --con-matrimonios --solo-grado")["grado"],
        3
    );

    // A file that only moves in the order is stored again from the database.
    sandbox.write("b.csv", "padre,hijo\nX,Y\n");
    sandbox.ok("quitar a.ged");
    sandbox.ok("import b.csv a.ged");
    sandbox.ok("quitar b.csv");
    assert_eq!(sandbox.json("familia ficha I1"), card);
    assert_eq!(
        sandbox.column("familia buscar paz", "id"),
        json!(["I3", "I1"])
    );
}

#[test]
fn some_words_name_a_person_if_they_fit_only_one() {
    let file = gedcom(
        "I1 Diana Frances Spencer|F|1961
         I2 Victoria|F|1866
         I3 Alice Victoria Spencer|F|1819
         I4 Spenser",
    );
    let sandbox = Sandbox::with(&[("a.ged", &file)]);
    let notices = |name| sandbox.run(&format!("familia ficha '{name}'")).err;
    assert_has(
        &notices("spencer diana"),
        &["se toma por Diana Frances Spencer"],
    );
    assert_has(&notices("Victoria"), &["1 persona más"]);
    assert_eq!(notices("I2"), "");
    sandbox.fails("familia ficha 'Diana Spen'", &["«Diana Frances Spencer»"]);
    sandbox.fails("familia ficha 'Diana Diana'", &["no está"]);
    sandbox.fails(
        "familia ficha Spencer",
        &["«Alice Victoria Spencer», «Diana Frances Spencer» o «Spenser»"],
    );
    assert_eq!(
        sandbox.column("familia buscar spen 1819", "referencia"),
        json!(["a.ged:I3"])
    );
    assert_eq!(
        sandbox.column("familia buscar s --saltar 1 --limite 1", "id"),
        json!(["I1"])
    );
}

#[test]
fn a_search_spans_the_blocks_of_names_as_imported_and_as_rebuilt() {
    let rows: String = (0..20_000)
        .map(|n| format!("Raíz,Íñigo {} n{n}\n", n % 7))
        .collect();
    let sandbox = Sandbox::with(&[("f.csv", &format!("padre,hijo\n{rows}"))]);
    let search = || sandbox.column("familia buscar inigo n1999 --limite 3", "nombre");
    let expected = json!(["Íñigo 4 n1999", "Íñigo 0 n19992", "Íñigo 0 n19999"]);
    assert_eq!(search(), expected);
    let mark_stale = "DELETE FROM family_graph";
    sandbox.database().execute_batch(mark_stale).unwrap();
    assert_eq!(search(), expected);
}

fn faults(records: &str) -> Value {
    Sandbox::with(&[("a.ged", &gedcom(records))]).column("familia comprobar", "tipo")
}

#[test]
fn a_fault_is_what_no_reading_of_the_dates_allows() {
    for (parent, child, expected) in [
        ("F|ABT 1900|1895", "", None),
        ("F|ABT 1900|1894", "1930", Some("muerte_antes_de_nacer")),
        ("F|1 JAN 1700|1 JAN 1825", "", None),
        ("F|1904|ABT 1898", "", Some("muerte_antes_de_nacer")),
        ("M|1900|1930", "1932", Some("hijo_postumo")),
        ("F|1700|1827", "", Some("edad_imposible")),
        ("F|BEF 1700|AFT 1830", "", Some("edad_imposible")),
        ("F|AFT 1700|1900", "", None),
        ("F|1900", "1899", Some("hijo_antes_que_progenitor")),
        ("F|1900", "|1890", Some("hijo_antes_que_progenitor")),
        ("F|1900", "1902", Some("progenitor_demasiado_joven")),
        ("F|1800", "1880", Some("progenitor_demasiado_mayor")),
        ("M|1800", "1880", None),
        ("F|1800|1850", "1990", Some("hijo_postumo")),
        ("F|1900|3 MAY 1930", "3 MAY 1930", None),
        ("F|1900|3 MAY 1930", "4 MAY 1930", Some("hijo_postumo")),
        ("F|1900|3 MAY 1930", ";1 CHR;2 DATE 9 MAY 1930", None),
        ("M|1900|3 MAY 1930", "3 MAY 1931", None),
        ("M|1900|3 MAY 1930", "JUN 1931", Some("hijo_postumo")),
    ] {
        let role = if parent.starts_with('F') {
            "WIFE"
        } else {
            "HUSB"
        };
        let found = faults(&format!(
            "I1 A|{parent}\nI2 B||{child}\nF1 {role} I1|CHIL I2"
        ));
        assert_eq!(found, json!(expected.as_slice()), "{parent} {child}");
    }
    let through_undated =
        "I1 A|M|1900\nI2 B|M\nI3 C|M|1890\nF1 HUSB I1|CHIL I2\nF2 HUSB I2|CHIL I3";
    assert_eq!(faults(through_undated), json!(["anterior_a_un_antepasado"]));
    let late = "I1 A|M|1900|1950\nI2 B|F|1900|1950\nF1 HUSB I1|WIFE I2|MARR;2 DATE 1960";
    assert_eq!(faults(late), json!(["boda_postuma"]));
    let adopted = "I1 A|M|1900\nI2 B|M|1890\nF1 HUSB I1|CHIL I2;2 _FREL Adopted";
    assert_eq!(faults(adopted), json!([]));
}

#[test]
fn an_animal_in_the_wrong_column_is_one_fault() {
    let rows = "id,sire,dam,sex\nA,0,0,M\nB,0,0,M\nC,A,X,F\nD,Y,A,F\nE,Y,A,F\nG,Y,B,F\n";
    let found = Sandbox::with(&[("f.csv", rows)]).column("familia comprobar", "tipo");
    assert_eq!(found, json!(["padre_y_madre", "sexo_contradictorio"]));
}

/// A full pedigree of so many generations above `I1`.
fn ancestors(generations: u32) -> Sandbox {
    let people = 1..2u32 << generations;
    let mut records = Vec::from_iter(
        people.map(|n| format!("I{n} Żółć Ελένη n{n}|{}|1900", ["M", "F"][n as usize % 2])),
    );
    let families = (1..1u32 << generations)
        .map(|n| format!("F{n} HUSB I{}|WIFE I{}|CHIL I{n}", 2 * n, 2 * n + 1));
    records.extend(families);
    Sandbox::with(&[("a.ged", &gedcom(&records.join("\n")))])
}

#[test]
fn a_chart_is_fitted_or_tiled_and_never_under_seven_points() {
    let sandbox = ancestors(7);
    for shape in ["", "--abanico"] {
        for (generations, is_tiled) in [(0, false), (4, false), (7, true)] {
            sandbox.ok(&format!(
                "familia arbol I1 --generaciones {generations} {shape} --salida a.pdf"
            ));
            let sheets = pages(&sandbox.path("a.pdf"));
            assert_eq!(sheets.len() > 1, is_tiled, "{shape} {generations}");
            assert!(sheets.iter().flatten().all(|line| line.size >= 7.0));
            let text = texts(&sandbox.path("a.pdf")).join(" ") + " ";
            for n in 1..2 << generations {
                assert_has(&text, &[&format!("Żółć Ελένη n{n} ")]);
            }
        }
    }
}

#[test]
fn descendants_come_with_their_partners_in_every_chart() {
    let sandbox = Sandbox::with(&[("f.csv", COUSINS)]);
    let tree = "familia arbol Abel --descendientes --conyuges";
    assert!(
        sandbox
            .ok(tree)
            .starts_with("Abel  n.º 1  + Ada  + Cora\n├─ Carlos  n.º 1.1  + Elena\n")
    );
    for chart in ["a.svg", "a.dot", "b.svg --abanico"] {
        sandbox.ok(&format!("{tree} --salida {chart}"));
        assert_has(&sandbox.read(&chart[..5]), &["Olga", "Leo"]);
    }
    sandbox.ok(&format!("{tree} --salida a.pdf"));
    assert_has(&texts(&sandbox.path("a.pdf"))[0], &["+ Olga", "Leo"]);
}
