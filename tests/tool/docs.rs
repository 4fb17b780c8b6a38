//! The manual's examples are run, and every command and option must appear in it.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::Sandbox;
use crate::usage::all_commands;

fn pages() -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = fs::read_dir(root.join("docs"))
        .unwrap()
        .map(|page| page.unwrap().path());
    let paths = docs.chain(["README.md", "LEEME.md"].map(|name| root.join(name)));
    paths
        .filter(|path| path.extension().is_some_and(|kind| kind == "md"))
        .map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
        .collect()
}

fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    page.split(&format!("```{language}\n"))
        .skip(1)
        .map(|rest| rest.split("```").next().unwrap())
        .collect()
}

/// A line of three dots stands for any lines.
fn matches(expected: &[&str], got: &[&str]) -> bool {
    match expected {
        [] => got.is_empty(),
        ["...", rest @ ..] => (0..=got.len()).any(|skipped| matches(rest, &got[skipped..])),
        [first, rest @ ..] => got.first() == Some(first) && matches(rest, &got[1..]),
    }
}

/// Each page starts in a folder of its own, with the examples imported unless it imports them itself.
#[cfg(unix)]
#[test]
fn console_examples_print_what_they_show() {
    for (path, page) in pages() {
        let sandbox = if page.contains("$ tool import --ejemplos") {
            Sandbox::new()
        } else {
            Sandbox::with_examples()
        };
        for block in blocks(&page, "console") {
            for example in format!("\n{block}").split("\n$ ").skip(1) {
                let lines: Vec<&str> = example.trim_end().lines().collect();
                let got = sandbox.shell(&format!("({}) 2>&1", lines[0])).out;
                assert!(
                    matches(&lines[1..], &got.trim_end().lines().collect::<Vec<_>>()),
                    "{}: {example}\ngot:\n{got}",
                    path.display()
                );
            }
        }
    }
}

#[test]
fn sql_examples_return_rows() {
    let (sandbox, pages) = (Sandbox::with_examples(), pages());
    let queries: Vec<&str> = pages
        .iter()
        .flat_map(|(_, page)| blocks(page, "sql"))
        .collect();
    assert!(queries.len() >= 5);
    for query in queries {
        assert!(
            sandbox
                .database()
                .prepare(query)
                .unwrap()
                .exists([])
                .unwrap(),
            "{query}"
        );
    }
}

#[test]
fn sql_exercises_give_the_results_that_are_printed() {
    let page = include_str!("../../docs/ejercicios-sql.md");
    let sandbox = Sandbox::with_examples();
    let database = sandbox.database();
    let exercises = Vec::from_iter(blocks(page, "sql").into_iter().zip(blocks(page, "text")));
    assert_eq!(exercises.len(), 20);
    for (query, printed) in exercises {
        let mut statement = database.prepare(query).unwrap();
        let columns = statement.column_count();
        let line = |row: &rusqlite::Row| {
            let cells = (0..columns).map(|it| {
                row.get::<_, i64>(it)
                    .map(|it| it.to_string())
                    .or_else(|_| row.get(it))
            });
            Ok(cells.collect::<Result<Vec<_>, _>>()?.join("|"))
        };
        let lines = statement.query_map([], line).unwrap().map(Result::unwrap);
        assert_eq!(
            Vec::from_iter(lines),
            Vec::from_iter(printed.lines()),
            "{query}"
        );
    }
}

/// The words of each command line and each code span of a page, less brackets and a leading `tool`.
fn code_of(page: &str) -> Vec<Vec<&str>> {
    let prose = page.split("```").step_by(2);
    let spans = prose.flat_map(|text| text.split('`').skip(1).step_by(2));
    let examples = [blocks(page, "console"), blocks(page, "sh")].concat();
    let lines = examples.into_iter().flat_map(str::lines);
    let lines = lines.filter_map(|line| line.strip_prefix("$ ").or(line.strip_prefix("tool ")));
    let commands = spans
        .chain(lines)
        .map(|code| code.split_once("tool ").map_or(code, |it| it.1));
    let is_gap = |c: char| c.is_whitespace() || "[]\\|=,".contains(c);
    commands
        .map(|code| code.split(is_gap).filter(|word| !word.is_empty()).collect())
        .collect()
}

/// The long options that a help lists.
fn options_of(help: &str) -> Vec<&str> {
    let lines = help
        .lines()
        .filter(|line| line.starts_with("  ") && line.trim_start().starts_with('-'));
    let options = lines.filter_map(|line| line.split(' ').find(|word| word.starts_with("--")));
    options.collect()
}

fn manual() -> Vec<String> {
    let is_in_manual = |path: &Path| path.parent().unwrap().ends_with("docs");
    let pages = pages().into_iter().filter(|(path, _)| is_in_manual(path));
    pages.map(|(_, page)| page).collect()
}

/// An option counts after its own command, or by itself on a page that names the command. Those of
/// every command, and the filter's, are explained once for all.
#[test]
fn every_command_and_option_is_documented() {
    let (manual, commands) = (manual(), all_commands());
    let pages: Vec<_> = manual.iter().map(|page| code_of(page)).collect();
    let mut missing = Vec::new();
    for (command, help) in &commands {
        let path: Vec<&str> = command.split_whitespace().collect();
        let names_it = |code: &Vec<&str>| code.starts_with(&path);
        let own_pages = pages.iter().filter(|page| page.iter().any(names_it));
        let own_code: Vec<_> = own_pages.flatten().collect();
        if own_code.is_empty() {
            missing.push(command.clone());
        }
        let filter = help
            .split_once("\nFiltro")
            .map(|(_, rest)| options_of(rest));
        let shared = [options_of(&commands[0].1), filter.unwrap_or_default()].concat();
        for option in options_of(help) {
            let explains_it = |code: &Vec<&str>| {
                code.contains(&option) && (names_it(code) || code[0].starts_with('-'))
            };
            let is_documented = match shared.contains(&option) {
                true => pages.iter().flatten().any(explains_it),
                false => own_code.iter().copied().any(explains_it),
            };
            if !is_documented {
                missing.push(format!("{command} {option}"));
            }
        }
    }
    assert!(options_of(&commands[0].1).contains(&"--formato"));
    assert_eq!(missing, [""; 0]);
}

#[test]
fn every_table_is_documented() {
    let manual = manual().concat();
    for table in Sandbox::with_examples()
        .sql("SELECT name FROM sqlite_schema WHERE type IN ('table', 'view')")
    {
        assert!(
            manual.contains(&format!("`{table}`")),
            "{table} has no docs"
        );
    }
}
