use std::collections::HashSet;

use serde_json::{Value, json};

use crate::support::pdf_text::{pages, texts};
use crate::support::{PHRASE, Sandbox, WORDS, assert_has};

#[test]
fn a_pdf_shows_the_solution_only_when_asked() {
    let sandbox = Sandbox::with(&[("w.csv", WORDS), ("f.csv", PHRASE)]);
    sandbox.ok("grilla -n 1 --salida a.pdf");
    sandbox.ok("grilla -n 1 -s --salida b.pdf");
    let blank = texts(&sandbox.path("a.pdf"));
    assert_eq!(blank.len(), 1);
    assert_has(&blank[0], &["Sueco o noruego"]);
    assert!(!blank[0].contains("evaporar"));
    assert_has(&texts(&sandbox.path("b.pdf"))[1], &["evaporar"]);
}

#[test]
fn a_pdf_prints_any_european_letter() {
    let sandbox = Sandbox::with(&[("w.csv", WORDS)]);
    let author = "Łukasz Čapek Ωμέγα Живко";
    sandbox.ok(&format!(
        "grilla --frase 'Vamos Algogrilla' --autor '{author}' --salida a.pdf"
    ));
    assert_has(&texts(&sandbox.path("a.pdf"))[0], &[author]);
}

#[test]
fn the_longest_phrase_stays_on_its_page() {
    let long_clue = "Muy larga ".repeat(15);
    let mut words = String::new();
    for n in 0..80u8 {
        let third = char::from(b'a' + n / 9);
        let fourth = char::from(b'a' + n % 9);
        words += &format!("as{third}{fourth}|{long_clue} {n}\n");
    }
    let sandbox = Sandbox::with(&[("w.csv", &words)]);
    let phrase = "a".repeat(80) + &"s".repeat(80);
    sandbox.ok(&format!(
        "grilla --frase {phrase} --columnas 1,2 --salida a.pdf"
    ));
    let lines = &pages(&sandbox.path("a.pdf"))[0];
    assert!(lines.len() > 240);
    for line in lines {
        assert!((45.0..800.0).contains(&line.y) && line.x > 0.0 && line.size > 0.0);
    }
}

#[test]
fn a_booklet_has_no_phrase_twice() {
    let sandbox = Sandbox::with_examples();
    // These numbers cross from one round of the phrases into the next.
    let booklet = sandbox.json("grilla cuaderno --cantidad 40 -n 220 --salida c.pdf");
    let mut phrases = HashSet::new();
    for number in booklet["numeros"].as_array().unwrap() {
        let puzzle = sandbox.json(&format!("grilla -s -n {number}"));
        phrases.insert(puzzle["frase"].to_string());
    }
    assert_eq!(phrases.len(), 40);
    assert_has(&texts(&sandbox.path("c.pdf"))[40], &["SOLUCIONES", "41"]);
    sandbox.fails(
        "grilla cuaderno --cantidad 9999 --salida d.pdf",
        &["pida menos"],
    );
}

#[test]
fn ipuz_pads_with_null_and_circles_the_phrase() {
    let sandbox = Sandbox::with(&[("w.csv", WORDS), ("f.csv", PHRASE)]);
    sandbox.ok("grilla -n 1 --salida a.ipuz");
    let ipuz: Value = serde_json::from_str(&sandbox.read("a.ipuz")).unwrap();
    assert_eq!(ipuz["dimensions"], json!({"width": 9, "height": 8}));
    assert_eq!(
        ipuz["solution"][7],
        json!(["O", "G", "R", "O", null, null, null, null, null])
    );
    assert_eq!(
        ipuz["puzzle"][7][0],
        json!({"cell": 8, "style": {"barred": "B"}})
    );
    assert_eq!(ipuz["puzzle"][7][1]["style"]["shapebg"], "circle");
    assert_eq!(ipuz["clues"]["Across"][3], json!([4, "Sueco o noruego"]));
}
