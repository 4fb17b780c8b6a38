use serde_json::{Value, json};

use crate::support::{PHRASE, Sandbox, WORDS, assert_has};

#[test]
fn a_pdf_shows_the_solution_only_when_asked() {
    let sandbox = Sandbox::with(&[("w.csv", WORDS), ("f.csv", PHRASE)]);
    sandbox.ok("grilla -n 1 --salida a.pdf");
    sandbox.ok("grilla -n 1 -s --salida b.pdf");
    assert_has(&sandbox.read("a.pdf"), &["/Count 1", "Sueco o noruego"]);
    assert!(!sandbox.read("a.pdf").contains("evaporar"));
    assert_has(&sandbox.read("b.pdf"), &["/Count 2", "evaporar"]);
}

#[test]
fn the_longest_phrase_stays_on_its_page() {
    let words: String = (0..80u8)
        .map(|n| {
            format!(
                "as{}{}|{} {n}\n",
                (b'a' + n / 9) as char,
                (b'a' + n % 9) as char,
                "Muy larga ".repeat(15)
            )
        })
        .collect();
    let sandbox = Sandbox::with(&[("w.csv", &words)]);
    sandbox.ok(&format!(
        "grilla --frase {}{} --columnas 1,2 --salida a.pdf",
        "a".repeat(80),
        "s".repeat(80)
    ));
    let pdf = sandbox.read("a.pdf");
    let baselines: Vec<f32> = pdf
        .lines()
        .filter_map(|line| line.strip_suffix(" Td")?.split(' ').nth(1)?.parse().ok())
        .collect();
    assert!(baselines.len() > 240 && baselines.iter().all(|y| (45.0..800.0).contains(y)));
}

#[test]
fn a_booklet_has_no_phrase_twice() {
    let sandbox = Sandbox::with_examples();
    // These numbers cross from one round of the phrases into the next.
    let numbers =
        sandbox.json("grilla cuaderno --cantidad 40 -n 220 --salida c.pdf")["numeros"].take();
    let phrase =
        |number: &Value| sandbox.json(&format!("grilla -s -n {number}"))["frase"].to_string();
    assert_eq!(
        numbers
            .as_array()
            .unwrap()
            .iter()
            .map(phrase)
            .collect::<std::collections::HashSet<_>>()
            .len(),
        40
    );
    assert_has(&sandbox.read("c.pdf"), &["(SOLUCIONES)", "(41)"]);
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
