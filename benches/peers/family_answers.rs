//! The answers that no peer gives, each beside the answer of ours that it should cost no more than.

use std::fs;

use anyhow::{Result, ensure};
use rusqlite::Connection;

use crate::support::Bench;
use crate::{Args, json, pairs, report, whole};

const PAIRS: usize = 500;
const MALES: usize = 50;
const FEMALES: usize = 1000;
const CANDIDATE_MALES: usize = 500;
const CANDIDATE_FEMALES: usize = 5000;
const EVERYONES_INBREEDING: (&str, &[&str]) =
    ("our inbreeding of everyone", &["familia", "consanguinidad"]);

fn compare(
    bench: &Bench,
    args: &Args,
    work: &str,
    ours: &[&str],
    (name, yardstick): (&str, &[&str]),
) -> Result<()> {
    let runs = pairs(args.pairs, || bench.tool(ours), || bench.tool(yardstick))?;
    report(work, name, &runs, whole);
    Ok(())
}

/// The ids of the last people in the file who fit a condition.
fn youngest(bench: &Bench, condition: &str, count: usize) -> Result<Vec<String>> {
    let database = Connection::open(bench.path("tool.db"))?;
    let sql = format!("SELECT xref FROM people WHERE {condition} ORDER BY id DESC LIMIT {count}");
    let mut statement = database.prepare(&sql)?;
    let ids = statement.query_map([], |row| row.get(0))?;
    Ok(ids.collect::<Result<_, _>>()?)
}

/// On the database as it is, where `a` and `b` are two of its people.
pub fn of_genealogists(bench: &Bench, a: &str, b: &str, args: &Args) -> Result<()> {
    crate::web::tree(bench, a, args)?;
    let people = youngest(bench, "true", 2 * PAIRS)?;
    let (firsts, seconds) = people.split_at(people.len() / 2);
    let rows = firsts
        .iter()
        .zip(seconds)
        .map(|(a, b)| format!("{a},{b}\n"));
    fs::write(bench.path("pairs.csv"), rows.collect::<String>())?;

    let mistyped = format!("xq{a}");
    let many_pairs = format!("`parentesco --pares`, {PAIRS} pairs");
    let rows: [(&str, &[&str]); 8] = [
        ("`familia ficha`", &["familia", "ficha", a]),
        ("`familia parientes`", &["familia", "parientes", a]),
        (
            "`familia buscar a --limite 5`",
            &["familia", "buscar", "a", "--limite", "5"],
        ),
        (
            "`familia buscar`, mistyped",
            &["familia", "buscar", &mistyped],
        ),
        ("`parentesco --todos`", &["parentesco", a, b, "--todos"]),
        (&many_pairs, &["parentesco", "--pares", "pairs.csv"]),
        ("`familia comprobar`", &["familia", "comprobar"]),
        ("`familia duplicados`", &["familia", "duplicados"]),
    ];
    for (work, ours) in rows {
        compare(
            bench,
            args,
            work,
            ours,
            ("our `parentesco`", &["parentesco", a, b]),
        )?;
    }
    Ok(())
}

/// On the database as it is.
pub fn of_breeders(bench: &Bench, args: &Args) -> Result<()> {
    let males = youngest(bench, "sex = 'M'", MALES)?;
    let females = youngest(bench, "sex = 'F'", FEMALES)?;
    ensure!(!males.is_empty(), "the pedigree has no males");
    fs::write(
        bench.path("group.txt"),
        [&males[..], &females].concat().join("\n"),
    )?;
    // With no place to spare, which is the hardest plan.
    let most_each = females.len().div_ceil(males.len()).to_string();
    let plan = [
        "familia",
        "cruces",
        "--grupo",
        "group.txt",
        "--min-conocido=0",
        "--max-por-macho",
        &most_each,
    ];
    let matings =
        json(&bench.tool(&[&plan[..], &["--formato", "json"]].concat())?)?["cruces"].take();
    ensure!(
        matings.as_array().map(Vec::len) == Some(females.len()),
        "a female has no male"
    );

    let planning = format!(
        "`familia cruces`, {} males and {} females",
        males.len(),
        females.len()
    );
    let rows: [(&str, &[&str]); 4] = [
        ("`familia parejas`", &["familia", "parejas", &males[0]]),
        ("`familia coancestria`", &["familia", "coancestria"]),
        ("`familia resumen`", &["familia", "resumen"]),
        (&planning, &plan),
    ];
    for (work, ours) in rows {
        compare(bench, args, work, ours, EVERYONES_INBREEDING)?;
    }
    Ok(())
}

/// It replaces the database's tree with a herd book of the same pedigree, which has a value for each animal.
pub fn of_a_programme(bench: &Bench, args: &Args) -> Result<()> {
    let males = youngest(bench, "sex = 'M'", CANDIDATE_MALES)?;
    let females = youngest(bench, "sex = 'F'", CANDIDATE_FEMALES)?;
    fs::write(
        bench.path("candidates.txt"),
        [&males[..], &females].concat().join("\n"),
    )?;
    fs::write(bench.path("book.csv"), herd_book(bench)?)?;
    bench.import(&bench.path("book.csv"))?;

    let least = [
        "familia",
        "contribuciones",
        "--grupo",
        "candidates.txt",
        "--min-conocido=0",
    ];
    let answer = json(&bench.tool(&[&least[..], &["--formato", "json"]].concat())?)?;
    ensure!(
        answer["machos"].as_array().map(Vec::len) == Some(males.len()),
        "a male is left out"
    );
    // Tight enough to need many males, which is the harder case.
    let ceiling = (1.2 * answer["coancestria"].as_f64().unwrap_or(0.0)).to_string();
    let gain = [
        &least[..],
        &["--valor", "value", "--max-coancestria", &ceiling],
    ]
    .concat();

    let (males, females) = (males.len(), females.len());
    let choosing = format!("`familia contribuciones`, {males} males and {females} females");
    let rows: [(&str, &[&str]); 3] = [
        ("`familia resumen`, of a herd book", &["familia", "resumen"]),
        (&choosing, &least),
        ("The same with `--valor` and `--max-coancestria`", &gain),
    ];
    for (work, ours) in rows {
        compare(bench, args, work, ours, EVERYONES_INBREEDING)?;
    }
    Ok(())
}

fn herd_book(bench: &Bench) -> Result<String> {
    let parent = |sex| {
        format!(
            "(SELECT parent.xref FROM parent_links JOIN people parent ON parent.id = parent_id
              WHERE child_id = people.id AND parent.sex = '{sex}')"
        )
    };
    let sql = format!(
        "SELECT printf('%s,%s,%s,%s,%s,%d', xref, {}, {}, sex, born, id * 7919 % 1009) FROM people ORDER BY id",
        parent('M'),
        parent('F')
    );
    let database = Connection::open(bench.path("tool.db"))?;
    let mut statement = database.prepare(&sql)?;
    let rows: Vec<String> = statement
        .query_map([], |row| row.get(0))?
        .collect::<Result<_, _>>()?;
    Ok(format!("id,sire,dam,sex,born,value\n{}\n", rows.join("\n")))
}
