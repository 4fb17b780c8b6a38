//! Trees come, change and go. People keep their rows, and the answers are those of a fresh import.

use std::collections::BTreeMap;

use serde_json::json;

use crate::support::{LINKS, Sandbox, SeededRng};

const QUESTIONS: [&str; 9] = [
    "estado",
    "rechazos",
    "familia buscar a",
    "familia buscar",
    "familia comprobar",
    "familia consanguinidad",
    "familia ficha Ana",
    "familia parientes Beto",
    "parentesco Ana Carla",
];
const SHARED_NAMES: [&str; 6] = ["Ana", "Beto", "Carla", "Dario", "Eva", "Fabia"];

/// A line of descent, whose people go by their ids in this file alone.
fn pedigree(family: &str, people: usize) -> String {
    let rows = (1..people).map(|id| format!("{},{family} {id},{id}\n", id + 1));
    format!("id,nombre,padre\n1,{family},\n{}", rows.collect::<String>())
}

/// Links by name, which may close a cycle with those of another file.
fn shared_links(rng: &mut SeededRng) -> String {
    let mut table = String::from("padre,hijo\n");
    for _ in 0..=rng.below(4) {
        let parent = rng.below(SHARED_NAMES.len());
        let child = (parent + 1 + rng.below(SHARED_NAMES.len() - 1)) % SHARED_NAMES.len();
        table += &format!("{},{}\n", SHARED_NAMES[parent], SHARED_NAMES[child]);
    }
    table
}

fn random_tree(rng: &mut SeededRng, family: &str) -> String {
    match rng.below(5) {
        0 => pedigree(family, 150),
        1 => pedigree(family, 2 + rng.below(3)),
        2 => format!("padre,hijo\n{family} mayor,{family} menor\n"),
        _ => shared_links(rng) + &format!("{family} mayor,{family} menor\n"),
    }
}

fn answers(sandbox: &Sandbox, database: &str) -> [String; QUESTIONS.len()] {
    QUESTIONS.map(|question| {
        let ran = sandbox.run(&format!("{question} --formato json --db {database}"));
        // A suggested command names the database.
        format!("{question}: {}{}", ran.out, ran.err.replace(database, ""))
    })
}

/// The row id of each person whom a file names, for every file but one.
fn row_ids(sandbox: &Sandbox, but: &str) -> BTreeMap<(String, String), i64> {
    let sql = "SELECT path, name, id FROM people JOIN files USING (source_id)
               UNION SELECT path, name, id FROM files JOIN mentions USING (source_id)
               JOIN people ON id = person_id";
    let database = sandbox.database();
    let mut statement = database.prepare(sql).unwrap();
    let rows = statement.query_map([], |row| Ok(((row.get(0)?, row.get(1)?), row.get(2)?)));
    let mut ids: BTreeMap<(String, String), i64> = rows.unwrap().map(Result::unwrap).collect();
    ids.retain(|(path, _), _| !path.ends_with(but));
    ids
}

#[test]
fn no_change_moves_the_people_of_another_file_or_shows_in_the_answers() {
    for seed in 0..8 {
        let mut rng = SeededRng::new(seed);
        let sandbox = Sandbox::with(&[("f0", &pedigree("Alba", 150))]);
        let mut remaining = vec!["f0".to_owned()];
        for step in 0..15 {
            let file = format!("f{}", rng.below(5));
            let before = row_ids(&sandbox, &file);
            let place = remaining.iter().position(|it| *it == file);
            if let Some(place) = place.filter(|_| remaining.len() > 1 && rng.one_in(2)) {
                sandbox.ok(&format!("quitar {}", remaining.remove(place)));
            } else {
                sandbox.write(&file, random_tree(&mut rng, &format!("Casa{step}")));
                sandbox.ok(&format!("import {file}"));
                remaining.extend(place.is_none().then(|| file.clone()));
            }
            assert_eq!(row_ids(&sandbox, &file), before, "seed {seed}, step {step}");

            if step % 5 == 4 {
                let fresh = format!("fresh{step}.db");
                sandbox.ok(&format!("import --db {fresh} {}", remaining.join(" ")));
                let expected = answers(&sandbox, &fresh);
                assert_eq!(
                    answers(&sandbox, "tool.db"),
                    expected,
                    "seed {seed}, step {step}"
                );
            }
        }
    }
}

/// The herd spans several chunks of the packed graph, and several blocks of names.
#[test]
fn removing_a_small_tree_rewrites_little_of_a_large_one() {
    const HERD: usize = 100_000;
    const PAGE_BYTES: usize = 16_384;
    let herd = pedigree("Vaca", HERD);
    let sandbox = Sandbox::with(&[
        ("small.csv", LINKS),
        ("herd.csv", &herd),
        ("last.csv", "padre,hijo\nX,Y\n"),
    ]);
    // The first removal also clears the stray bytes that the import left in its pages.
    sandbox.ok("quitar last.csv");
    let before = std::fs::read(sandbox.path("tool.db")).unwrap();
    sandbox.ok("quitar small.csv");
    let after = std::fs::read(sandbox.path("tool.db")).unwrap();

    let pages = before.chunks(PAGE_BYTES).zip(after.chunks(PAGE_BYTES));
    let rewritten = pages.filter(|(old, new)| old != new).count();
    assert!(
        rewritten * 8 < before.len() / PAGE_BYTES,
        "{rewritten} pages"
    );
    let question = format!("parentesco herd.csv:1 herd.csv:{HERD} --solo-grado");
    assert_eq!(sandbox.json(&question)["grado"], HERD - 1);
    assert_eq!(sandbox.json("estado")["personas"], HERD);
    assert_eq!(sandbox.json("familia buscar Sofía"), json!([]));
    assert_eq!(
        sandbox.column("familia buscar 'Vaca 99999'", "id"),
        json!(["100000"])
    );
}

#[test]
fn a_join_outlives_the_removal_of_a_tree_before_it() {
    let sandbox = Sandbox::with(&[
        ("small.csv", LINKS),
        ("a.csv", &pedigree("Alba", 60)),
        ("b.csv", &pedigree("Baeza", 60)),
    ]);
    sandbox.ok("familia unir a.csv:60 b.csv:1");
    sandbox.ok("quitar small.csv");
    assert_eq!(
        sandbox.json("parentesco a.csv:1 b.csv:60 --solo-grado")["grado"],
        118
    );
    assert_eq!(sandbox.json("estado")["vinculos"], 118);
}

#[test]
fn people_who_are_added_or_renamed_by_hand_leave_with_their_file() {
    let sandbox = Sandbox::with(&[("herd.csv", &pedigree("Vaca", 150)), ("small.csv", LINKS)]);
    let edits = "INSERT INTO people (id, name, xref, source_id) VALUES (9000, 'Noa', 'Noa', 2);
                 INSERT INTO parent_links (child_id, parent_id, source_id) VALUES (9000, 154, 2);
                 UPDATE people SET name = 'Otro', xref = 'Otro' WHERE name = 'Íñigo'";
    sandbox.database().execute_batch(edits).unwrap();
    assert_eq!(
        sandbox.json("familia ficha Sofía")["hijos"][0]["nombre"],
        "Noa"
    );

    sandbox.ok("quitar small.csv");
    let strays = "SELECT key FROM person_keys WHERE person_id > 150
                  UNION ALL SELECT name FROM people WHERE id > 150";
    assert_eq!(sandbox.sql(strays), [""; 0]);
}
