use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};

use crate::support::{Bench, Run};
use crate::{Args, answer, json, missing, pairs, report, timed_step, whole};

const MOVES: &str = "e4 e5 Nf3 Nc6";
const IMPORT: &str = "
    set base [sc_base create SCID4 scid]
    sc_base import $base [lindex $argv 0]
    set answer [sc_base numGames $base]
    sc_base close $base";
const SEARCH: &str = r#"
    sc_base open SCID4 scid
    sc_game new
    foreach move [lindex $argv 0] { sc_move addSan $move }
    set micros [lindex [time { sc_search board 2 Exact 0 0 }] 0]
    set answer "[sc_filter count] [expr {$micros / 1e6}]""#;

/// Its answer comes through a file, because tkscid can't always write to standard output.
fn scid(bench: &Bench, script: &str, argument: &str) -> Result<Run> {
    fs::write(
        bench.path("run.tcl"),
        format!("{script}\nset out [open answer w]; puts $out $answer; close $out; exit\n"),
    )?;
    let debian = "/usr/games/tkscid";
    let program = if Path::new(debian).exists() {
        debian
    } else {
        "tkscid"
    };
    let run = bench.run(program, &["run.tcl", argument])?;
    Ok(Run {
        out: fs::read_to_string(bench.path("answer"))?,
        ..run
    })
}

pub fn run(bench: &Bench, pgn: &Path, args: &Args) -> Result<()> {
    if scid(bench, "set answer 0", "").is_err() {
        return missing("Scid", "install Debian's scid");
    }
    let rejected = compare_imports(bench, pgn, args)?;
    check_search(bench, rejected)?;
    compare_questions(bench, args)
}

/// Scid keeps the legal part of a bad game, and takes a BOM in mid-file for one more: allow 1 in 10,000.
fn counts_agree(ours: f64, rejected: f64, theirs: &Run) -> bool {
    (ours..=ours * 1.0001 + rejected).contains(&answer(theirs))
}

/// Returns how many games we rejected.
fn compare_imports(bench: &Bench, pgn: &Path, args: &Args) -> Result<f64> {
    let scid_import = || {
        bench.remove("scid.")?;
        scid(bench, IMPORT, &pgn.to_string_lossy())
    };
    let imports = pairs(args.pairs, || bench.import(pgn), scid_import)?;
    let first = &imports[0];
    let source = &json(&first.ours)?["fuentes"][0];
    let games = source["filas"].as_f64().unwrap_or(f64::NAN);
    let rejected = source["rechazadas"].as_f64().unwrap_or(f64::NAN);
    ensure!(
        counts_agree(games, rejected, &first.theirs),
        "we read {games} games, and Scid {}",
        first.theirs.out
    );
    let bytes = fs::metadata(bench.path("tool.db"))?.len() as f64 / games;
    let work = format!("Import {games} games, at {bytes:.0} bytes each");
    report(&work, "Scid", &imports, whole);
    Ok(rejected)
}

fn check_search(bench: &Bench, rejected: f64) -> Result<()> {
    let ours = bench.tool(&[
        "ajedrez",
        "--formato",
        "json",
        "explorar",
        "--jugadas",
        MOVES,
    ])?;
    let mut found = 0.0;
    for next_move in json(&ours)?.as_array().into_iter().flatten() {
        found += next_move["partidas"].as_f64().unwrap_or(0.0);
    }
    let theirs = scid(bench, SEARCH, MOVES)?;
    ensure!(
        counts_agree(found, rejected, &theirs),
        "{MOVES} is in {found} games for us, and in {} for Scid",
        theirs.out
    );
    Ok(())
}

fn compare_questions(bench: &Bench, args: &Args) -> Result<()> {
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
    let search = || scid(bench, SEARCH, MOVES);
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
