//! Whatever goes wrong, the database holds the old data or the new, whole.

use std::fs::{self, Permissions};
use std::io::{BufRead, BufReader};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::time::Instant;

use crate::support::{
    LINKS, PHRASE, Sandbox, TOOL, WORDS, assert_has, finish, gzip, random_games, zip,
};

fn with_games_to_import() -> Sandbox {
    let sandbox = Sandbox::with(&[("old.pgn", &random_games(1, 20).0)]);
    sandbox.write("new.pgn", random_games(2, 1500).0);
    sandbox
}

#[test]
fn a_kill_or_ctrl_c_at_any_moment_leaves_the_old_or_the_new() {
    const KILLS: u32 = 12;
    let sandbox = with_games_to_import();
    let (original, old) = (
        fs::read(sandbox.path("tool.db")).unwrap(),
        sandbox.ok("estado"),
    );
    let started = Instant::now();
    sandbox.ok("import new.pgn");
    let (duration, new) = (started.elapsed(), sandbox.ok("estado"));
    for moment in 0..KILLS {
        sandbox.write("tool.db", &original);
        let mut import = sandbox.command("import new.pgn").spawn().unwrap();
        std::thread::sleep(duration * (moment + 1) / KILLS);
        sandbox.shell(&format!(
            "kill -{} {}",
            ["KILL", "INT"][moment as usize % 2],
            import.id()
        ));
        import.wait().unwrap();
        assert!([&old, &new].contains(&&sandbox.ok("estado")));
        assert_eq!(sandbox.sql("PRAGMA integrity_check"), ["ok"]);
        assert!(
            sandbox
                .file_names()
                .iter()
                .all(|name| name.ends_with(".pgn") || name.starts_with("tool.db"))
        );
        // A journal that was never filled is harmless, but must not meet the next round's copy.
        let _ = fs::remove_file(sandbox.path("tool.db-journal"));
    }
}

#[test]
fn a_killed_first_import_is_as_if_there_were_no_database() {
    let sandbox = Sandbox::new();
    sandbox.write("f.csv", LINKS);
    let mut import = sandbox.command("import f.csv -").spawn().unwrap();
    while !sandbox.path("tool.db-journal").exists() {
        std::thread::yield_now();
    }
    import.kill().unwrap();
    import.wait().unwrap();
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
    assert_eq!(
        sandbox
            .shell("ulimit -f 1; tool ajedrez partidas --salida a.pgn")
            .status,
        Some(1)
    );
    assert_eq!(
        (sandbox.read("a.pgn").as_str(), sandbox.file_names().len()),
        ("antes", 4)
    );
}

#[test]
fn a_download_cut_short_fails_the_whole_call() {
    let sandbox = Sandbox::with(&[("w.csv", WORDS)]);
    let (before, pgn) = (sandbox.ok("estado"), random_games(1, 1500).0);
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
    for process in &mut waiting {
        let notice = BufReader::new(process.stderr.as_mut().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap();
        assert_has(&notice, &["otro proceso"]);
    }
    drop(holder);
    assert!(
        waiting
            .into_iter()
            .all(|process| process.wait_with_output().unwrap().status.success())
    );
    let status = sandbox.json("estado");
    assert_eq!([&status["personas"], &status["frases"]], [4, 1]);
}

#[test]
fn a_read_only_database_still_answers() {
    const NOBODY: u32 = 65534;
    let sandbox = Sandbox::with(&[("w.csv", WORDS), ("f.csv", PHRASE)]);
    // Permissions don't bind root, who must run a copy of the program as someone else.
    let is_root = fs::metadata(sandbox.path("w.csv")).unwrap().uid() == 0;
    sandbox.shell(&format!("cp '{TOOL}' copy"));
    fs::set_permissions(sandbox.path(""), Permissions::from_mode(0o755)).unwrap();
    fs::set_permissions(sandbox.path("tool.db"), Permissions::from_mode(0o444)).unwrap();
    let run = |arguments: &[&str], input: &str| {
        let mut command = sandbox.program(sandbox.path("copy"));
        finish(
            if is_root {
                command.uid(NOBODY)
            } else {
                &mut command
            }
            .args(arguments),
            input.as_bytes(),
        )
    };
    let played = run(&["grilla"], "8\nogro\n0\n");
    assert_eq!(
        (
            played.status,
            played.err.matches("no se puede guardar").count()
        ),
        (Some(0), 1)
    );
    assert_has(&played.out, &["8 oGro"]);
    assert_has(&run(&["quitar", "w.csv"], "").err, &["solo lectura"]);
}

#[test]
fn a_foreign_or_newer_database_is_refused_untouched() {
    let newer = Sandbox::with(&[("f.csv", LINKS)]);
    newer
        .database()
        .execute_batch("PRAGMA user_version = 99")
        .unwrap();
    let (foreign, text) = (Sandbox::new(), Sandbox::new());
    foreign
        .database()
        .execute_batch("PRAGMA journal_mode = WAL; CREATE TABLE words (x)")
        .unwrap();
    text.write("tool.db", WORDS);
    for (sandbox, reason) in [
        (newer, "actualice"),
        (foreign, "otro programa"),
        (text, "no es una base de datos"),
    ] {
        let before = (sandbox.read("tool.db"), sandbox.file_names());
        sandbox.fails("import --ejemplos", &["tool.db", reason]);
        sandbox.fails("estado", &[reason]);
        assert_eq!((sandbox.read("tool.db"), sandbox.file_names()), before);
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
