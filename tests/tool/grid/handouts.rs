//! Titles, levels, large print and indents, in each kind of file.

use serde_json::{Value, json};

use crate::grid::lesson::with_lesson;
use crate::support::pdf_text::{pages, texts};
use crate::support::{Sandbox, WORDS, assert_has};

/// Its rows are `sol`, `Mar Muerto` and `calamar`, each with another indent.
fn small_lesson() -> Sandbox {
    let sandbox = Sandbox::with(&[("w.csv", WORDS)]);
    sandbox.write(
        "v.txt",
        "sol|Astro rey\nMar Muerto|Lago muy salado\ncalamar|Suelta tinta\n",
    );
    sandbox
}

const SMALL: &str = "grilla --vocabulario v.txt --frase 'Omm, lua' --columnas 5,6";

#[test]
fn the_terminal_shows_indents_levels_and_answers_of_several_words() {
    let sandbox = small_lesson();
    let normal = sandbox.ok(&format!("{SMALL} --titulo Repaso"));
    assert!(normal.starts_with(
        "Repaso\nALGOGRILLA NÚMERO 1\n\n      **\n1    ...\n2  .........\n3 .......\n"
    ));
    assert_has(
        &normal,
        &[
            "2 Lago muy salado (2 palabras)\n",
            "ca, la, mar, mar, muer, sol, to\n",
        ],
    );
    let easy = sandbox.ok(&format!("{SMALL} --nivel fácil"));
    assert_has(
        &easy,
        &[
            "1    s..\n2  mar..e...\n3 cal....\n",
            "\nca, la, mar, mar, muer, sol, to\n",
        ],
    );
    let hard = sandbox.json(&format!("{SMALL} --nivel dificil"));
    assert_eq!(hard["silabas"], json!([]));
    let row = json!({"letras": 9, "definicion": "Lago muy salado", "sangria": 1, "palabras": 2});
    assert_eq!(hard["filas"][1], row);
}

#[test]
fn a_printed_sheet_has_its_title_a_line_for_the_name_and_its_level() {
    let sandbox = small_lesson();
    let printed = |level: &str| {
        sandbox.ok(&format!(
            "{SMALL} --titulo 'Łódź, 2.º' --nivel {level} --salida a.pdf"
        ));
        texts(&sandbox.path("a.pdf")).concat()
    };
    let heading = [
        "Łódź, 2.º",
        "Nombre:",
        "Fecha:",
        "Las columnas marcadas",
        "(2 palabras)",
    ];
    assert_has(&printed("normal"), &heading);
    assert_has(&printed("normal"), &["1 2 3 ", "ca, la, mar, mar"]);
    assert_has(
        &printed("facil"),
        &["1 S 2 M A R E 3 C A L ", "SÍLABAS ca, la, mar"],
    );
    assert!(!printed("dificil").to_lowercase().contains("sílabas"));
}

#[test]
fn a_drawing_lines_the_phrase_up() {
    let sandbox = small_lesson();
    sandbox.ok(&format!("{SMALL} -s --salida a.svg"));
    let svg = sandbox.read("a.svg");
    let letters = svg.lines().filter(|line| line.contains("middle"));
    let places: Vec<&str> = letters.flat_map(|line| line.split('"').nth(1)).collect();
    // The O of sol, the second M of Mar Muerto and the M of calamar.
    assert_eq!([places[1], places[3 + 3]], [places[3 + 9 + 4]; 2]);
}

#[test]
fn ipuz_has_indents_given_letters_and_the_syllables_in_its_intro() {
    let sandbox = small_lesson();
    sandbox.ok(&format!(
        "{SMALL} --nivel facil --titulo '<b>' --salida a.ipuz"
    ));
    let ipuz: Value = serde_json::from_str(&sandbox.read("a.ipuz")).unwrap();
    let sol = json!([null, null, null, "S", "O", "L", null, null, null, null]);
    assert_eq!(ipuz["solution"][0], sol);
    assert_eq!(
        ipuz["puzzle"][0][3],
        json!({"cell": 1, "style": {"barred": "B"}, "value": "S"})
    );
    assert_eq!(ipuz["puzzle"][0][4]["style"]["shapebg"], "circle");
    assert_eq!(ipuz["title"], "&lt;b&gt;");
    assert_has(
        ipuz["intro"].as_str().unwrap(),
        &["Sílabas: ca, la, mar, mar, muer, sol, to"],
    );
}

#[test]
fn large_print_is_never_under_14_points_and_takes_the_pages_it_needs() {
    let sandbox = with_lesson(Sandbox::with_examples());
    let title = "Un título que no cabe en una línea ".repeat(3);
    let options =
        format!("--filas 21-27 --cantidad 2 --letra-grande --nivel facil --titulo '{title}'");
    sandbox.ok(&format!(
        "grilla cuaderno --vocabulario v.txt {options} --salida c.pdf"
    ));
    for line in pages(&sandbox.path("c.pdf")).iter().flatten() {
        assert!(
            line.size >= 14.0 && (25.0..810.0).contains(&line.y),
            "{line:?}"
        );
    }
    let pages = texts(&sandbox.path("c.pdf"));
    assert_has(&pages[1], &["(continuación)", "DEFINICIONES"]);
    assert_has(&pages[4], &["número 2 (página 3)"]);
}
