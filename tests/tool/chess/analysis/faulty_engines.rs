//! Engines that are missing or misbehave, and analyses that are cut short.

use std::process::Child;
use std::time::{Duration, Instant};

use serde_json::json;

use super::{ANALYSE, SCHOLARS_MATE, club, played};
use crate::support::engine::SEARCHES_BEFORE_FAILING;
use crate::support::{Sandbox, assert_has, finish};

const STORED: &str = "SELECT position || ifnull(centipawns, mate) || moves FROM evaluations";

pub(super) fn wait_until(is_so: impl Fn() -> bool) {
    let started = Instant::now();
    while !is_so() {
        assert!(started.elapsed() < Duration::from_secs(60));
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// One that has ended and has not been waited for does not count.
pub(super) fn assert_none_is_left(sandbox: &Sandbox) {
    let engines = sandbox.told_to_engines("pid");
    assert!(!engines.is_empty());
    for pid in engines {
        let script = format!("cat /proc/{pid}/stat || ps -o stat= -p {pid}");
        let is_over = |state: &str| state.is_empty() || state.contains('Z');
        wait_until(|| is_over(sandbox.shell(&script).out.trim()));
    }
}

/// Once its one engine is stuck in a search.
fn stuck_analysis(sandbox: &Sandbox) -> Child {
    sandbox.engine("stuck");
    let mut command = sandbox.command("ajedrez analizar --motor stuck --nucleos 1");
    let child = command.spawn().unwrap();
    wait_until(|| sandbox.told_to_engines("go").len() > SEARCHES_BEFORE_FAILING);
    child
}

#[test]
fn the_engine_is_the_options_then_the_variables_then_the_paths() {
    let sandbox = club(&[played("e4")]);
    sandbox.engine("plain");
    let run = |option: &str, variable: &str| {
        let mut command = sandbox.command(&format!("ajedrez analizar {option}"));
        command
            .env("PATH", sandbox.path("bin"))
            .env("TOOL_MOTOR", variable);
        finish(&mut command, b"")
    };
    let none = run("", "");
    assert_eq!(none.status, Some(1));
    assert_has(&none.err, &["stockfishchess.org", "--motor", "TOOL_MOTOR"]);
    sandbox.shell("mkdir bin; cp plain bin/stockfish");
    assert_has(&run("", "").out, &["con stockfish a"]);
    assert_has(&run("", "./plain").out, &["con plain a"]);
    assert_has(&run("--motor sound", "./plain").out, &["con Prueba 1 a"]);
}

#[test]
fn what_is_no_engine_is_a_clear_error() {
    let sandbox = club(&[played("e4")]);
    sandbox.script("brief", "echo adiós");
    for (engine, reason) in [
        ("no/hay", "no existe"),
        ("a.pgn", "no se puede ejecutar"),
        ("./", "es una carpeta"),
        ("brief", "se ha cerrado sin responder"),
    ] {
        sandbox.fails(
            &format!("ajedrez analizar --motor {engine}"),
            &[engine, reason],
        );
    }
    for wrong in ["--nodos 0", "--nodos 1.000", "--nucleos 0", "--olvidar"] {
        assert_eq!(sandbox.run(&format!("{ANALYSE} {wrong}")).status, Some(2));
    }
}

#[test]
fn one_that_never_answers_uci_is_ended_with_all_that_it_started() {
    let sandbox = club(&[played("e4")]);
    let chatter = "sleep 600 & echo pid $! >engine.log; while sleep 0.2; do echo hola; done";
    sandbox.script("deaf", chatter);
    sandbox.fails("ajedrez analizar --motor deaf", &["deaf", "«uci» en 10 s"]);
    assert_none_is_left(&sandbox);
}

#[test]
fn what_an_engine_found_before_it_died_is_kept() {
    let sandbox = club(&[played(SCHOLARS_MATE)]);
    sandbox.engine("dying");
    let said = [
        "dying",
        "se ha cerrado mientras analizaba rnbq",
        "3 posiciones",
    ];
    sandbox.fails("ajedrez analizar --motor dying --nucleos 1", &said);
    assert_none_is_left(&sandbox);
    assert_eq!(sandbox.json(ANALYSE)["nuevas"], 7 - SEARCHES_BEFORE_FAILING);
}

#[test]
fn ctrl_c_keeps_the_work_and_ends_the_engines() {
    let sandbox = club(&[played(SCHOLARS_MATE)]);
    let child = stuck_analysis(&sandbox);
    sandbox.shell(&format!("kill -INT {}", child.id()));
    let ended = child.wait_with_output().unwrap();
    assert_eq!(ended.status.code(), Some(130));
    assert_has(
        &String::from_utf8_lossy(&ended.stderr),
        &["interrumpido", "3 posiciones"],
    );
    assert_none_is_left(&sandbox);
    assert_eq!(sandbox.json(ANALYSE)["nuevas"], 7 - SEARCHES_BEFORE_FAILING);
}

#[test]
fn no_lock_is_held_while_an_engine_thinks_and_work_is_saved_meanwhile() {
    let sandbox = club(&[played(SCHOLARS_MATE)]);
    let mut child = stuck_analysis(&sandbox);
    wait_until(|| sandbox.sql(STORED).len() == SEARCHES_BEFORE_FAILING);
    sandbox.write("b.pgn", played("d4"));
    assert_eq!(sandbox.run("import b.pgn").status, Some(0));
    assert_eq!(child.try_wait().unwrap(), None);
    sandbox.shell(&format!("kill -INT {}", child.id()));
    child.wait().unwrap();
}

#[test]
fn work_waits_for_a_database_that_is_busy_meanwhile() {
    let sandbox = club(&[played(SCHOLARS_MATE)]);
    let other = sandbox.database();
    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    let mut child = sandbox.command(ANALYSE).spawn().unwrap();
    wait_until(|| sandbox.told_to_engines("go").len() == 7);
    std::thread::sleep(Duration::from_millis(300));
    other.execute_batch("ROLLBACK").unwrap();
    assert!(child.wait().unwrap().success());
    assert_eq!(sandbox.sql(STORED).len(), 7);
}

#[test]
fn bounds_chatter_and_illegal_moves_change_nothing() {
    let sandbox = club(&[played(SCHOLARS_MATE)]);
    sandbox.ok(ANALYSE);
    let sound = sandbox.sql(STORED);
    for manner in ["bounds", "rambling", "endless"] {
        sandbox.engine(manner);
        sandbox.ok("ajedrez analizar --olvidar");
        sandbox.ok(&format!("ajedrez analizar --motor {manner}"));
        assert_eq!(sandbox.sql(STORED), sound, "{manner}");
    }
}

#[test]
fn no_score_is_not_zero() {
    let sandbox = club(&[played(SCHOLARS_MATE)]);
    sandbox.engine("mute");
    let ran = sandbox.run("ajedrez analizar --motor mute");
    assert_has(&ran.err, &["evaluación exacta de 7 posiciones"]);
    assert!(!sandbox.ok("ajedrez partidas --anotadas").contains("eval"));
    assert_eq!(sandbox.json("ajedrez ejercicios --motor mute"), json!([]));
    assert_eq!(sandbox.json(ANALYSE)["nuevas"], 7);
}
