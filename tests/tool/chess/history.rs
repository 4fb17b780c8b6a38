//! Any history of files, aliases, exclusions and indexes answers as one fresh import with a full index.

use serde_json::Value;

use super::duplicates::tagged;
use crate::support::{RandomGame, Sandbox, SeededRng, game};

const NAMES: [&str; 5] = ["Gil, Ana", "Gil,A", "Beto", "Ciro", "?"];
/// Some agree with several others that do not agree with each other.
const TAGS: [&str; 6] = [
    "",
    "Event=Copa",
    "Round=1",
    "Round=1.1; Date=2020.??.??",
    "Round=1.2; Date=2020.09.18",
    "Event=Copa; Date=2020.09.18",
];
const QUESTIONS: [&str; 9] = [
    "partidas --evento copa",
    "resumen",
    "ordenar",
    "repeticiones",
    "explorar",
    "partidas",
    "duplicadas --lista",
    "media-victorias",
    "partidas --jugador Beto --material KQR*B*N*P*-KQR*B*N*P* --orden movimientos",
];
/// What is derived, and says nothing of ids.
const TABLES: [&str; 4] = [
    "SELECT score || ' ' || boards || first_board || last_board FROM scores",
    "SELECT name || ' ' || value FROM chess_totals WHERE value <> 0",
    "SELECT white || black || line || ' ' || fingerprint FROM games ORDER BY id",
    "SELECT board || times || white || line FROM board_details JOIN games ON id = first_game_id ORDER BY 1",
];

/// A few lines of play under many names, so that games often repeat, or would with an alias.
struct Pool {
    random: SeededRng,
    lines: Vec<String>,
}

impl Pool {
    fn new(seed: u64) -> Pool {
        let mut random = SeededRng::new(seed);
        let lines = [0, 1, 2, 3, 5, 9, 30, 45, 60]
            .map(|plies| RandomGame::new(&mut random, plies).san.join(" "));
        Pool {
            random,
            lines: lines.to_vec(),
        }
    }

    fn game(&mut self) -> String {
        let random = &mut self.random;
        let moves = &self.lines[random.below(self.lines.len())];
        let game = game(
            random.pick(&NAMES),
            random.pick(&NAMES[1..3]),
            moves,
            random.pick(&["1-0", "1-0", "0-1", "*"]),
        );
        tagged(random.pick(&TAGS), &game)
    }

    /// More games than a board's own row holds, and enough for small changes not to rebuild.
    fn bulk(&mut self) -> Vec<String> {
        let short = |round| {
            let plies = 3 + self.random.below(3);
            let moves = RandomGame::new(&mut self.random, plies).san.join(" ");
            format!(
                "[Round \"{round}\"]\n{}",
                game("Dora", "Eva", &moves, "1-0")
            )
        };
        (0..90).map(short).collect()
    }

    /// As a file changes: by a game at either end or in the middle, by a note or a date, or altogether.
    fn change(&mut self, games: &mut Vec<String>) {
        let place = self.random.below(games.len() + 1);
        let some = place % games.len();
        match self.random.below(7) {
            0 => games.push(self.game()),
            1 => games.insert(0, self.game()),
            2 => games.insert(place, self.game()),
            3 if games.len() > 1 => drop(games.remove(some)),
            4 => games[some] = games[some].replacen("\n\n", "\n\n{Nota} ", 1),
            5 => games[some] = tagged("Date=2021.01.01", &games[some].replace("[Date", "[Old")),
            _ => *games = (0..1 + self.random.below(6)).map(|_| self.game()).collect(),
        }
    }
}

fn answers(sandbox: &Sandbox, database: &str) -> Vec<Value> {
    let answer = |question| {
        let mut answer = sandbox.json(&format!("ajedrez {question} --db {database}"));
        answer.get_mut("tableros_distintos").map(Value::take);
        answer
    };
    QUESTIONS.map(answer).to_vec()
}

/// Returns the files that remain, in order.
fn live_a_history(sandbox: &Sandbox, pool: &mut Pool) -> Vec<String> {
    let mut files = vec![
        ("a".to_owned(), vec![pool.game()]),
        ("bulk".to_owned(), pool.bulk()),
    ];
    for (name, games) in &files {
        sandbox.write(name, games.concat());
    }
    sandbox.ok("import a bulk");
    if pool.random.one_in(3) {
        // Format 2 leaves no room between two files' games.
        let close_up = "PRAGMA foreign_keys = OFF; UPDATE games SET id = id - 999999 WHERE id > 1";
        sandbox.database().execute_batch(close_up).unwrap();
        sandbox.ok("ajedrez reindexar");
    }
    for step in 0..16 {
        let chosen = pool.random.below(files.len());
        let command = match pool.random.below(12) {
            0 if files.len() > 2 => format!("quitar {}", files.remove(chosen).0),
            1 => format!(
                "ajedrez duplicadas {}",
                pool.random.pick(&["--excluir", "--incluir"])
            ),
            2 => format!(
                "ajedrez alias {}",
                pool.random
                    .pick(&["'Gil, Ana' Gil,A", "Gil,A 'Gil, Ana'", "Beto Gil,A"])
            ),
            3 => match sandbox.sql("SELECT alias FROM aliases").pop() {
                Some(_) if pool.random.one_in(2) => "deshacer".to_owned(),
                Some(alias) => format!("ajedrez alias --quitar '{alias}'"),
                None => format!(
                    "ajedrez indice {}",
                    pool.random.pick(&["--compacto", "--completo"])
                ),
            },
            kind => {
                // A new file starts as a copy, which takes its original's place if that one goes.
                let mut changed = chosen;
                if kind < 7 {
                    changed = files.len();
                    files.push((
                        format!("f{step}"),
                        files[chosen].1.iter().take(6).cloned().collect(),
                    ));
                }
                let (name, games) = &mut files[changed];
                if kind != 4 {
                    pool.change(games);
                }
                sandbox.write(name, games.concat());
                format!("import {name}")
            }
        };
        sandbox.ok(&command);
    }
    files.into_iter().map(|(name, _)| name).collect()
}

#[test]
fn any_history_of_games_equals_a_fresh_import() {
    let seeds = std::env::var("HISTORIES").map_or(12, |count| count.parse().unwrap());
    for seed in 0..seeds {
        let sandbox = Sandbox::new();
        let files = live_a_history(&sandbox, &mut Pool::new(seed));
        let tables = || TABLES.map(|sql| sandbox.sql(sql));
        let (lived_answers, lived_tables) = (answers(&sandbox, "tool.db"), tables());
        let aliases = sandbox.sql("SELECT quote(player) || ' ' || quote(alias) FROM aliases");
        let is_compact = sandbox.json("ajedrez indice")["indice"] == "compacto";
        let excludes = sandbox.json("ajedrez duplicadas")["excluidas"] == true;

        // The settings go in before any game does.
        std::fs::remove_file(sandbox.path("tool.db")).unwrap();
        sandbox.write("words", "agua|Sale del grifo\n");
        sandbox.ok("import words --tipo palabras");
        for pair in aliases {
            sandbox.ok(&format!("ajedrez alias {pair}"));
        }
        if !excludes {
            sandbox.ok("ajedrez duplicadas --incluir");
        }
        sandbox.ok(&format!("import {}", files.join(" ")));
        for (lived, fresh) in lived_answers.iter().zip(answers(&sandbox, "tool.db")) {
            assert_eq!(*lived, fresh, "seed {seed}");
        }
        if is_compact {
            sandbox.ok("ajedrez indice --compacto");
        }
        assert_eq!(lived_tables, tables(), "seed {seed}");
    }
}

/// A board of no game, with a note in a column that the program does not know. A rebuild drops the
/// row, joining new boards in place keeps the note, and a refill puts the row back without it.
const PLANT_PROBE: &str = "
    ALTER TABLE boards ADD COLUMN note TEXT;
    INSERT INTO boards (packed, times, visits, note) VALUES (zeroblob(33), 0, x'', 'in place')";
const TAKE_PROBE: &str = "DELETE FROM boards WHERE times = 0 RETURNING ifnull(note, 'refilled')";

/// Whichever comes first in order, the small file's boards are set aside and put back.
#[test]
fn a_large_file_beside_a_small_one_equals_a_fresh_import() {
    let mut pool = Pool::new(2);
    let small: String = (0..8).map(|_| pool.game()).collect();
    // A file that keeps its first game keeps its ids. Moving the small one's would rebuild the index.
    let first = game("Dora", "Eva", "d4", "0-1");
    let rest: String = (0..12).flat_map(|_| pool.bulk()).collect();
    for order in ["small large", "large small"] {
        let sandbox = Sandbox::new();
        let contents = || {
            let tables = TABLES.map(|sql| sandbox.sql(sql));
            (answers(&sandbox, "tool.db"), tables)
        };
        sandbox.write("small", &small);
        sandbox.write("large", &first);
        sandbox.ok(&format!("import {order}"));
        sandbox.write("large", format!("{first}{rest}"));
        sandbox.database().execute_batch(PLANT_PROBE).unwrap();
        sandbox.ok("import large");
        assert_eq!(sandbox.sql(TAKE_PROBE), ["refilled"], "{order}");
        let grown = contents();

        std::fs::remove_file(sandbox.path("tool.db")).unwrap();
        sandbox.ok(&format!("import {order}"));
        assert_eq!(grown, contents(), "{order}");
    }
}

/// A rebuild would put right a count that was spoiled on purpose.
#[test]
fn a_change_leaves_other_games_and_boards_alone() {
    let mut pool = Pool::new(1);
    let own = |count| game("Gil,A", "Beto", "h4 h5", "1-0").repeat(count);
    let sandbox = Sandbox::with(&[("own", &own(2)), ("bulk", &pool.bulk().concat())]);
    sandbox
        .database()
        .execute_batch("UPDATE players SET wins = 999 WHERE name = 'Dora'")
        .unwrap();
    let ids = || sandbox.sql("SELECT id || '' FROM games WHERE white = 'Dora'");
    let before = ids();
    sandbox.write("own", own(9));
    for change in [
        "import own",
        "ajedrez alias 'Gil, Ana' Gil,A",
        "ajedrez duplicadas --incluir",
        "ajedrez duplicadas --excluir",
        "quitar own",
    ] {
        sandbox.ok(change);
        assert_eq!(
            sandbox.json("ajedrez ganadas Dora")["victorias"],
            999,
            "{change}"
        );
        assert_eq!(ids(), before, "{change}");
    }
}
