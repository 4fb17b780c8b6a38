use std::collections::HashSet;

use serde_json::{Value, json};

use crate::support::{PHRASE, Sandbox, WORDS, assert_has, column};

/// Two or three words for each row of two phrases.
const MORE_WORDS: &str = "\
    overol|Traje de faena\n\
    aviso|Cartel que advierte\n\
    agua|Sale del grifo\n\
    agro|El mundo del campo\n\
    agua|Llena el mar\n\
    embarque|Subida al avión\n\
    sótano|No cabe en estas frases\n\
    morsa|Foca con colmillos\n\
    osa|Madre del osezno\n\
    oso|Come miel\n\
    ocho|Siete más uno\n\
    sal|Sazona\n\
    sol|Brilla de día\n\
    sed|Ganas de beber\n";

pub fn words(puzzle: &Value) -> String {
    let words: Vec<String> = serde_json::from_value(column(&puzzle["filas"], "palabra")).unwrap();
    words.join(" ")
}

/// Only the letters, without case or accents.
pub fn plain(text: &str) -> Vec<char> {
    let unaccented = |letter| match letter {
        'á' => 'a',
        'é' => 'e',
        'í' => 'i',
        'ó' => 'o',
        'ú' | 'ü' => 'u',
        other => other,
    };
    let lower = text.to_lowercase();
    let letters = lower.chars().filter(|c| c.is_alphabetic());
    letters.map(unaccented).collect()
}

/// These must never change: people share puzzles by number.
#[test]
fn numbers_are_pinned() {
    let phrases = format!("{PHRASE}\"Sol\"|1,3|Uno\nOso|Otro\n");
    let sandbox = Sandbox::with(&[("a.csv", WORDS), ("b.csv", MORE_WORDS), ("f.csv", &phrases)]);
    let puzzle = |number: u64| {
        let puzzle = sandbox.json(&format!("grilla -s -n {number}"));
        format!(
            "{} {} {}: {}",
            puzzle["diccionario"],
            puzzle["columnas"],
            words(&puzzle),
            puzzle["filas"][0]["definicion"]
        )
    };
    let pinned = [
        (
            0,
            "[2,5] evaporar categoría embarque nórdico escalón cabello ilegal ogro: \
             \"Lo que hace el sol con un charco\"",
        ),
        (1, r#"[1,4] ocho sol: "Siete más uno""#),
        (
            2,
            "[2,5] overol categoría impar nórdico escalón cabello ilegal ogro: \
             \"Traje de faena\"",
        ),
        (7, r#"[1,4] ogro sed: "Monstruo de cuento""#),
        (1234, r#"[1,4] ocho sol: "Siete más uno""#),
        (u64::MAX, r#"[1,4] ogro sed: "Monstruo de cuento""#),
    ];
    for (number, expected) in pinned {
        assert_eq!(puzzle(number), format!("\"c2bdc539\" {expected}"));
    }
}

#[test]
fn a_number_ignores_import_order_and_repeats() {
    let reversed: String = MORE_WORDS
        .lines()
        .rev()
        .map(|line| format!("{line}\n{line}\n"))
        .collect();
    let one = Sandbox::with(&[("a.csv", WORDS), ("b.csv", MORE_WORDS), ("f.csv", PHRASE)]);
    let other = Sandbox::with(&[
        ("f.csv", &PHRASE.repeat(2)),
        ("b.csv", &reversed),
        ("a.csv", WORDS),
    ]);
    for number in 1..6 {
        assert_eq!(
            one.ok(&format!("grilla -s -n {number}")),
            other.ok(&format!("grilla -s -n {number}"))
        );
    }
}

#[test]
fn unfair_clues_are_stored_but_never_used() {
    let unfair = "agro|El ágro de siempre\nagua|Se bebe\nvino|Se bebe.\n";
    let sandbox = Sandbox::with(&[("a.csv", WORDS), ("b.csv", unfair), ("f.csv", PHRASE)]);
    assert_eq!(sandbox.json("estado")["palabras"], 11);
    for number in 1..8 {
        assert!(words(&sandbox.json(&format!("grilla -s -n {number}"))).ends_with(" ogro"));
    }
}

#[test]
fn every_example_phrase_gives_a_valid_puzzle() {
    let sandbox = Sandbox::with_examples();
    let report = sandbox.json("grilla comprobar");
    assert!(report["frases"].as_u64() >= Some(200));
    assert_eq!(report["frases"], report["con_sus_columnas"]);
    assert!(sandbox.json("estado")["palabras"].as_u64() >= Some(2000));
    assert_eq!(
        sandbox.sql("SELECT word FROM words WHERE id NOT IN (SELECT word_id FROM puzzle_words)"),
        [""; 0]
    );

    for number in 1..=40 {
        let puzzle = sandbox.json(&format!("grilla -s -n {number}"));
        let rows: Vec<Vec<char>> = words(&puzzle).split(' ').map(plain).collect();
        let columns: [usize; 2] = serde_json::from_value(puzzle["columnas"].clone()).unwrap();
        let mut spelled: Vec<char> = Vec::new();
        for column in columns {
            spelled.extend(rows.iter().filter_map(|row| row.get(column - 1)));
        }
        assert_eq!(spelled, plain(puzzle["frase"].as_str().unwrap()));
        assert_eq!(rows.iter().collect::<HashSet<_>>().len(), rows.len());
    }
}

#[test]
fn a_phrase_that_cant_be_filled_says_what_it_lacks() {
    let phrases = format!("{PHRASE}\"Vamos Algogrilla\"|1,5|A\n\"Kiwi\"|1,2|B\n");
    let sandbox = Sandbox::with(&[("a.csv", WORDS), ("f.csv", &phrases)]);
    sandbox.fails(
        "grilla -s --frase 'Vamos Algogrilla' --columnas 1,5",
        &["v-o (v___o…)", "Sirven las columnas 2,5"],
    );
    sandbox.fails("grilla -s --frase Kiwi", &["k-w", "i-i", "Tampoco"]);
    let report = sandbox.json("grilla comprobar");
    assert_eq!(report["con_sus_columnas"], 1);
    assert_eq!(report["con_otras_columnas"], 1);
    assert_eq!(report["imposibles"], 1);
}

#[test]
fn preferred_words_go_wherever_they_fit() {
    let sandbox = Sandbox::with(&[("a.csv", WORDS), ("b.csv", MORE_WORDS), ("f.csv", PHRASE)]);
    sandbox.write(
        "clase.txt",
        "OVEROL\nigloo\niglú|Casa de hielo, en el polo\nsol\n",
    );
    let puzzle = sandbox.json("grilla -s --preferir clase.txt");
    assert!(words(&puzzle).starts_with("overol "));
    assert!(words(&puzzle).ends_with(" iglú"));
    assert_eq!(
        puzzle["filas"][7],
        json!({"palabra": "iglú", "silabas": ["i", "glú"], "definicion": "Casa de hielo, en el polo"})
    );
    assert_eq!(puzzle["sin_colocar"], json!(["igloo", "sol"]));
}

#[test]
fn an_edit_by_hand_reaches_the_puzzles() {
    let sandbox = Sandbox::with(&[("a.csv", WORDS), ("f.csv", PHRASE)]);
    sandbox
        .database()
        .execute_batch("UPDATE words SET word = 'agro', syllables = 'a-gro' WHERE word = 'ogro'")
        .unwrap();
    assert_has(&sandbox.ok("grilla -s"), &["8 aGro"]);
}
