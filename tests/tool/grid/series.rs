//! `--relleno`, `--serie`, `--versiones`, `--filas` without a lesson, and the easy level.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::grid::lesson::{GEOGRAPHY, assert_spells_its_phrase, with_lesson};
use crate::grid::making;
use crate::support::pdf_text::texts;
use crate::support::{PHRASE, Sandbox, WORDS, assert_has, column};

const PRIMARY: &str = include_str!("../../../src/grid/grades/primary_words.txt");
const SECONDARY: &str = include_str!("../../../src/grid/grades/secondary_words.txt");

fn plain(word: &str) -> String {
    String::from_iter(making::plain(word))
}

fn listed(text: &str) -> HashSet<String> {
    let words = text.lines().filter_map(|line| line.split('|').next());
    words.map(plain).collect()
}

fn rows(sheet: &Value) -> Vec<String> {
    let rows = sheet["filas"].as_array().unwrap().iter();
    rows.map(|row| plain(row["palabra"].as_str().unwrap()))
        .collect()
}

/// Each sheet is checked, and so is that no phrase comes twice.
fn booklet(sandbox: &Sandbox, options: &str) -> Vec<Value> {
    let mut booklet = sandbox.json(&format!("grilla cuaderno {options} --salida c.txt"));
    let sheets: Vec<Value> = serde_json::from_value(booklet["hojas"].take()).unwrap();
    sheets.iter().for_each(assert_spells_its_phrase);
    let phrases: HashSet<String> = sheets.iter().map(|it| it["frase"].to_string()).collect();
    assert_eq!(phrases.len(), sheets.len());
    sheets
}

fn assert_distinct(words: &[String]) {
    assert_eq!(HashSet::<&String>::from_iter(words).len(), words.len());
}

#[test]
fn a_year_for_primary_repeats_nothing_and_has_only_its_words() {
    let (sandbox, known) = (Sandbox::with_examples(), listed(PRIMARY));
    for first in [1, 500] {
        let options = format!("--serie --cantidad 52 --filas 12-16 --relleno primaria -n {first}");
        let sheets = booklet(&sandbox, &options);
        assert_eq!(sheets.len(), 52);
        assert!(sheets.iter().all(|it| (12..=16).contains(&rows(it).len())));
        let all: Vec<String> = sheets.iter().flat_map(rows).collect();
        assert_distinct(&all);
        assert!(all.iter().all(|word| known.contains(word)));
    }
}

#[test]
fn secondary_adds_its_own_words_to_those_of_primary() {
    let sheets = booklet(
        &Sandbox::with_examples(),
        "--cantidad 5 -n 1 --relleno secundaria",
    );
    let all: Vec<String> = sheets.iter().flat_map(rows).collect();
    let count = |list| {
        listed(list)
            .iter()
            .map(|it| all.iter().filter(|word| *word == it).count())
            .sum::<usize>()
    };
    assert!(count(SECONDARY) > 0);
    assert_eq!(count(PRIMARY) + count(SECONDARY), all.len());
}

#[test]
fn a_grade_brings_its_words_and_clues_to_any_dictionary() {
    let sandbox = Sandbox::with(&[("w.csv", WORDS), ("f.csv", PHRASE)]);
    let line = "grilla -s -n 4 --relleno primaria --filas 12";
    let sheet = sandbox.json(line);
    assert_eq!(sheet["filas"], Sandbox::with_examples().json(line)["filas"]);
    // The teacher's own stored phrase is used, and a lone word takes the clue for children.
    let eights = booklet(&sandbox, "--cantidad 2 --relleno primaria --filas 8");
    assert!(eights.iter().any(|it| it["frase"] == "¡Vamos Algogrilla!"));
    sandbox.write("v.txt", "león\nzorro\nlápiz\n");
    let sheet = sandbox.json("grilla -s --vocabulario v.txt --relleno primaria --frase lz");
    assert_eq!(
        sheet["filas"][0]["definicion"],
        "Sirve para escribir y se le saca punta"
    );
}

#[test]
fn a_list_of_fillers_is_all_that_fills() {
    let sandbox = Sandbox::with_examples();
    sandbox.write("r.txt", "sol\nmar|Agua salada\nxyzzy\n");
    let ran = sandbox.run("grilla -s --relleno r.txt --frase smlr --formato json");
    assert_has(&ran.err, &["1 palabra queda sin usar", "«xyzzy»"]);
    let sheet: Value = serde_json::from_str(&ran.out).unwrap();
    let clues = json!(["Estrella que nos da luz y calor", "Agua salada"]);
    assert_eq!(column(&sheet["filas"], "definicion"), clues);
    sandbox.fails(
        "grilla -s --relleno r.txt --frase 'Buen viaje'",
        &["faltan palabras"],
    );
    assert_has(
        &sandbox.run("grilla --relleno primria").err,
        &["primaria, secundaria"],
    );
}

#[test]
fn a_series_repeats_only_its_lessons_words() {
    let sandbox = with_lesson(Sandbox::with_examples());
    let sheets = booklet(&sandbox, "--serie --cantidad 15 --vocabulario v.txt");
    let lesson = listed(GEOGRAPHY);
    let all = sheets.iter().flat_map(rows);
    let (own, fillers): (Vec<String>, Vec<String>) = all.partition(|it| lesson.contains(it));
    assert_distinct(&fillers);
    assert!(own.len() > fillers.len() && own.len() > 2 * lesson.len());
}

#[test]
fn a_series_that_runs_out_says_how_many_it_can_make() {
    let sandbox = Sandbox::with(&[(
        "w.csv",
        "palabra|definición\nsol|Astro\nsal|Condimento\nmar|Océano\n",
    )]);
    sandbox.write("f.txt", "sl|Uno\nmr|Dos\nma|Tres\nar|Cuatro\n");
    let line = "grilla cuaderno --serie --frases f.txt --cantidad 4 --salida c.pdf";
    let refused = sandbox.run(line);
    let said = refused.err.split_once("solo se pueden hacer ").unwrap().1;
    let possible: usize = said[..1].parse().unwrap();
    assert!(!sandbox.path("c.pdf").exists());
    let sheets = booklet(
        &sandbox,
        &format!("--serie --frases f.txt --cantidad {possible}"),
    );
    assert_distinct(&Vec::from_iter(sheets.iter().flat_map(rows)));
    sandbox.fails(
        &line.replace('4', &(possible + 1).to_string()),
        &["solo se pueden"],
    );
}

#[test]
fn versions_share_their_size_and_their_share_and_no_row() {
    let sandbox = with_lesson(Sandbox::with_examples());
    let lesson = listed(GEOGRAPHY);
    let own = |sheet: &Value| rows(sheet).iter().filter(|it| lesson.contains(*it)).count();
    let sheets = booklet(&sandbox, "--vocabulario v.txt --cantidad 4 --versiones 3");
    assert_eq!(sheets.len(), 12);
    for (versions, number) in sheets.chunks(3).zip(1..) {
        assert_eq!(column(&json!(versions), "version"), json!(["A", "B", "C"]));
        assert_eq!(
            column(&json!(versions), "numero"),
            json!([number, number, number])
        );
        let first = &versions[0];
        assert!(2 * own(first) >= rows(first).len());
        assert!(
            versions
                .iter()
                .all(|it| (own(it), rows(it).len()) == (own(first), rows(first).len()))
        );
        for row in 0..rows(first).len() {
            assert_distinct(&Vec::from_iter(
                versions.iter().map(|it| rows(it).remove(row)),
            ));
        }
    }
    assert_eq!(
        sandbox.json("grilla -s --hoja c.txt -n 2 --version b"),
        sheets[4]
    );
    sandbox.ok("grilla cuaderno --hoja c.txt --titulo Examen --salida c.pdf");
    let pages = texts(&sandbox.path("c.pdf"));
    assert_has(&pages[1], &["N.º 1, versión B"]);
    assert_has(&pages[12], &["número 1, versión C (página 3)"]);

    let both = booklet(&sandbox, "--serie --cantidad 3 --versiones 2");
    assert_distinct(&Vec::from_iter(both.iter().flat_map(rows)));
}

#[test]
fn a_size_needs_no_lesson() {
    let sandbox = Sandbox::with_examples();
    let sheets = booklet(&sandbox, "--cantidad 3 -n 5 --filas 12");
    assert!(sheets.iter().all(|it| rows(it).len() == 12));
    assert_eq!(sheets[1], sandbox.json("grilla -s -n 6 --filas 12"));
    sandbox.fails("grilla -s --filas 60", &["--filas 10-27"]);
    sandbox.fails("grilla -s --filas 9 --frase 'Buen viaje'", &["--filas 5"]);
}

#[test]
fn the_easy_level_gives_no_letter_of_the_phrase() {
    let sandbox = with_lesson(Sandbox::with_examples());
    for options in ["-n 7", "-n 1 --vocabulario v.txt"] {
        for sheet in booklet(&sandbox, &format!("--cantidad 5 --nivel facil {options}")) {
            for row in sheet["filas"].as_array().unwrap() {
                let indent = ".".repeat(row["sangria"].as_u64().unwrap_or(0) as usize);
                let shown: Vec<char> = (indent + row["ayuda"].as_str().unwrap()).chars().collect();
                for column in sheet["columnas"].as_array().unwrap() {
                    let cell = shown.get(column.as_u64().unwrap() as usize - 1);
                    assert!(matches!(cell, None | Some('.')), "{row}");
                }
            }
        }
    }
    let row = &sandbox.json("grilla -n 1 --frase 'Buen viaje' --nivel facil")["filas"][0];
    assert_eq!(
        (&row["inicio"], &row["ayuda"]),
        (&json!("a"), &json!("a.an..."))
    );
}

/// These must never change: teachers share sheets by number.
#[test]
fn the_numbers_of_the_new_options_are_pinned() {
    let sandbox = with_lesson(Sandbox::with_examples());
    let last_sheet = |options| rows(booklet(&sandbox, options).last().unwrap()).join(" ");
    assert_eq!(
        last_sheet("--serie --cantidad 3 --relleno primaria"),
        "regalo planeta campana arroyo mercado vender resolver vitamina acido silaba"
    );
    assert_eq!(
        last_sheet("--vocabulario v.txt --cantidad 1 --versiones 2 --relleno secundaria"),
        "valle continente selva erosion desierto montaña desvan cordillera afluente meridiano jornada ritmo"
    );
}

#[test]
fn no_sheet_is_written_over_a_list_that_it_reads() {
    let sandbox = Sandbox::new();
    sandbox.write("v.txt", GEOGRAPHY);
    for command in [
        "--vocabulario",
        "--relleno",
        "cuaderno --serie --cantidad 2 --excluir",
    ] {
        let ran = sandbox.run(&format!("grilla {command} v.txt --salida v.txt"));
        assert_has(&ran.err, &["v.txt es una lista", "no se sobrescribe"]);
    }
    assert_eq!(sandbox.read("v.txt"), GEOGRAPHY);
}
