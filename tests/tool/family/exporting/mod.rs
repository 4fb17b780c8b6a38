//! A GEDCOM's own lines: on the card, in an export, and kept at home.

mod card;
mod edited;
mod leaks;
mod privacy;
mod round_trips;
mod tables;

use serde_json::json;

use crate::family::genealogy::gedcom;
use crate::support::{Sandbox, assert_has};

/// From lines that are indented, and in which a `|` starts another.
fn lines(text: &str) -> String {
    let lines = text.split(['\n', '|']).map(str::trim_start);
    lines.map(|line| format!("{line}\n")).collect()
}

fn file(records: &str) -> String {
    lines(&format!(
        "0 HEAD|1 GEDC|2 VERS 5.5.1|1 CHAR UTF-8|{records}|0 TRLR"
    ))
}

fn file_7(records: &str) -> String {
    lines(&format!("0 HEAD|1 GEDC|2 VERS 7.0|{records}|0 TRLR"))
}

#[track_caller]
fn exported(sandbox: &Sandbox, options: &str) -> String {
    sandbox.ok(&format!("familia exportar --salida sale.ged {options}"));
    sandbox.read("sale.ged")
}

/// A new database with what another exports, of which nothing may be rejected or mended.
#[track_caller]
fn reimported(sandbox: &Sandbox, options: &str) -> Sandbox {
    let text = exported(sandbox, options);
    let again = Sandbox::new();
    again.write("vuelta.ged", &text);
    let report = again.json("import vuelta.ged")["fuentes"][0].take();
    assert_eq!(
        json!([report["rechazadas"], report["reparadas"]]),
        json!([0, 0]),
        "{text}"
    );
    again
}

#[track_caller]
fn assert_lines(text: &str, runs: &[&str]) {
    for run in runs {
        assert_has(text, &[&format!("\n{}", lines(run))]);
    }
}

#[track_caller]
fn assert_lacks(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(!text.contains(part), "{part:?} is in:\n{text}");
    }
}

const LUIS: &str = "0 @I1@ INDI|1 NAME Luis /Paz Rey/|2 GIVN Luis|2 SURN Paz Rey|1 SEX M
    1 BIRT|2 DATE 12 MAR 1900|2 SOUR @S1@|3 PAGE Folio 12|1 DEAT|2 DATE 1950
    1 OCCU Herrero|2 PLAC Teruel|1 NOTE @N1@|1 _APODO El Largo|2 _DESDE niño|1 FAMS @F1@
    0 @I2@ INDI|1 NAME Eva /Paz Gil/|1 SEX F|1 BIRT|2 DATE 1930|1 DEAT|2 DATE 2001|1 FAMC @F1@
    0 @I3@ INDI|1 NAME Ana /Gil/|1 SEX F|1 DEAT Y
    0 @F1@ FAM|1 HUSB @I1@|1 WIFE @I3@|1 CHIL @I2@|1 MARR|2 DATE 1925|2 NOTE Llovía
    0 @N1@ NOTE Volvió de Cu|1 CONC ba|1 CONT en el año del cometa
    0 @S1@ SOUR|1 TITL Libro de bautismos|1 AUTH Parroquia de San Pedro
    0 @X1@ _RARO nadie lo cita|1 _MAS y sigue";

#[test]
fn every_record_goes_out_as_it_came_in() {
    let sandbox = Sandbox::with(&[("a.ged", &file(LUIS))]);
    let text = exported(&sandbox, "");
    assert!(text.starts_with(&lines(
        "0 HEAD|1 GEDC|2 VERS 5.5.1|2 FORM LINEAGE-LINKED|1 CHAR UTF-8"
    )));
    assert!(text.ends_with(&lines(&format!("{LUIS}|0 TRLR"))), "{text}");
    assert_eq!(
        sandbox.json("familia exportar --salida sale.ged"),
        json!({"version": "5.5.1", "personas": 3, "familias": 1, "ocultas": 0})
    );
    assert_eq!(exported(&reimported(&sandbox, ""), ""), text);
}

#[test]
fn any_encoding_goes_out_as_utf8_with_its_split_letters_whole() {
    for (declared, note) in [
        ("ANSEL", &b"Jos\xe2\n2 CONC e Mu\xe4noz"[..]),
        ("UTF-8", b"Jos\xc3\n2 CONC \xa9 Mu\xc3\xb1oz"),
        ("ANSI", b"Jos\r\n2 CONC \xe9 Mu\xf1oz"),
        ("IBMPC", b"Jos\n2 CONC \x82 Mu\xa4oz"),
    ] {
        let sandbox = Sandbox::new();
        let head = format!("0 HEAD\n1 CHAR {declared}\n0 @I1@ INDI\n1 DEAT Y\n1 NOTE ");
        sandbox.write("a.ged", [head.as_bytes(), note, b"\n0 TRLR\n"].concat());
        sandbox.ok("import a.ged");
        assert_lines(
            &exported(&sandbox, ""),
            &["1 CHAR UTF-8", "1 NOTE Jos|2 CONC é Muñoz"],
        );
        assert_eq!(
            sandbox.json("familia ficha I1")["notas"][0]["texto"],
            "José Muñoz"
        );
    }
}

#[test]
fn what_an_import_mended_or_rejected_is_still_there() {
    let messy = file(
        "0 @I1@ INDI|1 name Eva /Paz/|1 NOTE Una nota|partida en dos|1 BIRT|suelta|2 DATE 1800|1 FAMC @F9@
         0 @I1@ INDI|1 NAME Otra /Eva/|0 INDI|1 NAME Sin /Id/|1 OCCU Pastor",
    );
    let sandbox = Sandbox::with(&[("a.ged", &messy)]);
    let text = exported(&sandbox, "--todos");
    assert_lines(
        &text,
        &[
            "1 NAME Eva /Paz/|1 NOTE Una nota|2 CONT partida en dos",
            "1 BIRT|2 _TEXT suelta|2 DATE 1800|1 FAMC @F9@",
            "0 _REJECTED INDI I1|1 NAME Otra /Eva/",
            "0 @I2@ INDI|1 NAME Sin /Id/",
        ],
    );
    assert_has(
        &sandbox.ok("familia ficha 'Sin Id'"),
        &["Ocupación: Pastor"],
    );
    assert_lacks(&exported(&sandbox, "--sin-vivos"), &["Otra", "F9"]);
}

#[test]
fn ids_change_only_where_two_files_clash() {
    let other = file(
        "0 @I1@ INDI|1 NAME Sara /Rey/|1 DEAT Y|1 SOUR @S1@|1 ASSO @I9@|0 @I9@ INDI|1 NAME Teo /Rey/|1 DEAT Y
         0 @S1@ SOUR|1 TITL Padrón",
    );
    let sandbox = Sandbox::with(&[("a.ged", &file(LUIS)), ("b.ged", &other)]);
    let ran = sandbox.run("familia exportar --salida sale.ged");
    assert_has(&ran.err, &["2 registros cambian de identificador"]);
    assert_lines(
        &sandbox.read("sale.ged"),
        &[
            LUIS,
            "0 @I4@ INDI|1 NAME Sara /Rey/|1 DEAT Y|1 SOUR @S2@|1 ASSO @I9@|0 @I9@ INDI",
            "0 @S2@ SOUR|1 TITL Padrón",
        ],
    );
}

#[test]
fn it_is_version_7_only_if_every_source_was() {
    let records = "0 @I7@ INDI|1 NAME Noa /Ruiz/|1 BIRT|2 DATE JULIAN 1700|1 SNOTE @N7@|1 FAMC @VOID@|2 PEDI ADOPTED
                   0 @N7@ SNOTE noa@example.org";
    let sandbox = Sandbox::with(&[("siete.ged", &file_7(records))]);
    sandbox.ok("familia anadir 'Leo @ Ruiz' --nacimiento '44 a. C.'");
    let text = exported(&sandbox, "");
    assert_lines(
        &text,
        &[
            "1 GEDC|2 VERS 7.0",
            records,
            "1 NAME Leo @ Ruiz|1 BIRT|2 DATE 44 BCE",
        ],
    );
    assert_lacks(&text, &["CHAR", "FORM"]);

    sandbox.write("a.ged", file(LUIS));
    sandbox.ok("import a.ged");
    assert_lines(
        &exported(&sandbox, ""),
        &[
            "2 VERS 5.5.1",
            "2 DATE @#DJULIAN@ 1700|1 NOTE @N7@|1 _FAMC|2 PEDI adopted|0 @N7@ NOTE noa@@example.org",
        ],
    );
    assert_lines(&exported(&sandbox, "I7"), &["2 VERS 7.0"]);
}

#[test]
fn a_branch_has_no_link_to_anyone_left_out() {
    let tree = file(
        "0 @I1@ INDI|1 NAME Abel /Paz/|1 DEAT Y|1 FAMS @F1@|1 FAMS @F2@|2 NOTE Segundas nupcias
         1 ASSO @I4@|2 RELA Padrino|1 SOUR @S1@
         0 @I2@ INDI|1 NAME Ada /Gil/|1 DEAT Y|1 FAMS @F1@
         0 @I3@ INDI|1 NAME Luis /Paz/|1 DEAT Y|1 FAMC @F1@
         0 @I4@ INDI|1 NAME Sara /Paz/|1 DEAT Y|1 FAMC @F1@|1 SOUR @S2@
         0 @I5@ INDI|1 NAME Cora /Rey/|1 DEAT Y|1 FAMS @F2@
         0 @F1@ FAM|1 HUSB @I1@|1 WIFE @I2@|1 CHIL @I3@|1 CHIL @I4@|2 _FREL Natural|1 MARR Y
         0 @F2@ FAM|1 HUSB @I1@|1 WIFE @I5@
         0 @S1@ SOUR|1 TITL Padrón|1 REPO @R1@|0 @S2@ SOUR|1 TITL Esquela|0 @R1@ REPO|1 NAME Archivo",
    );
    let sandbox = Sandbox::with(&[("a.ged", &tree)]);
    let ancestors = exported(&sandbox, "I3");
    assert_lines(
        &ancestors,
        &[
            "1 CHIL @I3@|1 MARR Y",
            "1 FAMS @F1@|1 SOUR @S1@",
            "1 NAME Archivo",
        ],
    );
    assert_lacks(
        &ancestors,
        &[
            "I4", "I5", "F2", "Segundas", "Padrino", "Natural", "Esquela",
        ],
    );
    let names = |options| reimported(&sandbox, options).column("familia buscar", "id");
    assert_eq!(names("I1 --descendientes"), json!(["I1", "I3", "I4"]));
    assert_eq!(
        names("I1 --descendientes --conyuges"),
        json!(["I1", "I2", "I3", "I4", "I5"])
    );
    assert_eq!(names("I3 --generaciones 0"), json!(["I3"]));
}

#[test]
fn a_source_is_never_overwritten() {
    let sandbox = Sandbox::with(&[("a.ged", &file(LUIS))]);
    sandbox.write("copia.ged", file(LUIS));
    sandbox.write("a.ged", "cambiado desde entonces");
    for name in ["a.ged", "./a.ged", "copia.ged"] {
        sandbox.fails(
            &format!("familia exportar --salida {name}"),
            &["no se sobrescribe"],
        );
    }
    assert_eq!(sandbox.read("a.ged"), "cambiado desde entonces");
    assert_eq!(
        sandbox.run("familia exportar --salida a.csv").status,
        Some(2)
    );
    sandbox.ok("quitar a.ged");
    sandbox.fails("familia exportar --salida b.ged", &["no hay ningún árbol"]);
    assert!(
        sandbox
            .sql("SELECT 'x' FROM gedcom_blocks UNION SELECT 'x' FROM gedcom_index")
            .is_empty()
    );
}

#[test]
fn a_tree_from_an_earlier_release_exports_what_it_has() {
    let sandbox = crate::released::format_3();
    let ran = sandbox.run("familia exportar --salida sale.ged --todos");
    assert_has(
        &ran.err,
        &[
            "familia.ged se importó con una versión anterior",
            "impórtelo de nuevo",
        ],
    );
    let again = reimported(&sandbox, "--todos");
    for key in ["personas", "vinculos"] {
        assert_eq!(again.json("estado")[key], sandbox.json("estado")[key]);
    }
    let [before, after] = [&sandbox, &again].map(|it| it.json("familia ficha 'José Paz'"));
    for key in ["nacimiento", "lugar_nacimiento", "lugar_entierro"] {
        assert_eq!(before[key], after[key]);
    }
    assert_eq!(before["parejas"][0]["boda"], after["parejas"][0]["boda"]);
}

#[test]
fn importing_such_a_tree_again_brings_its_lines_and_moves_nobody() {
    let sandbox = Sandbox::with(&[("a.ged", &file(LUIS))]);
    let as_before =
        "DELETE FROM gedcom_blocks; DELETE FROM gedcom_index; UPDATE sources SET reader = 2";
    sandbox.database().execute_batch(as_before).unwrap();
    assert_lacks(&exported(&sandbox, ""), &["Herrero"]);
    let ids = sandbox.sql("SELECT id || name FROM people");
    sandbox.ok("import a.ged");
    assert_lines(&exported(&sandbox, ""), &[LUIS]);
    assert_eq!(sandbox.sql("SELECT id || name FROM people"), ids);
}

#[test]
fn records_are_found_across_the_blocks_of_a_large_file() {
    let people = (1..9000).map(|n| format!("I{n} Persona {n};1 NOTE Nota {n}|M|1800"));
    let couple = "F1 HUSB I1|WIFE I8999|MARR;2 NOTE Lejos";
    let text = gedcom(&format!("{}\n{couple}", Vec::from_iter(people).join("\n")));
    let sandbox = Sandbox::with(&[("a.ged", &text)]);
    assert!(sandbox.sql("SELECT 'x' FROM gedcom_blocks").len() > 1);
    assert_has(
        &sandbox.ok("familia ficha I1"),
        &["Nota 1\n", "Lejos (boda con Persona 8999)"],
    );
    assert_has(&sandbox.ok("familia ficha I7000"), &["Nota 7000\n"]);
    assert!(exported(&sandbox, "--todos").ends_with(&text["0 HEAD".len()..]));
}
