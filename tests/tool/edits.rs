//! `cambios` and `deshacer`.

use serde_json::{Value, json};

use crate::support::{Sandbox, SeededRng, assert_has, game};

const TREES: [&str; 4] = ["a.csv", "b.csv", "c.csv", "d.csv"];

fn tree(surname: &str) -> String {
    format!("id,nombre,padre\n1,Luis {surname},\n2,Eva {surname},1\n")
}

fn sandbox() -> Sandbox {
    let players = [
        ["Ana", "Beto"],
        ["Anita", "Beto"],
        ["A. Gil", "Eva"],
        ["Gil", "Eva"],
    ];
    let games = players.map(|[white, black]| game(white, black, "e4", "1-0"));
    Sandbox::with(&[
        ("games.pgn", &games.concat()),
        (TREES[0], &tree("Paz")),
        (TREES[1], &tree("Pas")),
        (TREES[2], &tree("Pax")),
        (TREES[3], &tree("Paez")),
    ])
}

fn after(commands: &[&str]) -> Sandbox {
    let sandbox = sandbox();
    for command in commands {
        sandbox.ok(command);
    }
    sandbox
}

/// All that edits bear on, with the sandbox's folder left out.
fn state(sandbox: &Sandbox) -> String {
    let questions = [
        "ajedrez alias",
        "ajedrez resumen",
        "ajedrez duplicadas",
        "familia uniones",
        "familia buscar",
        "familia parientes a.csv:1",
    ];
    let answers = questions.map(|question| sandbox.json(question).to_string());
    let folder = sandbox.path("").canonicalize().unwrap();
    answers.join("\n").replace(folder.to_str().unwrap(), "")
}

#[test]
fn each_command_is_one_edit() {
    let sandbox = after(&[
        "ajedrez alias Ana Anita 'A. Gil'",
        "familia unir a.csv:1 b.csv:1",
        "ajedrez alias --quitar Anita",
        "familia separar b.csv:1",
    ]);
    let edits = sandbox.json("cambios");
    assert_eq!(sandbox.column("cambios", "numero"), json!([1, 2, 3, 4]));
    assert_eq!(
        sandbox.column("cambios", "tipo"),
        json!(["alias", "unir", "quitar_alias", "separar"])
    );
    assert_eq!(
        sandbox.column("cambios", "descripcion"),
        json!([
            "«Anita» y «A. Gil» cuentan como «Ana»",
            "Luis Paz (a.csv:1) y Luis Pas (b.csv:1) son la misma persona",
            "«Anita» deja de ser un alias",
            "Luis Pas (b.csv:1) se separa de sus otros registros",
        ])
    );
    let made = edits[0]["fecha"].as_str().unwrap();
    let is_recent =
        format!("SELECT iif(abs(unixepoch() - unixepoch('{made}')) < 3600, 'yes', 'no')");
    assert_eq!(sandbox.sql(&is_recent), ["yes"]);
}

#[test]
fn imports_settings_and_what_changes_nothing_are_not_edits() {
    let sandbox = after(&[
        "ajedrez duplicadas --incluir",
        "ajedrez indice --compacto",
        "quitar d.csv",
    ]);
    assert_eq!(sandbox.json("cambios"), json!([]));
    assert_eq!(sandbox.ok("cambios"), "Ningún cambio.\n");
    sandbox.fails("deshacer", &["ningún cambio", "tool quitar"]);

    for _twice in 0..2 {
        sandbox.ok("ajedrez alias Ana Anita");
        sandbox.ok("familia unir a.csv:1 b.csv:1");
    }
    sandbox.fails("familia unir a.csv:1 b.csv:2", &["antepasado"]);
    assert_eq!(sandbox.column("cambios", "numero"), json!([1, 2]));
}

#[test]
fn undoing_the_last_edit_brings_back_the_state_before_it() {
    let sandbox = sandbox();
    let mut states = Vec::new();
    for command in [
        "ajedrez alias Ana Anita",
        "familia unir a.csv:1 b.csv:1",
        "ajedrez alias Anita Ana",
        "familia unir b.csv:1 c.csv:1",
        "ajedrez alias Gil Anita",
        "familia separar b.csv:1",
        "ajedrez alias --quitar Ana",
    ] {
        states.push(state(&sandbox));
        sandbox.ok(command);
        assert_ne!(states.last(), Some(&state(&sandbox)), "{command}");
    }
    while let Some(before) = states.pop() {
        assert_eq!(sandbox.json("deshacer")["numero"], states.len() + 1);
        assert_eq!(state(&sandbox), before);
    }
    assert_eq!(sandbox.json("cambios"), json!([]));
    assert_eq!(sandbox.sql("SELECT name FROM descriptions"), [""; 0]);
}

#[test]
fn undoing_an_earlier_edit_is_as_if_it_had_never_been_made() {
    const PLAYERS: [&str; 4] = ["Ana", "Anita", "'A. Gil'", "Gil"];
    for seed in 0..4 {
        let mut rng = SeededRng::new(seed);
        let mut commands = Vec::new();
        for later in 1..4 {
            let [player, tree] = [rng.below(later), rng.below(later)];
            commands.push(format!(
                "ajedrez alias {} {}",
                PLAYERS[player], PLAYERS[later]
            ));
            commands.push(format!("familia unir {}:1 {}:1", TREES[tree], TREES[later]));
        }
        let mut commands: Vec<&str> = commands.iter().map(String::as_str).collect();
        let sandbox = after(&commands);
        let undone = rng.below(commands.len() - 1);
        sandbox.ok(&format!("deshacer {}", undone + 1));
        commands.remove(undone);
        assert_eq!(state(&sandbox), state(&after(&commands)), "seed {seed}");
    }
}

#[test]
fn a_number_is_never_given_to_another_edit() {
    let sandbox = after(&[
        "ajedrez alias Ana Anita",
        "deshacer 1",
        "ajedrez alias Ana Gil",
    ]);
    sandbox.fails("deshacer 1", &["no existe el cambio 1", "tool cambios"]);
    assert_eq!(sandbox.column("cambios", "numero"), json!([2]));
    assert_has(&sandbox.run("deshacer x").err, &["número entero"]);
}

#[test]
fn an_edit_that_a_later_one_depends_on_stays_and_says_which() {
    for commands in [
        [
            "ajedrez alias Ana Anita Gil",
            "familia unir a.csv:1 b.csv:1",
            "ajedrez alias --quitar Gil",
        ],
        [
            "familia unir a.csv:1 b.csv:1",
            "ajedrez alias Ana Gil",
            "familia separar a.csv:1",
        ],
    ] {
        let sandbox = after(&commands);
        let before = state(&sandbox);
        sandbox.fails("deshacer 1", &["el cambio 1", "depende", "tool deshacer 3"]);
        assert_eq!(state(&sandbox), before);
        sandbox.ok("deshacer 3");
        sandbox.ok("deshacer 1");
        assert_eq!(sandbox.column("cambios", "numero"), json!([2]));
    }
}

#[test]
fn a_join_depends_on_the_separation_without_which_it_would_close_a_cycle() {
    let sandbox = after(&[
        "familia unir a.csv:1 b.csv:2",
        "familia separar a.csv:1",
        "familia unir a.csv:2 b.csv:1",
    ]);
    let before = state(&sandbox);
    sandbox.fails("deshacer 2", &["tool deshacer 3"]);
    assert_eq!(state(&sandbox), before);
}

#[test]
fn edits_follow_their_records_through_imports() {
    let sandbox = after(&[
        "familia unir a.csv:1 b.csv:1",
        "familia unir b.csv:1 c.csv:1",
        "familia separar b.csv:1",
        "quitar b.csv",
    ]);
    assert_eq!(sandbox.column("familia uniones", "vigente"), json!([true]));

    sandbox.write("b.csv", "id,nombre,padre\n8,Eva Pas,9\n9,Luis Pas,\n");
    sandbox.ok("import b.csv");
    assert_eq!(sandbox.json("estado")["personas"], 7);
    assert_has(&sandbox.ok("deshacer"), &["cambio 3", "Luis Pas (b.csv:9)"]);
    assert_eq!(sandbox.json("estado")["personas"], 6);

    sandbox.ok("quitar a.csv");
    let is_suspended = |edit: &Value| {
        edit["descripcion"]
            .as_str()
            .unwrap()
            .contains("en suspenso")
    };
    let edits = sandbox.json("cambios");
    assert!(is_suspended(&edits[0]) && !is_suspended(&edits[1]));
    sandbox.ok("deshacer 1");
    assert_eq!(sandbox.column("familia uniones", "vigente"), json!([true]));
}
