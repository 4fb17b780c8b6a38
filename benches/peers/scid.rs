//! Scripts for Scid, and running them.

use std::fs;
use std::path::Path;

use anyhow::Result;

use crate::answer;
use crate::support::{Bench, Run};

pub const IMPORT: &str = "
    set base [sc_base create SCID4 scid]
    sc_base import $base [lindex $argv 0]
    set answer [sc_base numGames $base]
    sc_base close $base";

/// For the board after the moves in its argument.
pub const BOARD: &str = "sc_search board 2 Exact 0 0";
pub const ROOK_ENDINGS: &str = "sc_search material -wq {0 0} -bq {0 0} -wr {1 1} -br {1 1} \
    -wb {0 0} -bb {0 0} -wn {0 0} -bn {0 0} -wm {0 0} -bm {0 0} -wp {0 8} -bp {0 8} \
    -flip 0 -filter 2 -range {0 999} -length 1";
pub const STRONG_AND_RECENT: &str = "sc_filter search [sc_base current] dbfilter header -filter RESET \
    -welo {2700 4000} -belo {2700 4000} -date {2015.00.00 2030.12.31}";

/// Its answer comes through a file, because tkscid can't always write to standard output.
pub fn run(bench: &Bench, script: &str, argument: &str) -> Result<Run> {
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

/// It answers how many games it finds after some moves, and the seconds that the search alone takes.
pub fn search(bench: &Bench, command: &str, moves: &str) -> Result<Run> {
    let script = format!(
        r#"sc_base open SCID4 scid
           sc_game new
           foreach move [lindex $argv 0] {{ sc_move addSan $move }}
           set micros [lindex [time {{ {command} }}] 0]
           set answer "[sc_filter count] [expr {{$micros / 1e6}}]""#
    );
    run(bench, &script, moves)
}

/// Scid keeps the legal part of a bad game, and takes a BOM in mid-file for one more: allow 1 in 10,000.
pub fn counts_agree(ours: f64, rejected: f64, theirs: &Run) -> bool {
    (ours..=ours * 1.0001 + rejected).contains(&answer(theirs))
}
