//! What `--salida` spares.

use super::mode;
use crate::faults::bulky_game;
use crate::support::{Sandbox, game, gzip};

#[test]
fn a_read_only_file_is_not_replaced() {
    let sandbox = Sandbox::with(&[("a.pgn", &game("Ana", "Beto", "e4", "1-0"))]);
    sandbox.write("b.pgn", "antes");
    sandbox.shell("chmod 444 b.pgn; ln -s b.pgn enlace.pgn");
    for name in ["b.pgn", "enlace.pgn"] {
        let line = format!("ajedrez partidas --salida {name}");
        sandbox.fails(&line, &[name, "solo lectura"]);
    }
    assert_eq!(sandbox.read("b.pgn"), "antes");

    sandbox.shell("chmod 640 b.pgn");
    sandbox.ok("ajedrez partidas --salida b.pgn");
    assert!(sandbox.read("b.pgn").contains("Beto"));
    assert_eq!(mode(&sandbox, "b.pgn"), 0o640);
}

#[test]
fn a_stored_source_is_not_replaced_wherever_it_has_moved() {
    let pgn = game("Ana", "Beto", "e4", "1-0");
    let sandbox = Sandbox::with(&[("a.pgn", &pgn)]);
    sandbox.write("copia.pgn", &pgn);
    sandbox.write("comprimida.pgn", gzip(&pgn));
    for name in ["a.pgn", "copia.pgn", "comprimida.pgn"] {
        let line = format!("ajedrez partidas --salida {name}");
        sandbox.fails(&line, &[name, "fichero importado", "a.pgn"]);
    }
    sandbox.shell("mv a.pgn movida.svg");
    sandbox.fails(
        "ajedrez mayor-tablero --salida movida.svg",
        &["fichero importado"],
    );
    assert_eq!(sandbox.read("movida.svg"), pgn);
}

#[test]
fn ctrl_c_leaves_no_temporary_file() {
    let games = (0..400).map(|number| bulky_game().replace("Ana", &format!("J{number}")));
    let sandbox = Sandbox::with(&[("a.pgn", &games.collect::<String>())]);
    let mut writing = sandbox.command("ajedrez partidas --salida b.pgn");
    let mut writing = writing.spawn().unwrap();
    while sandbox.file_names().len() == 2 {
        assert_eq!(writing.try_wait().unwrap(), None);
    }
    // SAFETY: the signal goes to our own child, which has not been waited for.
    unsafe { libc::kill(writing.id().cast_signed(), libc::SIGINT) };
    let has_finished = writing.wait().unwrap().success();
    let mut names = sandbox.file_names();
    names.retain(|name| !(has_finished && name == "b.pgn"));
    assert_eq!(names, ["a.pgn", "tool.db"]);
}
