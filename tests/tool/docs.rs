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
fn every_command_option_and_table_is_documented() {
    let manual: String = pages()
        .into_iter()
        .filter(|(path, _)| path.parent().unwrap().ends_with("docs"))
        .map(|page| page.1)
        .collect();
    for (command, help) in all_commands() {
        let name = command.rsplit(' ').next().unwrap();
        assert!(
            command.is_empty()
                || manual.contains(&format!("`{command}"))
                || manual.contains(&format!("`{name}")),
            "{command} has no docs"
        );
        for option in help
            .split([' ', '\n'])
            .filter(|word| word.starts_with("--"))
        {
            assert!(manual.contains(option), "{command} {option} has no docs");
        }
    }
    for table in Sandbox::with_examples()
        .sql("SELECT name FROM sqlite_schema WHERE type IN ('table', 'view')")
    {
        assert!(
            manual.contains(&format!("`{table}`")),
            "{table} has no docs"
        );
    }
}
