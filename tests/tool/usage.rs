//! What holds for every command.

use crate::support::{LINKS, Sandbox, assert_has, finish, game};

/// Each command as typed, with its help.
pub fn all_commands() -> Vec<(String, String)> {
    let sandbox = Sandbox::new();
    let mut found = Vec::new();
    let mut pending = vec![String::new()];
    while let Some(command) = pending.pop() {
        let help = sandbox.ok(&format!("{command} --help"));
        for name in subcommands(&help) {
            pending.push(format!("{command} {name}").trim().to_owned());
        }
        found.push((command, help));
    }
    found
}

/// The names that a help lists, under any heading.
fn subcommands(help: &str) -> impl Iterator<Item = &str> {
    let is_list = |part: &&str| part.starts_with("Órdenes") || part.starts_with("Otras órdenes");
    let lists = help.split("\n\n").filter(is_list);
    let lines = lists.flat_map(|list| list.lines().skip(1));
    let names = lines.filter_map(|line| line.split_whitespace().next());
    names.filter(|&name| name != "help")
}

#[test]
fn long_lists_of_commands_are_grouped() {
    let sandbox = Sandbox::new();
    for (command, group) in [
        ("", "Órdenes para empezar:\n  web "),
        ("ajedrez", "Órdenes sobre jugadores:\n  jugador "),
        ("familia", "Órdenes para criadores:\n  resumen "),
    ] {
        assert_has(&sandbox.ok(&format!("{command} --help")), &[group]);
    }
}

#[track_caller]
fn assert_spanish(text: &str) {
    let english = [
        "usage", "options", "command", "print", "default", "possible", "the", "for", "invalid",
        "found", "required",
    ];
    let lower = text.to_lowercase();
    let mut words = lower.split(|c: char| !c.is_alphabetic());
    assert_eq!(words.find(|word| english.contains(word)), None, "{text}");
}

#[test]
fn every_help_is_in_spanish_and_has_examples() {
    let commands = all_commands();
    assert!(commands.len() > 35);
    for (command, help) in commands {
        assert_spanish(&help);
        assert_has(
            &help,
            &["Uso: tool", &format!("Ejemplos:\n  tool {command}")],
        );
    }
}

#[test]
fn wrong_usage_is_explained_in_spanish_with_status_2() {
    for (line, part) in [
        ("", "Órdenes para empezar:"),
        ("ajedres", "¿Quiso decir «ajedrez»?"),
        ("grilla --solucio", "«--solucion»"),
        ("grilla -n siete", "«siete»"),
        ("grilla -n", "falta el valor"),
        ("grilla -n 1 -n 2", "una vez"),
        ("grilla --frase Hola --columnas 5,2", "crecientes"),
        ("grilla --salida a.doc", ".pdf, .svg, .html, .ipuz o .txt"),
        ("estado --formato xml", "texto, json, csv o excel"),
        ("parentesco Ana", "falta"),
        ("ajedrez repeticiones xx", "no es un tablero"),
        ("ajedrez explorar --jugadas 'e4 e4'", "«1... e4» es ilegal"),
        ("ajedrez duplicadas --excluir --incluir", "junto con"),
    ] {
        let ran = Sandbox::new().run(line);
        assert_eq!((ran.status, ran.out.as_str()), (Some(2), ""), "{line}");
        assert_spanish(&ran.err);
        assert_has(&ran.err, &[part]);
    }
}

#[test]
fn only_import_creates_the_database_and_the_option_beats_the_variable() {
    let sandbox = Sandbox::new();
    sandbox.fails("estado --db otra.db", &["«tool import RUTA --db otra.db»"]);
    assert_has(
        &sandbox.ok("demo"),
        &[
            "ALGOGRILLA NÚMERO 7",
            "Mejor jugador",
            "ninguna relación conocida",
            "Carlos II",
        ],
    );
    assert_eq!(sandbox.file_names(), [""; 0]);
    sandbox.write("f.csv", LINKS);
    for line in ["import f.csv", "--db b.db import f.csv"] {
        finish(sandbox.command(line).env("TOOL_DB", "a.db"), b"");
    }
    assert_eq!(sandbox.file_names(), ["a.db", "b.db", "f.csv"]);
}

#[test]
fn names_may_start_with_a_dash() {
    let sandbox = Sandbox::with(&[("a.pgn", &game("-hugo-", "--x", "e4", "1-0"))]);
    assert_eq!(sandbox.json("ajedrez ganadas -hugo-")["victorias"], 1);
    assert_eq!(
        sandbox.json("ajedrez ha-jugado --x inicial")["ha_jugado"],
        true
    );
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let sandbox = Sandbox::with_examples();
    for format in ["texto", "json", "csv", "excel"] {
        let mut listing = sandbox
            .command(&format!("ajedrez ordenar --formato {format}"))
            .spawn()
            .unwrap();
        drop(listing.stdout.take());
        let ended = listing.wait_with_output().unwrap();
        assert_eq!((ended.status.code(), ended.stderr.len()), (Some(0), 0));
    }
}

#[test]
fn completions_and_the_version() {
    let sandbox = Sandbox::new();
    for shell in ["bash", "zsh", "fish"] {
        assert_has(
            &sandbox.ok(&format!("completar {shell}")),
            &["mejor-jugador", "solo-grado"],
        );
    }
    assert_eq!(
        sandbox.ok("--version"),
        format!("tool {}\n", env!("CARGO_PKG_VERSION"))
    );
}
