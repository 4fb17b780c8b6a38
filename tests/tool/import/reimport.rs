//! Any sequence of imports and removals answers as one fresh import of what remains.

use serde_json::{Value, json};

use crate::support::{LINKS, PHRASE, Sandbox, SeededRng, WORDS, column, game, random_pgn};

const QUESTIONS: [&str; 14] = [
    "estado",
    "rechazos",
    "grilla -n 3 -s",
    "grilla comprobar",
    "ajedrez resumen",
    "ajedrez ordenar",
    "ajedrez repeticiones",
    "ajedrez explorar",
    "ajedrez partidas",
    "ajedrez duplicadas",
    "familia consanguinidad",
    "familia arbol A --descendientes",
    "parentesco A D",
    "parentesco I1 I2",
];

fn contents() -> Vec<String> {
    let gedcom =
        "0 HEAD\n0 @I1@ INDI\n1 FAMS @F@\n1 FAMC @X@\n0 @I2@ INDI\n1 FAMS @F@\n0 @F@ FAM\n0 TRLR\n";
    let families = [
        "padre,hijo\nA,B\nB,D\nA,C\n",
        "padre,hijo\nD,A\nC,D\n",
        "{\"C\": [\"A\", \"E\"], \"Z\": []}",
        gedcom,
    ];
    let first = random_pgn(1, 3);
    let second = random_pgn(2, 2);
    let games = [
        first.clone(),
        second.clone(),
        second + &first + &game("A", "B", "e5", "*"),
    ];
    families
        .into_iter()
        .chain([WORDS, PHRASE, "agua|Sale del grifo\n"])
        .map(String::from)
        .chain(games)
        .collect()
}

fn answers(sandbox: &Sandbox, database: &str) -> Vec<String> {
    let answer = |question| {
        let ran = sandbox.run(&format!("{question} --formato json --db {database}"));
        // A suggested command names the database.
        format!("{question}: {}{}", ran.out, ran.err.replace(database, ""))
    };
    QUESTIONS.map(answer).to_vec()
}

#[test]
fn any_history_equals_a_fresh_import() {
    let contents = contents();
    for seed in 0..12 {
        let sandbox = Sandbox::new();
        let mut rng = SeededRng::new(seed);
        let mut remaining: Vec<String> = Vec::new();
        for _ in 0..14 {
            if remaining.len() > 1 && rng.one_in(4) {
                let removed = remaining.remove(rng.below(remaining.len()));
                sandbox.ok(&format!("quitar {removed}"));
                continue;
            }
            let names: Vec<String> = (0..1 + rng.below(2))
                .map(|_| format!("f{}", rng.below(8)))
                .collect();
            for name in &names {
                sandbox.write(name, &contents[rng.below(contents.len())]);
                if !remaining.contains(name) {
                    remaining.push(name.clone());
                }
            }
            sandbox.ok(&format!("import {}", names.join(" ")));
        }
        sandbox.ok(&format!("import --db fresh.db {}", remaining.join(" ")));
        assert_eq!(
            answers(&sandbox, "tool.db"),
            answers(&sandbox, "fresh.db"),
            "seed {seed}"
        );
    }
}

#[test]
fn removing_the_examples_leaves_no_trace() {
    let sandbox = Sandbox::with_examples();
    let mut names = Vec::new();
    for (index, content) in contents().into_iter().enumerate() {
        let name = format!("f{index}");
        sandbox.write(&name, content);
        names.push(name);
    }
    let import = sandbox.run(&format!("import {}", names.join(" ")));
    assert!(import.err.contains("quitar --ejemplos"));
    sandbox.ok("quitar --ejemplos");
    sandbox.ok(&format!("import --db fresh.db {}", names.join(" ")));
    assert_eq!(answers(&sandbox, "tool.db"), answers(&sandbox, "fresh.db"));
    sandbox.fails("quitar --ejemplos", &["no están importados"]);
}

/// Makes the database look as if an older reader had filled it.
fn age(sandbox: &Sandbox, misreading: &str) {
    let sql = format!("UPDATE sources SET reader = 0; {misreading}");
    sandbox.database().execute_batch(&sql).unwrap();
}

fn statuses(sandbox: &Sandbox, files: &str) -> Value {
    column(
        &sandbox.json(&format!("import {files}"))["fuentes"],
        "estado",
    )
}

#[test]
fn a_newer_reader_that_reads_the_same_changes_nothing() {
    for content in contents() {
        let sandbox = Sandbox::with(&[("f", &content)]);
        let before = answers(&sandbox, "tool.db");
        age(&sandbox, "");
        assert_eq!(statuses(&sandbox, "f"), json!(["sin cambios"]), "{content}");
        assert_eq!(
            sandbox.sql("SELECT hash FROM sources WHERE reader = 0"),
            [""; 0]
        );
        assert_eq!(answers(&sandbox, "tool.db"), before);
    }
}

#[test]
fn a_newer_reader_replaces_what_an_older_one_misread_in_every_copy() {
    let games = random_pgn(1, 3);
    for (content, misreading) in [
        (WORDS, "UPDATE words SET clue = 'otra' WHERE word = 'ogro'"),
        (PHRASE, "UPDATE phrases SET author = ''"),
        (&games, "UPDATE games SET result = '*' WHERE id = 2"),
        (
            "padre,hijo\nA,B\nB,D\n",
            "UPDATE parent_links SET kind = 'step'",
        ),
        ("id,padre,madre\nD,A,B\n", "UPDATE people SET sex = NULL"),
    ] {
        let sandbox = Sandbox::with(&[("f", content), ("copy", content)]);
        let right = answers(&sandbox, "tool.db");
        age(&sandbox, misreading);
        assert_eq!(
            statuses(&sandbox, "f copy"),
            json!(["reemplazada", "reemplazada"])
        );
        assert_eq!(answers(&sandbox, "tool.db"), right);
        assert_eq!(statuses(&sandbox, "f"), json!(["sin cambios"]));
    }
}

/// With work that grows as the product of the two files, this would take hours.
#[test]
fn a_tree_beside_a_large_one_is_edited_and_removed() {
    const HERD: usize = 100_000;
    let rows = (3..=HERD).map(|id| format!("{id},{},{}\n", id - 1, id - 2));
    let herd = format!("id,progenitor,progenitor2\n{}", rows.collect::<String>());
    let sandbox = Sandbox::with(&[("herd.csv", &herd), ("small.csv", LINKS)]);
    sandbox.write("small.csv", format!("{LINKS}Sofía,Leo\n"));
    sandbox.ok("import small.csv");
    assert_eq!(sandbox.json("estado")["personas"], HERD + 5);
    sandbox.ok("quitar small.csv");
    assert_eq!(sandbox.json("estado")["personas"], HERD);
}
