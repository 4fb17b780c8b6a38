//! Questions about the games, beside Scid's searches.

use anyhow::{Result, ensure};

use crate::support::Bench;
use crate::{Args, json, pairs, report, scid, timed_step, whole};

const MOVES: &str = "e4 e5 Nf3 Nc6";
const WITH_CAPTURES: &str = "e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6";

/// Each search's options, with Scid's command and the moves that it needs.
const SEARCHES: [(&[&str], &str, &str); 4] = [
    (&["--jugadas", MOVES], scid::BOARD, MOVES),
    (&["--jugadas", WITH_CAPTURES], scid::BOARD, WITH_CAPTURES),
    (&["--material", "KRP*-KRP*"], scid::ROOK_ENDINGS, ""),
    (
        &["--elo-min", "2700", "--desde", "2015", "--hasta", "2030"],
        scid::STRONG_AND_RECENT,
        "",
    ),
];

pub fn compare_searches(bench: &Bench, index: &str, rejected: f64, args: &Args) -> Result<()> {
    for (options, command, moves) in SEARCHES {
        let count = ["ajedrez", "partidas", "--contar", "--formato", "json"];
        let ours = || bench.tool(&[&count, options].concat());
        let runs = pairs(args.quick_pairs(), ours, || {
            scid::search(bench, command, moves)
        })?;
        let found = json(&runs[0].ours)?["partidas"]
            .as_f64()
            .unwrap_or(f64::NAN);
        let work = format!("`partidas --contar {}`, {index}", options.join(" "));
        ensure!(
            scid::counts_agree(found, rejected, &runs[0].theirs),
            "{work} finds {found} games, and Scid {}",
            runs[0].theirs.out
        );
        report(&work, "Scid's same search", &runs, whole);
        report(&work, "the search alone", &runs, timed_step);
    }
    Ok(())
}

pub fn compare_questions(bench: &Bench, args: &Args) -> Result<()> {
    let best = json(&bench.tool(&["ajedrez", "--formato", "json", "mejor-jugador"])?)?;
    let player = best["jugador"].as_str().unwrap_or("?");
    let questions: [&[&str]; 9] = [
        &["mejor-jugador"],
        &["buscar", "3"],
        &["repeticiones", "inicial"],
        &["frecuentes", "10"],
        &["resumen"],
        &["explorar", "--jugadas", MOVES],
        &["explorar"],
        &["ha-jugado", player, "inicial"],
        &["jugador", player],
    ];
    let search = || scid::search(bench, scid::BOARD, MOVES);
    for question in questions {
        let ask = || bench.tool(&[&["ajedrez"], question].concat());
        let runs = pairs(args.quick_pairs(), ask, search)?;
        let work = format!("`{}`", question.join(" "));
        report(&work, "Scid's board search", &runs, whole);
        report(&work, "the search alone", &runs, timed_step);
    }
    let start = pairs(args.quick_pairs(), || bench.tool(&["--version"]), search)?;
    report(
        "Starting the program",
        "the search alone",
        &start,
        timed_step,
    );
    Ok(())
}
