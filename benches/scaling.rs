//! Whether ten times the input takes about ten times the time, for each kind of file.
//!
//!     cargo bench --bench scaling

mod support;

use std::fs::File;
use std::io::{BufWriter, Write};

use anyhow::Result;
use rand::Rng;
use rand_pcg::Pcg32;
use shakmaty::san::SanPlus;
use shakmaty::{Chess, Position};
use support::{Bench, median};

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
    let (mut position, mut random) = (Chess::default(), Pcg32::new(number as u64, 0));
    let next = || {
        let legal = position.legal_moves();
        let chosen = *legal.get(random.next_u32() as usize % legal.len().max(1))?;
        Some(describe(
            SanPlus::from_move_and_play_unchecked(&mut position, chosen),
            &position,
        ))
    };
    std::iter::from_fn(next).take(60).collect()
}

fn board(_: SanPlus, position: &Chess) -> String {
    let square = |symbol: char| {
        symbol
            .to_digit(10)
            .map_or(symbol.into(), |empty| ".".repeat(empty as usize))
    };
    position
        .board()
        .to_string()
        .replace('/', "")
        .chars()
        .map(square)
        .collect::<String>()
        + "\n"
}

/// A name, the smaller count of records, and the text before, of and after them.
type Kind = (
    &'static str,
    usize,
    &'static str,
    fn(usize) -> String,
    &'static str,
);

const KINDS: [Kind; 8] = [
    (
        "palabras",
        20_000,
        "",
        |n| format!("{}|La palabra número {n}\n", word(n)),
        "",
    ),
    (
        "frases",
        20_000,
        "",
        |n| format!("\"Más vale {} que nunca\"|2,5|Autor {n}\n", word(n)),
        "",
    ),
    (
        "partidas",
        2_000,
        "",
        |n| {
            format!(
                "https://example.org/{n}\na{}\nb{}\n1500\n?\n{}\n",
                n % 99,
                n % 97,
                plies(n, board)
            )
        },
        "",
    ),
    (
        "pgn",
        10_000,
        "",
        |n| {
            format!(
                "[White \"a{}\"]\n\n{}1-0\n\n",
                n % 999,
                plies(n, |san, _| format!("{san} "))
            )
        },
        "",
    ),
    (
        "padre,hijo",
        50_000,
        "padre,hijo\n",
        |n| format!("P{},P{n}\n", n / 2),
        "",
    ),
    (
        "id,padre,madre",
        50_000,
        "id,padre,madre\n",
        |n| format!("{n},{},{}\n", n / 2, n / 2 + 9_000_000),
        "",
    ),
    (
        "JSON",
        50_000,
        "{",
        |n| format!("\"P{n}\": [\"P{}\", \"P{}\"],\n", 2 * n, 2 * n + 1),
        "\"P0\": []}",
    ),
    (
        "gedcom",
        50_000,
        "0 HEAD\n0 @F0@ FAM\n",
        |n| {
            format!(
                "0 @I{n}@ INDI\n1 NAME {} /Gil/\n1 FAMC @F{}@\n0 @F{n}@ FAM\n1 HUSB @I{n}@\n",
                word(n),
                n / 2
            )
        },
        "0 TRLR\n",
    ),
];

fn main() -> Result<()> {
    let bench = Bench::new()?;
    println!("| Kind | Records | Time for ten times as many | Peak MiB, both |\n|---|--:|--:|--:|");
    for (name, count, before, record, after) in KINDS {
        for (file, count) in [("small", count), ("large", 10 * count)] {
            let mut file = BufWriter::new(File::create(bench.path(file))?);
            let mut texts = [before.to_owned()]
                .into_iter()
                .chain((1..=count).map(record))
                .chain([after.to_owned()]);
            texts.try_for_each(|text| file.write_all(text.as_bytes()))?;
            file.flush()?;
        }
        let pair = |_| {
            Ok((
                bench.import(&bench.path("small"))?,
                bench.import(&bench.path("large"))?,
            ))
        };
        let pairs = (0..3).map(pair).collect::<Result<Vec<_>>>()?;
        anyhow::ensure!(
            pairs[0].1.out.contains("\"rechazadas\":0"),
            "{name}: {}",
            pairs[0].1.out
        );
        let ratio = median(
            pairs
                .iter()
                .map(|(small, large)| large.seconds / small.seconds),
        );
        println!(
            "| {name} | {count} | {ratio:.1}× | {:.0}, {:.0} |",
            pairs[0].0.peak_mib, pairs[0].1.peak_mib
        );
    }
    Ok(())
}
