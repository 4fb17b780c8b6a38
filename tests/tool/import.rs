use serde_json::json;

use crate::support::{LINKS, PHRASE, Sandbox, WORDS, assert_has, column, game, gzip, zip};

#[test]
fn a_folder_is_read_in_name_order_with_each_kind_found() {
    let sandbox = Sandbox::new();
    let files = [
        ("d/b/x", PHRASE),
        ("d/a", WORDS),
        ("d/c", "{\"A\": [\"B\"]}"),
        ("d/.oculto", LINKS),
        ("d/notas.md", "# Notas\n\nHola, y adiós.\n"),
    ];
    files
        .iter()
        .for_each(|(name, content)| sandbox.write(name, content));
    assert_has(&sandbox.run("import d").err, &["se omite d/notas.md"]);
    let sources = sandbox.json("estado")["fuentes"].take();
    assert_eq!(
        (column(&sources, "tipo"), column(&sources, "filas")),
        (
            json!(["palabras", "frases", "parentesco"]),
            json!([8, 1, 1])
        )
    );
    assert_eq!(
        sources[0]["ruta"],
        sandbox
            .path("d/a")
            .canonicalize()
            .unwrap()
            .to_str()
            .unwrap()
    );
    sandbox.fails("import d/notas.md", &["d/notas.md", "--tipo"]);
}

#[test]
fn importing_the_data_folder_is_the_same_as_the_examples() {
    let sandbox = Sandbox::with_examples();
    let again = sandbox.json(&format!("import '{}/data'", env!("CARGO_MANIFEST_DIR")));
    assert_eq!(
        column(&again["fuentes"], "estado"),
        json!(["copia"; 5].to_vec())
    );
    assert_eq!(sandbox.json("rechazos"), json!([]));
}

#[test]
fn importing_the_data_folder_warns_of_nothing() {
    let imported = Sandbox::new().run(&format!("import '{}/data'", env!("CARGO_MANIFEST_DIR")));
    assert_eq!((imported.status, imported.err.as_str()), (Some(0), ""));
}

#[cfg(unix)]
#[test]
fn links_in_a_folder_are_followed_once_and_broken_ones_are_skipped() {
    let sandbox = Sandbox::new();
    sandbox.write("d/a/f.csv", LINKS);
    sandbox.write("fuera/w.csv", WORDS);
    sandbox.shell("cd d; ln -s a b; ln -s .. a/arriba; ln -s ../fuera c; ln -s nada roto");
    let sources = sandbox.json("import d")["fuentes"].take();
    assert_eq!(column(&sources, "tipo"), json!(["parentesco", "palabras"]));
}

#[test]
fn a_quoted_cell_may_hold_whole_lines() {
    let table = "palabra,definición\ncolor,\"Por ejemplo:\nrojo,verde o azul\"\nsal,Sazona\n";
    let sandbox = Sandbox::with(&[("w.csv", table)]);
    let clues = sandbox.sql("SELECT clue FROM words");
    assert_eq!(clues, ["Por ejemplo: rojo,verde o azul", "Sazona"]);
}

#[test]
fn packed_files_and_pipes_are_copies_of_the_plain_one() {
    let pgn = game("Ana", "Beto", "e4", "1-0");
    let sandbox = Sandbox::with(&[("a.pgn", &pgn)]);
    sandbox.write("b", [gzip(&pgn[..20]), gzip(&pgn[20..])].concat());
    sandbox.write("c", zstd::encode_all(pgn.as_bytes(), 1).unwrap());
    sandbox.write("d", zip(&[("x/a.pgn", &pgn), ("__MACOSX/._a.pgn", "")]));
    assert_eq!(
        column(&sandbox.json("import b c d")["fuentes"], "estado"),
        json!(["copia", "copia", "copia"])
    );
    assert_has(
        &sandbox.feed("import -", zip(&[("a.pgn", &pgn)])).out,
        &["copia"],
    );
    sandbox.ok("quitar a.pgn b c d");
    assert_eq!(sandbox.json("estado")["partidas"], 1);
    sandbox.ok("quitar -");
    assert_eq!(sandbox.json("estado")["partidas"], 0);
}

#[test]
fn a_changed_archive_drops_the_members_that_it_lost() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.zip",
        zip(&[("w.csv", WORDS), ("f.csv", LINKS), ("LEEME", "Hola")]),
    );
    sandbox.ok("import a.zip");
    assert_eq!(sandbox.json("estado")["personas"], 4);
    sandbox.write("a.zip", zip(&[("w.csv", WORDS)]));
    sandbox.ok("import a.zip");
    let status = sandbox.json("estado");
    assert_eq!([&status["personas"], &status["palabras"]], [0, 8]);
}

#[test]
fn bad_records_are_listed_and_strictness_stores_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "w.csv",
        format!("{WORDS}gato|pe-rro|Maúlla\nr2d2|r|Robot\ntejado|te-ja-doCubre la casa;;;\n"),
    );
    sandbox.fails("import --estricto w.csv", &["w.csv", "línea 9", "«pe-rro»"]);
    assert_eq!(sandbox.file_names(), ["w.csv"]);
    let source = sandbox.json("import w.csv")["fuentes"][0].take();
    assert_eq!(
        [
            &source["filas"],
            &source["reparadas"],
            &source["rechazadas"]
        ],
        [9, 1, 2]
    );
    assert_eq!(sandbox.column("rechazos", "linea"), json!([9, 10]));
}

#[test]
fn json_keeps_repeated_keys_and_rejects_by_line() {
    let sandbox = Sandbox::with(&[(
        "f.json",
        "{\n\"A\": [\"B\"],\n\"A\": [\"C\",\n7],\n\"D\": 1,\n\"E\": []}",
    )]);
    assert_eq!(sandbox.sql("SELECT name FROM people"), ["A", "B", "C", "E"]);
    assert_eq!(sandbox.column("rechazos", "linea"), json!([4, 5]));
}

#[test]
fn an_ambiguous_table_names_the_flag_that_settles_it() {
    let sandbox = Sandbox::new();
    sandbox.write("x.csv", "gato,felino\nperro,can\n");
    sandbox.fails(
        "import x.csv",
        &["x.csv", "dos columnas", "--tipo palabras"],
    );
    assert_eq!(
        sandbox.json("import x.csv --tipo palabras")["fuentes"][0]["filas"],
        2
    );
    assert_eq!(
        sandbox.json("import x.csv --tipo parentesco")["fuentes"][0]["estado"],
        "reemplazada"
    );
}

#[test]
fn formats_that_we_dont_read_are_named() {
    let sandbox = Sandbox::new();
    for (name, content, advice) in [
        (
            "a.xlsx",
            zip(&[("xl/workbook.xml", "")]),
            "guárdelo como CSV",
        ),
        (
            "a.dat",
            b"\xd0\xcf\x11\xe0\xa1\xb1".to_vec(),
            "guárdelo como CSV",
        ),
        ("a.si4", b"Scid.si\0\0\0".to_vec(), "PGN desde Scid"),
        (
            "a.cbh",
            vec![0, 0, 0x2c, 0, 0x2e, 1, 0, 0],
            "PGN desde ChessBase",
        ),
        ("a.7z", b"7z\xbc\xaf\x27\x1c".to_vec(), "extráigalo"),
        ("a.tgz", gzip([&[0; 257][..], b"ustar"].concat()), "tar"),
    ] {
        sandbox.write(name, content);
        sandbox.fails(&format!("import {name}"), &[name, advice]);
    }
}

#[test]
fn prose_is_not_split_at_its_commas() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "f.txt",
        "El saber no ocupa lugar\nPerro ladrador, poco mordedor\n",
    );
    sandbox.ok("import f.txt --tipo frases");
    assert_eq!(
        sandbox.sql("SELECT phrase FROM phrases"),
        ["El saber no ocupa lugar", "Perro ladrador, poco mordedor"]
    );
}

#[test]
fn a_guessed_title_is_mentioned_and_a_fuller_row_is_understood() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "w.csv",
        "Vocablo|Qué significa\ncasa|Donde se vive\nmesa|Tiene patas\ngato|Caza ratones\nperro|pe-rro|Ladra\n",
    );
    assert_has(&sandbox.run("import w.csv").err, &["línea 1", "título"]);
    assert_eq!(
        sandbox.sql("SELECT clue FROM words"),
        ["Donde se vive", "Tiene patas", "Caza ratones", "Ladra"]
    );
}

#[test]
fn ids_that_restart_in_each_family_are_not_merged() {
    let sandbox = Sandbox::new();
    sandbox.write("f.csv", "FID,IID,PAT,MAT\n1,1,0,0\n1,2,1,0\n2,1,0,0\n");
    sandbox.fails("import f.csv", &["línea 4", "otra familia"]);
}

#[test]
fn founders_above_a_pedigree_without_a_header_are_no_titles() {
    let sandbox = Sandbox::with(&[("f.csv", "Rebaño\nA,,\nB,,\nC,A,B\n")]);
    assert_eq!(sandbox.sql("SELECT name FROM people"), ["A", "B", "C"]);
}
