//! `--vocabulario`. The three lessons in `tests/fixtures` are model-written.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::grid::making::{plain, words};
use crate::support::pdf_text::texts;
use crate::support::{PHRASE, Sandbox, WORDS, assert_has, gzip, zip};

pub const GEOGRAPHY: &str = include_str!("../../fixtures/geography.txt");
const MATHEMATICS: &str = include_str!("../../fixtures/mathematics.txt");
const LANGUAGE: &str = include_str!("../../fixtures/language.txt");

const SHORT_PHRASES: &str = "\
    Más vale maña|Uno\nSal al sol|Dos\nLa mar salada|Tres\nCada cosa|Cuatro\nEra de oro|Cinco\n";

pub fn with_lesson(sandbox: Sandbox) -> Sandbox {
    sandbox.write("v.txt", GEOGRAPHY);
    sandbox
}

fn sheet(sandbox: &Sandbox, options: &str) -> Value {
    sandbox.json(&format!("grilla -s --vocabulario v.txt {options}"))
}

/// Each word after a dot for each cell of its indent.
fn indented(sheet: &Value) -> Vec<String> {
    let row = |row: &Value| {
        ".".repeat(row["sangria"].as_u64().unwrap_or(0) as usize) + row["palabra"].as_str().unwrap()
    };
    sheet["filas"].as_array().unwrap().iter().map(row).collect()
}

pub fn assert_spells_its_phrase(sheet: &Value) {
    let columns: [usize; 2] = serde_json::from_value(sheet["columnas"].clone()).unwrap();
    let rows = indented(sheet);
    let mut spelled = String::new();
    for column in columns {
        spelled.extend(rows.iter().filter_map(|row| row.chars().nth(column - 1)));
    }
    assert_eq!(plain(&spelled), plain(sheet["frase"].as_str().unwrap()));
    let distinct: HashSet<_> = rows.iter().map(|row| plain(row)).collect();
    assert_eq!(distinct.len(), rows.len());
}

/// These must never change: teachers share sheets by number.
#[test]
fn a_lessons_numbers_are_pinned() {
    let fillers = format!("{WORDS}{MATHEMATICS}{LANGUAGE}");
    let sandbox = with_lesson(Sandbox::with(&[
        ("w.csv", &fillers),
        ("f.csv", SHORT_PHRASES),
    ]));
    let pinned = [
        ("-n 1", "[5,9] ....estrecho ...erosión ..glaciar meridiano"),
        (
            "-n 2",
            "[6,10] cordillera ...acantilado .....montaña ...cuadrado ...meridiano ....isla",
        ),
        (
            "-n 3",
            "[10,12] .........cociente archipiélago .........desierto .........acantilado",
        ),
        ("-n 2 --columnas 3,5", "[3,5] .meseta ..río cuadrado radio"),
        (
            "-n 1 --frase 'Tierra a la costa'",
            "[6,8] .acantilado ...clima ..potencia desierto ....erosión .sustantivo .montaña",
        ),
        (
            "-n 900 --frase 'Tierra a la costa'",
            "[5,7] acantilado ..clima .potencia ....río ...erosión sustantivo montaña",
        ),
    ];
    for (options, expected) in pinned {
        let sheet = sheet(&sandbox, options);
        assert_spells_its_phrase(&sheet);
        let rows = indented(&sheet).join(" ");
        assert_eq!(format!("{} {rows}", sheet["columnas"]), expected);
    }
}

#[test]
fn a_sheet_ignores_the_order_of_imports_and_of_its_list() {
    let reversed =
        |text: &str| String::from_iter(text.lines().rev().map(|it| format!("{it}\n{it}\n")));
    let second_clues = "suma|Adición\nverbo|Correr o saltar\nradio|Hueso del antebrazo\n";
    let fillers = format!("{MATHEMATICS}{LANGUAGE}{second_clues}");
    let one = with_lesson(Sandbox::with(&[
        ("w.csv", &fillers),
        ("f.csv", SHORT_PHRASES),
    ]));
    let other = Sandbox::with(&[
        ("f.csv", &reversed(SHORT_PHRASES)),
        ("w.csv", &reversed(&fillers)),
    ]);
    other.write("v.txt", reversed(GEOGRAPHY));
    for number in 1..=3 {
        let line = format!("grilla -s --vocabulario v.txt -n {number}");
        assert_eq!(one.ok(&line), other.ok(&line));
    }
}

#[test]
fn the_first_ten_sheets_are_mostly_the_lessons_words_and_the_best_come_first() {
    let sandbox = Sandbox::with_examples();
    for lesson in [MATHEMATICS, LANGUAGE] {
        sandbox.write("v.txt", lesson);
        let booklet =
            sandbox.json("grilla cuaderno --vocabulario v.txt --cantidad 10 --salida c.pdf");
        let count = |key: &str| booklet[key].as_f64().unwrap();
        assert!(count("filas_del_vocabulario") >= 0.6 * count("filas"));
    }

    sandbox.write("v.txt", GEOGRAPHY);
    let booklet = sandbox.json("grilla cuaderno --vocabulario v.txt --cantidad 4 --salida c.pdf");
    let solutions = texts(&sandbox.path("c.pdf")).pop().unwrap();
    let mut unseen: Vec<&str> = GEOGRAPHY
        .lines()
        .flat_map(|it| it.split('|').next())
        .collect();
    let listed = unseen.clone();
    let mut phrases = HashSet::new();
    let mut shares = Vec::new();
    for number in 1..=4 {
        let sheet = sheet(&sandbox, &format!("-n {number}"));
        assert_spells_its_phrase(&sheet);
        assert!(phrases.insert(sheet["frase"].to_string()));
        let words = words(&sheet);
        let words: Vec<&str> = words.split(' ').collect();
        assert!((8..=16).contains(&words.len()));
        let from_list = words.iter().filter(|word| listed.contains(word)).count();
        assert_eq!(sheet["vocabulario"]["filas"], from_list);
        shares.push(from_list as f64 / words.len() as f64);
        for (word, row) in words.iter().zip(1..) {
            assert_has(&solutions, &[&format!("{row}.\u{a0}{word}")]);
        }
        unseen.retain(|word| !words.contains(word));
    }
    assert!(shares.is_sorted_by(|a, b| a >= b) && shares[3] >= 0.6);
    assert_eq!(booklet["sin_colocar"], json!(unseen));
}

#[test]
fn among_equals_a_sheet_takes_the_words_left_out_so_far() {
    let sandbox = Sandbox::with(&[("w.csv", WORDS)]);
    sandbox.write("v.txt", "ala|Uno\nalba|Dos\nalto|Tres\nzumo|Cuatro\n");
    let of = |options: &str, number| words(&sheet(&sandbox, &format!("{options} -n {number}")));
    let in_turn = [1, 2, 3, 4].map(|number| of("--frase Al", number));
    assert_eq!(in_turn[..3], ["ala", "alba", "alto"]);
    assert_eq!(in_turn[3], "ala");

    // In alphabetical order «la» would be second, but only «ala», already seen, spells it.
    sandbox.write("v.txt", "ala|Uno\nzumo|Cuatro\n");
    sandbox.write("f.txt", "Al|Uno\nLa|Dos\nZu|Tres\n");
    let in_turn = [1, 2, 3].map(|number| of("--frases f.txt", number));
    assert_eq!(in_turn, ["ala", "zumo", "ala"]);
}

#[test]
fn parts_of_phrases_and_the_dictionarys_telltale_clues_are_skipped() {
    let phrases =
        "\"Al\" (Primera parte)|1,2|Uno\n\"Es\" (Conclusión)|1,2|Uno\n\"Alca\" (refrán)|1,2|Dos\n";
    let dictionary =
        "lavadora|Máquina de lavar\nlata|Envase de metal\ncantor|Canario, por ejemplo\n";
    let sandbox = Sandbox::with(&[("w.csv", dictionary), ("f.csv", phrases)]);
    sandbox.write(
        "v.txt",
        "acero|Hierro con carbono\npanadero|Hace pan\ncantor|El buen cantor\n",
    );
    let ran = sandbox.run("grilla -s --vocabulario v.txt");
    assert_has(&ran.out, &["ACero", "LAta", "Dos (refrán)"]);
    assert_has(
        &ran.err,
        &[
            "«panadero» comparte raíz con «pan»",
            "lleva una del diccionario",
        ],
    );
    sandbox.fails("grilla -s --vocabulario v.txt -n 2", &["de la 1 a la 1"]);
    sandbox.write("x.txt", "LATA\n");
    let without_lata = sheet(&sandbox, "--frase Alca --columnas 1,2");
    assert_eq!(words(&without_lata), "acero lata");
    sandbox.fails(
        "grilla -s --vocabulario v.txt --frase Alca --columnas 1,2 --excluir x.txt",
        &["lleven la"],
    );
}

#[test]
fn a_teachers_clue_is_used_though_it_shares_the_answers_stem() {
    let sandbox = Sandbox::with(&[("w.csv", "panadero|Trabaja de noche en el horno\n")]);
    sandbox.write("v.txt", "panadero: Hace pan\n");
    let ran = sandbox.run("grilla -s --vocabulario v.txt --frase Pa");
    assert_has(&ran.out, &["1 Hace pan"]);
    assert_has(&ran.err, &["«panadero» comparte raíz con «pan»"]);
}

#[test]
fn two_words_of_one_length_and_one_clue_never_share_a_sheet() {
    let fillers = "cabra|Da leche y trepa\npato|Nada en el estanque\n";
    let sandbox = Sandbox::with(&[("w.csv", fillers)]);
    sandbox.write(
        "v.txt",
        "casa|Lugar donde se vive\npiso|lugar donde se vive.\n",
    );
    sandbox.write("m.txt", "pimiento|Se come verde o rojo\n");
    sandbox.ok("import m.txt");
    let phrase = "--frase Cpai --columnas 1,2";
    let in_turn = [1, 2].map(|number| words(&sheet(&sandbox, &format!("{phrase} -n {number}"))));
    assert_eq!(in_turn, ["casa pimiento", "cabra piso"]);
    for option in ["--vocabulario", "--preferir"] {
        let ran = sandbox.run(&format!("grilla -s -n 1 {option} v.txt {phrase}"));
        assert_has(&ran.out, &["CAsa", "PImiento"]);
        assert_has(&ran.err, &["«casa» y «piso» tienen el mismo largo"]);
    }
    sandbox.write(
        "v.txt",
        "casa|Lugar donde se vive\npisito|Lugar donde se vive\n",
    );
    assert_eq!(words(&sheet(&sandbox, phrase)), "casa pisito");
}

#[test]
fn size_columns_and_exclusions_are_obeyed() {
    let sandbox = with_lesson(Sandbox::with_examples());
    assert_eq!(indented(&sheet(&sandbox, "--filas 18")).len(), 18);
    let fixed = sheet(&sandbox, "--columnas 3,4 --filas 14-15");
    assert_eq!(fixed["columnas"], json!([3, 4]));
    assert!((14..=15).contains(&indented(&fixed).len()));
    assert_spells_its_phrase(&fixed);
    sandbox.fails(
        "grilla -s --vocabulario v.txt --filas 60",
        &["--filas 10-27"],
    );
    sandbox.fails("grilla -s --vocabulario v.txt -n 0", &["de la 1 a la"]);

    let first = words(&sheet(&sandbox, ""));
    sandbox.write("x.txt", first.to_uppercase().replace(' ', "\n"));
    let line = "grilla cuaderno --vocabulario v.txt --excluir x.txt --cantidad 5 --salida c.pdf";
    let unplaced = sandbox.json(line)["sin_colocar"].to_string();
    let solutions = texts(&sandbox.path("c.pdf"))
        .pop()
        .unwrap()
        .replace(',', " ")
        + " ";
    for word in first.split(' ') {
        assert!(!solutions.contains(&format!("\u{a0}{word} ")), "{word}");
        assert!(!unplaced.contains(&format!("\"{word}\"")), "{word}");
    }
}

#[test]
fn a_teachers_phrases_keep_their_commas_and_those_left_out_are_named() {
    let sandbox = with_lesson(Sandbox::with_examples());
    sandbox.write(
        "f.txt",
        "Al que madruga, Dios lo ayuda\nSí, claro\nKiwi, wok, kayak y whisky\n",
    );
    let ran = sandbox.run("grilla -s --vocabulario v.txt --frases f.txt");
    assert_has(&ran.out, &["\nAl que madruga, Dios lo ayuda\n"]);
    assert_has(
        &ran.err,
        &[
            "8-16 filas (véase --filas): «Sí, claro»",
            "«Kiwi, wok, kayak y whisky»",
        ],
    );

    sandbox.write("f.txt", "A caballo regalado no se le miran los dientes\n");
    let ran = sandbox.run("grilla -s --vocabulario v.txt --frases f.txt");
    assert_has(&ran.err, &["se usan las de 19"]);
}

#[test]
fn a_list_may_have_any_layout_that_import_reads() {
    let sandbox = with_lesson(Sandbox::with(&[
        ("w.csv", MATHEMATICS),
        ("f.csv", SHORT_PHRASES),
    ]));
    let expected = sheet(&sandbox, "");
    let each = |row: fn(&str, &str) -> String| {
        let pairs = GEOGRAPHY.lines().filter_map(|line| line.split_once('|'));
        String::from_iter(pairs.map(|(word, clue)| row(word, clue)))
    };
    let layouts: [Vec<u8>; 7] = [
        each(|word, clue| format!("{clue};{word}\r\n")).into(),
        each(|word, clue| format!("{word} = {clue}\n")).into(),
        each(|word, clue| format!("{word}: {clue}\n")).into(),
        format!("Tema 3: el relieve\n\n{GEOGRAPHY}").into(),
        ("Definición,Palabra\n".to_owned() + &each(|word, clue| format!("\"{clue}\",{word}\n")))
            .into(),
        gzip(GEOGRAPHY),
        zip(&[("tema/v.txt", GEOGRAPHY)]),
    ];
    for layout in layouts {
        sandbox.write("v.txt", layout);
        assert_eq!(sheet(&sandbox, ""), expected);
    }
    sandbox.write("v.txt", "");
    sandbox.fails("grilla --vocabulario v.txt", &["v.txt: no tiene palabras"]);
    sandbox.write("v.txt", gzip(vec![b'\n'; 17 << 20]));
    sandbox.fails(
        "grilla --vocabulario v.txt",
        &["v.txt: pasa del límite de 16 MiB"],
    );
}

#[test]
fn a_lessons_game_is_saved_apart_with_its_indents_and_level() {
    let sandbox = Sandbox::with(&[("w.csv", WORDS), ("f.csv", PHRASE)]);
    sandbox.write("v.txt", "ala|Sirve para volar\ncalamar|Suelta tinta\n");
    let lesson = "grilla --vocabulario v.txt --frase Lmaa";
    sandbox.feed("grilla -n 1", "8 ogro\n0\n");
    sandbox.feed(&format!("{lesson} --nivel dificil"), "1 ala\n0\n");
    assert_has(&sandbox.ok("grilla -n 1 --continuar"), &["8 oGro"]);
    let resumed = sandbox.ok(&format!("{lesson} --continuar"));
    assert_has(&resumed, &["      **\n1    aLA\n2 .......\n"]);
    assert!(!resumed.contains("SÍLABAS"));
}
