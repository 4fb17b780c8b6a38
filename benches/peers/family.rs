//! The peers get the same tree as CSV, written from our own import of the GEDCOM.

use std::path::Path;

use anyhow::{Result, ensure};
use rusqlite::Connection;
use serde_json::Value;

use crate::support::{Bench, Run};
use crate::{Args, missing, pairs, printed, report, whole};

const SCRIPTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/peers");
const LOAD: [&str; 9] = [
    "peer.db",
    "CREATE TEMP TABLE raw (parent, child)",
    ".import --csv links.csv raw",
    "CREATE TABLE people (id INTEGER PRIMARY KEY, name TEXT UNIQUE)",
    "INSERT OR IGNORE INTO people (name) SELECT parent FROM raw UNION ALL SELECT child FROM raw",
    "CREATE TABLE links (parent, child, PRIMARY KEY (parent, child)) WITHOUT ROWID",
    "INSERT INTO links SELECT p.id, c.id FROM raw JOIN people p ON p.name = parent JOIN people c ON c.name = child",
    "CREATE INDEX links_by_child ON links (child, parent)",
    "SELECT count(*) FROM links",
];

fn export(bench: &Bench, database: &Connection, query: &str, name: &str) -> Result<()> {
    let (mut statement, mut file) = (
        database.prepare(query)?,
        csv::Writer::from_path(bench.path(name))?,
    );
    let columns = statement.column_count();
    for row in statement.query_map([], |row| {
        (0..columns)
            .map(|column| row.get(column))
            .collect::<Result<Vec<String>, _>>()
    })? {
        file.write_record(row?)?;
    }
    Ok(file.flush()?)
}

fn json(run: &Run) -> Result<Value> {
    Ok(serde_json::from_str(&run.out)?)
}

pub fn search(bench: &Bench, gedcom: &Path, args: &Args) -> Result<()> {
    bench.import(gedcom)?;
    let database = Connection::open(bench.path("tool.db"))?;
    let text = |query: &str| database.query_row(query, [], |row| row.get::<_, String>(0));
    let label = text("SELECT iif(count(DISTINCT name) = count(*), 'name', 'xref') FROM people")?;
    let links = format!(
        "SELECT p.{label}, c.{label} FROM parent_links JOIN people p ON p.id = parent_id JOIN people c ON c.id = child_id
         WHERE kind IN ('birth', 'adoption') ORDER BY parent_id"
    );
    export(bench, &database, &links, "links.csv")?;
    // The last child, and one from a little earlier in the file.
    let person = |share: f64| {
        text(&format!(
            "SELECT {label} FROM people WHERE id = (SELECT max(child_id) FROM parent_links WHERE child_id <= (SELECT max(id) FROM people) * {share})"
        ))
    };
    let (a, b) = (person(1.0)?, person(0.97)?);
    drop(database);

    if bench.run("sqlite3", &["--version"]).is_ok() {
        let imports = pairs(
            args.pairs,
            || bench.import(gedcom),
            || {
                bench
                    .remove("peer.db")
                    .and_then(|()| bench.run("sqlite3", &LOAD))
            },
        )?;
        let status = json(&bench.tool(&["estado", "--formato", "json"])?)?;
        ensure!(
            status["vinculos"].as_f64() == Some(printed(&imports[0].1, 0)),
            "the counts of links differ"
        );
        report(
            &format!("Import a GEDCOM of {} people", status["personas"]),
            "sqlite3, loading its CSV",
            &imports,
            whole,
        );
    } else {
        missing("sqlite3", "install its shell")?;
    }

    if bench.run(&args.python, &["-c", "import igraph"]).is_err() {
        return missing("igraph", "pip install igraph");
    }
    let igraph = || {
        bench.run(
            &args.python,
            &[&format!("{SCRIPTS}/degree.py"), "links.csv", &a, &b],
        )
    };
    let ask = |extra: &[&str]| {
        bench.tool(&[&["parentesco", &a, &b, "--formato", "json"], extra].concat())
    };
    let (quick, full) = (
        pairs(args.pairs, || ask(&["--solo-grado"]), igraph)?,
        pairs(args.pairs, || ask(&[]), igraph)?,
    );
    for (ours, theirs) in quick.iter().chain(&full) {
        ensure!(
            json(ours)?["grado"].as_f64().unwrap_or(f64::INFINITY) == printed(theirs, 0),
            "the degrees differ"
        );
    }
    report(
        "`parentesco --solo-grado`",
        "igraph's search alone",
        &quick,
        |run| printed(run, 1),
    );
    report(
        "`parentesco`",
        "igraph, loading and searching",
        &full,
        whole,
    );
    Ok(())
}

pub fn inbreeding(bench: &Bench, gedcom: &Path, args: &Args) -> Result<()> {
    if bench
        .run(&args.python, &["-c", "import pedigree_graph"])
        .is_err()
    {
        return missing(
            "pedigree-graph",
            "pip install pedigree-graph, on Python 3.13",
        );
    }
    bench.import(gedcom)?;
    let parent = |sex| {
        format!(
            "ifnull((SELECT parent_id FROM parent_links JOIN people p ON p.id = parent_id
                         WHERE child_id = people.id AND kind = 'birth' AND p.sex = '{sex}'), -1) || ''"
        )
    };
    let query = format!(
        "SELECT id || '', {}, {} FROM people",
        parent('M'),
        parent('F')
    );
    export(
        bench,
        &Connection::open(bench.path("tool.db"))?,
        &query,
        "pedigree.csv",
    )?;
    // Only the sum is kept, so that this process stays small.
    let ours = || {
        let run = bench.tool(&["familia", "consanguinidad", "--formato", "csv"])?;
        let sum: f64 = run
            .out
            .lines()
            .filter_map(|row| row.rsplit(',').next()?.parse::<f64>().ok())
            .sum();
        Ok(Run {
            out: sum.to_string(),
            ..run
        })
    };
    let runs = pairs(args.pairs, ours, || {
        bench.run(
            &args.python,
            &[&format!("{SCRIPTS}/inbreeding.py"), "pedigree.csv"],
        )
    })?;
    let (sum, theirs) = (printed(&runs[0].0, 0), printed(&runs[0].1, 0));
    ensure!(
        (sum - theirs).abs() <= 1e-6 * sum,
        "inbreeding sums to {sum} for us, and to {theirs} for pedigree-graph"
    );
    report(
        &format!("Everyone's inbreeding, which sums to {sum:.4}"),
        "pedigree-graph",
        &runs,
        whole,
    );
    Ok(())
}
