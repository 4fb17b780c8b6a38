//! Analysis, beside Stockfish's own `bench` on the same positions. Reaching 90% of the engine's own
//! rate is a ratio of 1.11 or less.

use std::path::Path;

use anyhow::{Result, ensure};

use crate::support::Bench;
use crate::{Args, json, pairs, report, whole};

/// The course's games are built in, and these are about a thousand positions of them.
const GAMES: [&str; 4] = ["--min-movimientos", "30", "--max-movimientos", "33"];
/// A tenth of the usual effort, at which our own work weighs ten times more.
const NODES: &str = "20000";

pub fn run(bench: &Bench, stockfish: &Path, args: &Args) -> Result<()> {
    let stockfish = stockfish.to_string_lossy();
    bench.tool(&["import", "--ejemplos"])?;
    let analyse = [
        "ajedrez", "analizar", "--motor", &stockfish, "--nodos", NODES,
    ];
    let ours = || {
        bench.tool(&["ajedrez", "analizar", "--olvidar"])?;
        bench.tool(&[&analyse[..], &GAMES, &["--formato", "json"]].concat())
    };
    let analysed = json(&ours()?)?;
    let positions = deal_positions(bench)?;
    ensure!(
        analysed["nuevas"] == positions,
        "the counts of positions differ"
    );
    // Unless told, Stockfish 15 benchmarks half the positions with a quicker evaluation than it plays with.
    let each_core =
        format!("for part in part-*; do \"$0\" bench 16 1 {NODES} $part nodes NNUE & done; wait");
    let theirs = || bench.run("sh", &["-c", &each_core, &stockfish]);
    report(
        &format!("`analizar`, {positions} positions at {NODES} nodes"),
        "`stockfish bench` on each core",
        &pairs(args.pairs, ours, theirs)?,
        whole,
    );
    Ok(())
}

/// Writes the analysed positions in a file for each core, and returns how many they are.
fn deal_positions(bench: &Bench) -> Result<usize> {
    let database = rusqlite::Connection::open(bench.path("tool.db"))?;
    let mut query = database.prepare("SELECT position || ' 0 1' FROM evaluations")?;
    let fens: Vec<String> = query
        .query_map([], |row| row.get(0))?
        .collect::<Result<_, _>>()?;
    let cores = std::thread::available_parallelism()?.get();
    for core in 0..cores {
        let share = Vec::from_iter(fens.iter().skip(core).step_by(cores).map(String::as_str));
        std::fs::write(bench.path(&format!("part-{core}")), share.join("\n"))?;
    }
    Ok(fens.len())
}
