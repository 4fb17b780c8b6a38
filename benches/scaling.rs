//! Whether ten times the input takes about ten times the time, for each kind of file, and whether
//! changing a small tree costs little beside a large one.
//!
//!     cargo bench --bench scaling

mod support;

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::{Result, ensure};
use rand::Rng;
use rand_pcg::Pcg32;
use shakmaty::san::SanPlus;
use shakmaty::{Chess, Position};
use support::{Bench, median};

const ROUNDS: usize = 3;

/// A distinct word for each number.
fn word(number: usize) -> String {
    const SYLLABLES: [&str; 10] = ["ma", "te", "ri", "so", "lu", "ca", "de", "ni", "po", "bu"];
    format!("{number:03}")
        .bytes()
        .rev()
        .map(|digit| SYLLABLES[usize::from(digit - b'0')])
        .collect()
}

/// Each ply of a random game, as `describe` writes it.
fn plies(number: usize, describe: fn(SanPlus, &Chess) -> String) -> String {
    const LONGEST: usize = 60;
    let mut position = Chess::default();
    let mut random = Pcg32::new(number as u64, 0);
    let mut text = String::new();
    for _ in 0..LONGEST {
        let legal = position.legal_moves();
        if legal.is_empty() {
            break;
        }
        let chosen = legal[random.next_u32() as usize % legal.len()];
        let san = SanPlus::from_move_and_play_unchecked(&mut position, chosen);
        text += &describe(san, &position);
    }
    text
}

fn board_line(position: &Chess) -> String {
    let mut line = String::new();
    for symbol in position.board().to_string().chars() {
        match symbol.to_digit(10) {
            Some(empty) => line += &".".repeat(empty as usize),
            None if symbol == '/' => {}
            None => line.push(symbol),
        }
    }
    line + "\n"
}

fn course_game(n: usize) -> String {
    let white = n % 99;
    let black = n % 97;
    let boards = plies(n, |_, position| board_line(position));
    format!("https://example.org/{n}\na{white}\nb{black}\n1500\n?\n{boards}\n")
}

fn pgn_game(n: usize) -> String {
    let white = n % 999;
    let moves = plies(n, |san, _| format!("{san} "));
    format!("[White \"a{white}\"]\n\n{moves}1-0\n\n")
}

fn gedcom_person(n: usize) -> String {
    let name = word(n);
    let parents = n / 2;
    format!(
        "0 @I{n}@ INDI\n1 NAME {name} /Gil/\n1 FAMC @F{parents}@\n\
         0 @F{n}@ FAM\n1 HUSB @I{n}@\n"
    )
}

/// A kind of file, and how to write one.
struct Kind {
    name: &'static str,
    /// The records in the smaller file.
    count: usize,
    before: &'static str,
    record: fn(usize) -> String,
    after: &'static str,
}

const KINDS: [Kind; 8] = [
    Kind {
        name: "palabras",
        count: 20_000,
        before: "",
        record: |n| format!("{}|La palabra número {n}\n", word(n)),
        after: "",
    },
    Kind {
        name: "frases",
        count: 20_000,
        before: "",
        record: |n| format!("\"Más vale {} que nunca\"|2,5|Autor {n}\n", word(n)),
        after: "",
    },
    Kind {
        name: "partidas",
        count: 2_000,
        before: "",
        record: course_game,
        after: "",
    },
    Kind {
        name: "pgn",
        count: 10_000,
        before: "",
        record: pgn_game,
        after: "",
    },
    Kind {
        name: "padre,hijo",
        count: 50_000,
        before: "padre,hijo\n",
        record: |n| format!("P{},P{n}\n", n / 2),
        after: "",
    },
    Kind {
        name: "id,padre,madre",
        count: 50_000,
        before: "id,padre,madre\n",
        record: |n| format!("{n},{},{}\n", n / 2, n / 2 + 9_000_000),
        after: "",
    },
    Kind {
        name: "JSON",
        count: 50_000,
        before: "{",
        record: |n| format!("\"P{n}\": [\"P{}\", \"P{}\"],\n", 2 * n, 2 * n + 1),
        after: "\"P0\": []}",
    },
    Kind {
        name: "gedcom",
        count: 50_000,
        before: "0 HEAD\n0 @F0@ FAM\n",
        record: gedcom_person,
        after: "0 TRLR\n",
    },
];

impl Kind {
    fn write(&self, path: &Path, count: usize) -> Result<()> {
        let mut file = BufWriter::new(File::create(path)?);
        file.write_all(self.before.as_bytes())?;
        for record in (1..=count).map(self.record) {
            file.write_all(record.as_bytes())?;
        }
        file.write_all(self.after.as_bytes())?;
        Ok(file.flush()?)
    }
}

/// Prints one row of the table.
fn measure(bench: &Bench, kind: &Kind) -> Result<()> {
    let Kind { name, count, .. } = *kind;
    let small_file = bench.path("small");
    let large_file = bench.path("large");
    kind.write(&small_file, count)?;
    kind.write(&large_file, 10 * count)?;

    let mut rounds = Vec::new();
    for _ in 0..ROUNDS {
        let small = bench.import(&small_file)?;
        let large = bench.import(&large_file)?;
        rounds.push((small, large));
    }
    let ratios = rounds
        .iter()
        .map(|(small, large)| large.seconds / small.seconds);
    let ratio = median(ratios);
    let (small, large) = &rounds[0];
    ensure!(
        large.out.contains("\"rechazadas\":0"),
        "{name}: {}",
        large.out
    );
    println!(
        "| {name} | {count} | {ratio:.1}× | {:.0}, {:.0} |",
        small.peak_mib, large.peak_mib
    );
    Ok(())
}

/// Prints the rows for a small tree that was imported before a million people.
fn measure_tree_changes(bench: &Bench, kind: &Kind) -> Result<()> {
    const MILLION: usize = 1_000_000;
    let small_tree = "padre,hijo\nAna,Beto\nBeto,Carla\n";
    kind.write(&bench.path("large"), MILLION)?;

    let mut rounds = Vec::new();
    for _ in 0..ROUNDS {
        bench.remove("tool.db")?;
        std::fs::write(bench.path("small"), small_tree)?;
        let import = bench.tool(&["import", "small", "large"])?.seconds;
        std::fs::write(bench.path("small"), format!("{small_tree}Carla,Dora\n"))?;
        let replacing = bench.tool(&["import", "small"])?.seconds;
        let removing = bench.tool(&["quitar", "small"])?.seconds;
        rounds.push([import, replacing / import, removing / import]);
    }
    let [import, replacing, removing] =
        [0, 1, 2].map(|it| median(rounds.iter().map(|round| round[it])));
    println!(
        "| {} | {import:.2} s | {replacing:.2} | {removing:.3} |",
        kind.name
    );
    Ok(())
}

/// Prints the row for `errores`, on one game in which every move is a mistake.
fn measure_mistakes(bench: &Bench) -> Result<()> {
    const PLIES: usize = 2_000;
    let four_plies = "Nf3 {[%eval -5]} Nf6 {[%eval 5]} Ng1 {[%eval -5]} Ng8 {[%eval 5]}\n";
    let run = |plies: usize| {
        let game = format!("[White \"a\"]\n\n{}*\n", four_plies.repeat(plies / 4));
        std::fs::write(bench.path("long"), game)?;
        bench.import(&bench.path("long"))?;
        bench.tool(&["ajedrez", "errores", "--formato", "json"])
    };
    let (short, long) = (run(PLIES)?, run(10 * PLIES)?);
    println!(
        "| `errores`, plies of one game | {PLIES} | {:.1}× | {:.0}, {:.0} |",
        long.seconds / short.seconds,
        short.peak_mib,
        long.peak_mib
    );
    Ok(())
}

/// Prints the row for the view `game_boards`, asked for one game.
fn measure_view(bench: &Bench, kind: &Kind) -> Result<()> {
    const QUERIES: u32 = 50;
    let seconds = |games: usize| -> Result<f64> {
        kind.write(&bench.path("games"), games)?;
        bench.import(&bench.path("games"))?;
        let database = rusqlite::Connection::open(bench.path("tool.db"))?;
        let sql = "SELECT count(*) FROM game_boards WHERE game = ?";
        let start = std::time::Instant::now();
        for _ in 0..QUERIES {
            ensure!(database.query_row(sql, [games / 2], |row| row.get::<_, u64>(0))? > 0);
        }
        Ok(start.elapsed().as_secs_f64())
    };
    let (few, many) = (seconds(kind.count)?, seconds(10 * kind.count)?);
    println!(
        "| `game_boards` of one game, among games | {} | {:.1}× | |",
        kind.count,
        many / few
    );
    Ok(())
}

/// Prints what merging two trees of 100,000 costs, and what their joins add to later changes.
fn measure_merging(bench: &Bench) -> Result<()> {
    const PEOPLE: usize = 100_000;
    let people = String::from_iter((1..=PEOPLE).map(gedcom_person));
    let mine = format!("0 HEAD\n{people}0 TRLR\n");
    let cousins = mine.replace("@I", "@P").replace("/Gil/", "/Xil/");
    std::fs::write(bench.path("mio.ged"), mine)?;
    std::fs::write(bench.path("primo.ged"), cousins)?;
    std::fs::write(bench.path("otro.ged"), "0 HEAD\n0 @X@ INDI\n0 TRLR\n")?;

    bench.remove("tool.db")?;
    let import = bench.tool(&["import", "mio.ged", "primo.ged"])?.seconds;
    println!("\n| Two trees of {PEOPLE} | ÷ importing both |\n|---|--:|");
    for command in [
        "import otro.ged",
        "quitar otro.ged",
        "familia fusionar mio.ged primo.ged --salida pares.csv",
        "familia unir --pares pares.csv",
        "import otro.ged",
        "cambios",
        "deshacer",
    ] {
        let seconds = bench.tool(&Vec::from_iter(command.split(' ')))?.seconds;
        println!("| `{command}` | {:.2} |", seconds / import);
    }
    Ok(())
}

fn main() -> Result<()> {
    let bench = Bench::new()?;
    println!("| Kind | Records | Time for ten times as many | Peak MiB, both |");
    println!("|---|--:|--:|--:|");
    for kind in &KINDS {
        measure(&bench, kind)?;
    }
    measure_mistakes(&bench)?;
    for kind in KINDS.iter().filter(|kind| kind.name == "pgn") {
        measure_view(&bench, kind)?;
    }

    println!(
        "\n| A million records of | Importing both | Replacing the small tree ÷ that | Removing it ÷ that |"
    );
    println!("|---|--:|--:|--:|");
    for kind in KINDS
        .iter()
        .filter(|kind| ["padre,hijo", "gedcom"].contains(&kind.name))
    {
        measure_tree_changes(&bench, kind)?;
    }
    measure_merging(&bench)
}
