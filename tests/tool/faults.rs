//! Whatever goes wrong, the database holds the old data or the new, whole.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, ChildStdin};

use crate::support::{LINKS, PHRASE, Sandbox, WORDS, assert_has, game, gzip, random_pgn, zip};

const JOURNAL: &str = "tool.db-journal";

fn with_games_to_import() -> Sandbox {
    let sandbox = Sandbox::with(&[("old.pgn", &random_pgn(1, 20))]);
    sandbox.write("new.pgn", random_pgn(2, 1500));
    sandbox
}

fn database_bytes(sandbox: &Sandbox) -> Vec<u8> {
    fs::read(sandbox.path("tool.db")).unwrap()
}

fn database_size(sandbox: &Sandbox) -> usize {
    fs::metadata(sandbox.path("tool.db")).unwrap().len() as usize
}

/// Between them, these read the sources, the games, the boards and the totals.
fn answers(sandbox: &Sandbox) -> [String; 4] {
    let questions = [
        "estado",
        "ajedrez partidas",
        "ajedrez frecuentes 50",
        "ajedrez resumen",
    ];
    questions.map(|question| sandbox.ok(question))
}

/// Waits for a moment of its work and kills the process, unless it ends first.
fn kill_when(mut process: Child, is_time: impl Fn() -> bool) {
    while !is_time() && process.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    process.kill().unwrap();
    process.wait().unwrap();
}

/// More than SQLite's write cache holds is sent in games like this one.
pub fn bulky_game() -> String {
    let long_tag = format!("[Annotator \"{}\"]\n", "x".repeat(50_000));
    long_tag + &game("Ana", "Beto", "e4 e5", "1-0")
}

/// An import can't commit while its input is open, so the file grows only by uncommitted pages.
pub fn import_until_the_file_grows(sandbox: &Sandbox) -> (Child, ChildStdin) {
    /// Several times SQLite's write cache.
    const MOST_BYTES: usize = 256 << 20;
    let size = database_size(sandbox);
    let mut import = sandbox.command("import -").spawn().unwrap();
    let mut input = import.stdin.take().unwrap();
    let game = bulky_game();
    let mut sent = 0;
    while database_size(sandbox) <= size {
        assert!(sent < MOST_BYTES, "the import never wrote to the file");
        input.write_all(game.as_bytes()).unwrap();
        sent += game.len();
    }
    (import, input)
}

#[test]
fn ctrl_c_rolls_back_and_leaves_no_journal() {
    let sandbox = Sandbox::with(&[("old.pgn", &random_pgn(1, 20))]);
    let original = database_bytes(&sandbox);
    let (import, _input) = import_until_the_file_grows(&sandbox);
    sandbox.shell(&format!("kill -INT {}", import.id()));
    let ended = import.wait_with_output().unwrap();
    assert_eq!(ended.status.code(), Some(130));
    assert_has(&String::from_utf8_lossy(&ended.stderr), &["interrumpido"]);
    assert_eq!(sandbox.file_names(), ["old.pgn", "tool.db"]);
    assert!(database_bytes(&sandbox) == original);
}

#[test]
fn an_export_can_be_piped_into_an_import_of_the_same_database() {
    const GAMES: usize = 1000;
    let sandbox = Sandbox::with(&[("a.pgn", &bulky_game().repeat(GAMES))]);
    sandbox.ok("ajedrez duplicadas --incluir");
    let piped = sandbox.shell("tool ajedrez partidas --pgn | tool import -");
    assert_eq!(piped.status, Some(0), "{}", piped.err);
    assert_eq!(sandbox.json("estado")["partidas"], 2 * GAMES);
}

#[test]
fn a_first_import_that_fails_does_not_take_another_with_it() {
    let sandbox = Sandbox::new();
    sandbox.write("f.csv", LINKS);
    let mut bad = sandbox.command("import f.csv -").spawn().unwrap();
    while !sandbox.path(JOURNAL).exists() {
        std::thread::yield_now();
    }
    let mut good = sandbox.command("import f.csv").spawn().unwrap();
    expect_to_wait(&mut good);
    bad.stdin.take().unwrap().write_all(b"nada").unwrap();
    assert_eq!(bad.wait().unwrap().code(), Some(1));
    assert!(good.wait().unwrap().success());
    assert_eq!(sandbox.json("estado")["personas"], 4);
}

fn expect_to_wait(process: &mut Child) {
    let mut errors = BufReader::new(process.stderr.as_mut().unwrap());
    let mut notice = String::new();
    errors.read_line(&mut notice).unwrap();
    assert_has(&notice, &["otro proceso"]);
}

#[test]
fn a_kill_with_the_database_half_written_leaves_the_old() {
    let sandbox = Sandbox::with(&[("old.pgn", &random_pgn(1, 20))]);
    let old = answers(&sandbox);
    let original = database_bytes(&sandbox);
    let (mut import, input) = import_until_the_file_grows(&sandbox);
    import.kill().unwrap();
    assert_eq!(import.wait().unwrap().signal(), Some(libc::SIGKILL));
    drop(input);
    assert!(database_bytes(&sandbox) != original);
    assert!(sandbox.path(JOURNAL).exists());

    assert_eq!(answers(&sandbox), old);
    assert_eq!(database_size(&sandbox), original.len());
    assert_eq!(sandbox.file_names(), ["old.pgn", "tool.db"]);
    assert_eq!(sandbox.sql("PRAGMA integrity_check"), ["ok"]);
}

#[test]
fn a_kill_late_in_an_import_leaves_the_old_or_the_new() {
    const STEPS: usize = 4;
    let sandbox = with_games_to_import();
    let old = answers(&sandbox);
    let original = database_bytes(&sandbox);
    sandbox.ok("import new.pgn");
    let new = answers(&sandbox);
    let growth = database_size(&sandbox) - original.len();

    // From when the file starts to grow until it has its full size.
    for step in 0..=STEPS {
        let size = original.len() + (growth * step / STEPS).max(1);
        sandbox.write("tool.db", &original);
        let import = sandbox.command("import new.pgn").spawn().unwrap();
        kill_when(import, || database_size(&sandbox) >= size);
        assert!(database_size(&sandbox) >= size);

        // Deleting the journal is what commits.
        let is_committed = !sandbox.path(JOURNAL).exists();
        let expected = if is_committed { &new } else { &old };
        assert_eq!(&answers(&sandbox), expected, "step {step}");
        assert_eq!(sandbox.file_names(), ["new.pgn", "old.pgn", "tool.db"]);
        assert_eq!(sandbox.sql("PRAGMA integrity_check"), ["ok"]);
    }
}

#[test]
fn a_killed_first_import_is_as_if_there_were_no_database() {
    let sandbox = Sandbox::new();
    sandbox.write("f.csv", LINKS);
    let import = sandbox.command("import f.csv -").spawn().unwrap();
    kill_when(import, || sandbox.path(JOURNAL).exists());
    assert!(sandbox.path(JOURNAL).exists());
    sandbox.fails("estado", &["tool import"]);
    assert_eq!(
        sandbox.json("import f.csv")["fuentes"][0]["estado"],
        "importada"
    );
}

#[test]
fn a_full_disk_changes_nothing() {
    let sandbox = with_games_to_import();
    let before = sandbox.ok("estado");
    let full = sandbox.shell("ulimit -f 4000; tool import new.pgn");
    assert_eq!(full.status, Some(1));
    assert_has(&full.err, &["espacio"]);
    assert_eq!(sandbox.ok("estado"), before);

    sandbox.write("a.pgn", "antes");
    let export = sandbox.shell("ulimit -f 1; tool ajedrez partidas --salida a.pgn");
    assert_eq!(export.status, Some(1));
    assert_eq!(sandbox.read("a.pgn"), "antes");
    assert_eq!(sandbox.file_names().len(), 4);
}

#[test]
fn a_download_cut_short_fails_the_whole_call() {
    let sandbox = Sandbox::with(&[("w.csv", WORDS)]);
    let before = sandbox.ok("estado");
    let pgn = random_pgn(1, 1500);
    sandbox.write("d/a.csv", LINKS);
    for packed in [
        gzip(&pgn),
        zstd::encode_all(pgn.as_bytes(), 1).unwrap(),
        zip(&[("a.pgn", &pgn)]),
    ] {
        for kept in [20, packed.len() / 2, packed.len() - 3] {
            sandbox.write("d/z", &packed[..kept]);
            sandbox.fails("import d", &["d/z", "cortado"]);
        }
    }
    assert_eq!(sandbox.ok("estado"), before);
}

#[test]
fn a_busy_database_makes_others_say_so_and_wait() {
    let sandbox = Sandbox::with(&[("w.csv", WORDS)]);
    sandbox.write("f.csv", LINKS);
    sandbox.write("g.csv", PHRASE);
    let holder = sandbox.database();
    holder.execute_batch("BEGIN EXCLUSIVE").unwrap();
    let mut waiting = ["import f.csv", "import g.csv", "estado"]
        .map(|line| sandbox.command(line).spawn().unwrap());
    waiting.iter_mut().for_each(expect_to_wait);
    drop(holder);
    for process in waiting {
        assert!(process.wait_with_output().unwrap().status.success());
    }
    let status = sandbox.json("estado");
    assert_eq!([&status["personas"], &status["frases"]], [4, 1]);
}

#[test]
fn a_read_only_database_still_answers() {
    let sandbox = Sandbox::with(&[("w.csv", WORDS), ("f.csv", PHRASE)]);
    let run = sandbox.read_only();
    let played = run("grilla", "8\nogro\n0\n");
    assert_eq!(played.status, Some(0));
    assert_eq!(played.err.matches("no se puede guardar").count(), 1);
    assert_has(&played.out, &["8 oGro"]);
    assert_has(&run("quitar w.csv", "").err, &["solo lectura"]);
}

#[test]
fn a_foreign_or_newer_database_is_refused_untouched() {
    let newer = Sandbox::with(&[("f.csv", LINKS)]);
    newer
        .database()
        .execute_batch("PRAGMA user_version = 99")
        .unwrap();
    let foreign = Sandbox::new();
    foreign
        .database()
        .execute_batch("PRAGMA journal_mode = WAL; CREATE TABLE words (x)")
        .unwrap();
    let text = Sandbox::new();
    text.write("tool.db", WORDS);
    for (sandbox, reason) in [
        (newer, "actualice"),
        (foreign, "otro programa"),
        (text, "no es una base de datos"),
    ] {
        let content = sandbox.read("tool.db");
        let names = sandbox.file_names();
        sandbox.fails("import --ejemplos", &["tool.db", reason]);
        sandbox.fails("estado", &[reason]);
        assert_eq!(sandbox.read("tool.db"), content);
        assert_eq!(sandbox.file_names(), names);
    }
}

#[test]
fn output_never_overwrites_the_database() {
    let sandbox = Sandbox::new();
    sandbox.ok("import --ejemplos --db base.svg");
    std::os::unix::fs::symlink("base.svg", sandbox.path("enlace.svg")).unwrap();
    for name in ["./base.svg", "enlace.svg"] {
        sandbox.fails(
            &format!("parentesco Isla Uma --db base.svg --salida {name}"),
            &["no se sobrescribe"],
        );
    }
    assert_eq!(
        sandbox.json("parentesco Isla Uma --db base.svg")["grado"],
        1
    );
}
