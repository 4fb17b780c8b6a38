use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};
use serde_json::Value;

use crate::support::{Bench, Run};
use crate::{Args, missing, pairs, printed, report, whole};

const MOVES: &str = "e4 e5 Nf3 Nc6";
const IMPORT: &str = "set base [sc_base create SCID4 scid]; sc_base import $base [lindex $argv 0]
    set answer [sc_base numGames $base]; sc_base close $base";
const SEARCH: &str = "sc_base open SCID4 scid; sc_game new; foreach move [lindex $argv 0] { sc_move addSan $move }
    set micros [lindex [time { sc_search board 2 Exact 0 0 }] 0]; set answer \"[sc_filter count] [expr {$micros / 1e6}]\"";

/// Its answer comes through a file, because tkscid can't always write to standard output.
fn scid(bench: &Bench, script: &str, argument: &str) -> Result<Run> {
    fs::write(
        bench.path("run.tcl"),
        format!("{script}\nset out [open answer w]; puts $out $answer; close $out; exit\n"),
    )?;
    let debian = Path::new("/usr/games/tkscid");
    let run = bench.run(
        if debian.exists() {
            debian
        } else {
            Path::new("tkscid")
        },
        &["run.tcl", argument],
    )?;
    Ok(Run {
        out: fs::read_to_string(bench.path("answer"))?,
        ..run
    })
}

pub fn run(bench: &Bench, pgn: &Path, args: &Args) -> Result<()> {
    if scid(bench, "set answer 0", "").is_err() {
        return missing("Scid", "install Debian's scid");
    }
    let theirs = || {
        bench
            .remove("scid.")
            .and_then(|()| scid(bench, IMPORT, &pgn.to_string_lossy()))
    };
    let imports = pairs(args.pairs, || bench.import(pgn), theirs)?;
    let source = serde_json::from_str::<Value>(&imports[0].0.out)?["fuentes"][0].take();
    let [games, rejected] =
        ["filas", "rechazadas"].map(|key| source[key].as_f64().unwrap_or(f64::NAN));
    // Scid keeps the legal part of a bad game, and takes a BOM in mid-file for one more: allow 1 in 10,000.
    let agrees =
        |ours: f64, theirs: &Run| (ours..=ours * 1.0001 + rejected).contains(&printed(theirs, 0));
    ensure!(
        agrees(games, &imports[0].1),
        "we read {games} games, and Scid {}",
        imports[0].1.out
    );
    let bytes = fs::metadata(bench.path("tool.db"))?.len() as f64 / games;
    report(
        &format!("Import {games} games, at {bytes:.0} bytes each"),
        "Scid",
        &imports,
        whole,
    );

    let json = |arguments: &[&str]| -> Result<Value> {
        Ok(serde_json::from_str(
            &bench
                .tool(&[&["ajedrez", "--formato", "json"], arguments].concat())?
                .out,
        )?)
    };
    let moves = json(&["explorar", "--jugadas", MOVES])?;
    let found: f64 = moves
        .as_array()
        .into_iter()
        .flatten()
        .filter_map(|next| next["partidas"].as_f64())
        .sum();
    let search = || scid(bench, SEARCH, MOVES);
    ensure!(
        agrees(found, &search()?),
        "{MOVES} is in {found} games for us, and in {} for Scid",
        search()?.out
    );

    let best = json(&["mejor-jugador"])?;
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
    for question in questions {
        let runs = pairs(
            7 * args.pairs,
            || bench.tool(&[&["ajedrez"], question].concat()),
            search,
        )?;
        let work = format!("`{}`", question.join(" "));
        report(&work, "Scid's board search", &runs, whole);
        report(&work, "the search alone", &runs, |run| printed(run, 1));
    }
    let start = pairs(7 * args.pairs, || bench.tool(&["--version"]), search)?;
    report("Starting the program", "the search alone", &start, |run| {
        printed(run, 1)
    });
    Ok(())
}
