//! What the user tells `import` about a file, and what it remembers.

use serde_json::json;

use crate::support::{LINKS, Sandbox, WORDS, assert_has, column, random_pgn};

const HERD: &str = "lote,x,quién,y\n7,0,A,0\n8,B,C,A\n";

#[test]
fn columns_go_by_header_or_number_and_are_remembered() {
    let sandbox = Sandbox::new();
    sandbox.write("t", HERD);
    sandbox.ok("import t --columnas id=QUIEN,padre=4,madre=x");
    assert_eq!(sandbox.links(), ["A>C", "B>C"]);
    assert_eq!(sandbox.imported("t", "estado"), "sin cambios");

    sandbox.write("t", format!("{HERD}8,0,D,C\n"));
    assert_eq!(sandbox.imported("t", "estado"), "reemplazada");
    assert_eq!(sandbox.links(), ["A>C", "B>C", "C>D"]);

    sandbox.write("t", WORDS);
    sandbox.fails("import t", &["--columnas id=QUIEN,padre=4,madre=x"]);
    assert_eq!(sandbox.imported("t --tipo palabras", "filas"), 8);
}

#[test]
fn new_options_read_an_unchanged_file_again() {
    let sandbox = Sandbox::new();
    sandbox.write("t", "Ana,Beto\n");
    sandbox.ok("import t --columnas padre=1,hijo=2");
    assert_eq!(
        sandbox.imported("t --columnas hijo=2,padre=1", "estado"),
        "sin cambios"
    );
    assert_eq!(
        sandbox.imported("t --columnas hijo=1,padre=2", "estado"),
        "reemplazada"
    );
    assert_eq!(sandbox.links(), ["Beto>Ana"]);

    sandbox.write("copia", "Ana,Beto\n");
    assert_eq!(sandbox.imported("copia", "estado"), "copia");
    assert_eq!(sandbox.links(), ["Beto>Ana"]);
}

#[test]
fn a_remembered_kind_only_settles_a_doubt() {
    let sandbox = Sandbox::new();
    sandbox.write("t", "gato,felino\nperro,can\n");
    sandbox.ok("import t --tipo palabras");
    sandbox.write("t", "gato,felino\nperro,can\nasno,burro\n");
    assert_eq!(sandbox.imported("t", "filas"), 3);
    sandbox.write("t", LINKS);
    assert_eq!(sandbox.imported("t", "tipo"), "parentesco");
}

#[test]
fn a_told_kind_keeps_prose_whole_and_finds_the_author() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "a",
        "El saber no ocupa lugar\nPerro ladrador, poco mordedor\n",
    );
    sandbox.write("b", "Gracián;Lo bueno, si breve, dos veces bueno.\n");
    sandbox.ok("import a b --tipo frases");
    assert_eq!(
        sandbox.sql("SELECT phrase || '/' || author FROM phrases"),
        [
            "El saber no ocupa lugar/",
            "Perro ladrador, poco mordedor/",
            "Lo bueno, si breve, dos veces bueno./Gracián"
        ]
    );
}

#[test]
fn wrong_options_are_wrong_usage() {
    for (options, reason) in [
        ("--columnas abuelo=1", "no es un papel"),
        ("--columnas padre=1", "faltan columnas"),
        ("--columnas padre=0,hijo=1", "de 1 a"),
        ("--columnas padre=1,hijo=1", "repite"),
        ("--columnas padre=1,hijo=2 --tipo frases", "parentesco"),
        ("--codificacion klingon", "windows-1251"),
    ] {
        let ran = Sandbox::new().run(&format!("import t {options}"));
        assert_eq!(ran.status, Some(2), "{options}");
        assert_has(&ran.err, &[reason]);
    }
}

#[test]
fn an_encoding_is_reported_told_and_remembered() {
    let cyrillic = |text| encoding_rs::WINDOWS_1251.encode(text).0.into_owned();
    let sandbox = Sandbox::new();
    sandbox.write("t", cyrillic("padre,hijo\nИван,Ольга\n"));
    assert_eq!(sandbox.imported("t", "codificacion"), "windows-1252");
    assert_has(
        &sandbox.run("import t --codificacion utf8").err,
        &["línea 2", "UTF-8"],
    );
    assert_has(
        &sandbox.ok("import t --codificacion cp1251"),
        &["reemplazada", "windows-1251"],
    );

    sandbox.write("t", cyrillic("padre,hijo\nИван,Пётр\n"));
    sandbox.ok("import t");
    assert_eq!(sandbox.links(), ["Иван>Пётр"]);
    sandbox.write("t", "\u{feff}padre,hijo\nИван,Анна\n");
    assert_eq!(sandbox.imported("t", "codificacion"), json!(null));
    assert_eq!(sandbox.links(), ["Иван>Анна"]);

    sandbox.write(
        "g",
        b"0 HEAD\n1 CHAR ANSEL\n0 @I1@ INDI\n1 NAME Jos\xe2e\n0 TRLR\n",
    );
    assert_eq!(sandbox.imported("g", "codificacion"), "ANSEL");
}

#[test]
fn a_trial_answers_as_the_import_and_stores_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("d/f.csv", LINKS);
    sandbox.write("d/p.pgn", random_pgn(1, 2).repeat(2));
    sandbox.write("d/w.csv", WORDS);
    let text = sandbox.ok("import d --probar");
    assert_has(
        &text,
        &["Begoña", "Blancas", "e-va-po-rar", "no se ha guardado"],
    );
    let dry_run = sandbox.json("import d --probar");
    assert_eq!(sandbox.file_names(), ["d"]);
    assert_eq!(dry_run, sandbox.json("import d"));

    let before = sandbox.read("tool.db");
    sandbox.write("d/f.csv", "padre,hijo\nAna,Beto\n");
    let statuses = column(&sandbox.json("import d --probar")["fuentes"], "estado");
    assert_eq!(
        statuses,
        json!(["reemplazada", "sin cambios", "sin cambios"])
    );
    assert!(sandbox.read("tool.db") == before);
}

#[test]
fn what_an_older_reader_stored_stays_if_todays_refuses_it() {
    let sandbox = Sandbox::new();
    sandbox.write("t", "gato,felino\n");
    sandbox.ok("import t --tipo palabras");
    let forget = "UPDATE sources SET reader = 1, options = NULL";
    sandbox.database().execute_batch(forget).unwrap();
    let again = sandbox.run("import t");
    assert_has(&again.out, &["sin cambios"]);
    assert_has(&again.err, &["versión anterior", "--columnas"]);
    assert_eq!(sandbox.json("estado")["palabras"], 1);
}

#[test]
fn remembered_columns_are_not_laid_over_other_headers() {
    let sandbox = Sandbox::new();
    sandbox.write("t", "Ind,X,Y\nC,A,B\n");
    sandbox.ok("import t --columnas id=1,padre=2,madre=3");
    sandbox.write("t", "madre,padre,id\nB,A,C\n");
    sandbox.fails("import t", &["cabeceras han cambiado", "id=1,padre=2"]);
    assert_eq!(sandbox.links(), ["A>C", "B>C"]);
}

#[test]
fn a_copy_that_is_read_anew_names_its_original() {
    let sandbox = Sandbox::new();
    sandbox.write("p.csv", "A,B\n");
    sandbox.write("q.csv", "A,B\n");
    sandbox.ok("import p.csv --columnas hijo=1,padre=2");
    let ran = sandbox.run("import q.csv --columnas padre=1,hijo=2");
    assert!(ran.err.contains("p.csv tiene el mismo contenido"));
}
