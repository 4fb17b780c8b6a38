//! The small files that commands other than `import` take. They go through the same decoding.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};

use crate::chess::{Board, BoardQuery};
use crate::formats::bytes::encoding::decode;
use crate::formats::bytes::lines::Lines;
use crate::formats::bytes::unpack::{Meter, Unpacked};
use crate::formats::table::{Rows, SEPARATORS, plain_id};
use crate::progress::Unwatched;
use crate::source::Numbered;
use crate::text::{clean, name_key, quoted};

/// Enough to tell a list's separator by.
const SAMPLE_ROWS: usize = 500;

fn with_lines<T>(path: &Path, read: impl FnOnce(&mut Lines) -> Result<T>) -> Result<T> {
    let whole = || {
        let file: Box<dyn Read> = if path == "-" {
            Box::new(std::io::stdin())
        } else {
            Box::new(File::open(path)?)
        };
        let meter = Meter::new(&Unwatched);
        let bytes = Unpacked::new(meter.watch(file), &meter)?;
        read(&mut Lines::new(bytes, None)?)
    };
    whole().with_context(|| path.display().to_string())
}

pub(super) fn at_line<T>(line: u64, read: Result<T, String>) -> Result<T> {
    read.map_err(|reason| anyhow!("línea {line}: {reason}"))
}

/// One board a line.
pub fn read_boards(path: &Path) -> Result<Vec<Board>> {
    with_lines(path, |lines| {
        let mut boards = Vec::new();
        while let Some(block) = lines.next_block()? {
            for (line, bytes) in block.lines() {
                let text = decode(bytes);
                let text = without_code_marks(&text);
                if !text.is_empty() {
                    boards.push(at_line(line, text.parse::<BoardQuery>())?.board);
                }
            }
        }
        Ok(boards)
    })
}

/// The specification's own lists have quotes, brackets and comments.
fn without_code_marks(mut line: &str) -> &str {
    for comment in ["#", "//"] {
        line = line.split_once(comment).map_or(line, |(before, _)| before);
    }
    line.trim_matches(|c: char| c.is_whitespace() || "[]\",;".contains(c))
}

/// The separator that splits the most rows as wanted.
pub(super) fn separator(head: &[u8], is_wanted: impl Fn(&[String]) -> bool) -> char {
    let misses = |&separator: &char| {
        let rows = Rows::sample(head, separator, SAMPLE_ROWS);
        rows.iter().filter(|row| !is_wanted(&row.cells)).count()
    };
    SEPARATORS.into_iter().min_by_key(misses).unwrap_or(',')
}

/// Two people a row, with no header.
pub fn read_pairs(path: &Path) -> Result<Vec<Numbered<[String; 2]>>> {
    with_lines(path, |lines| {
        let separator = separator(lines.head(), |cells| cells.len() == 2);
        let mut rows = Rows::new(lines, separator);
        let mut pairs = Vec::new();
        while let Some(row) = rows.next()? {
            let [a, b] = row.cells.as_slice() else {
                bail!(
                    "línea {}: {} no es un par; escriba dos personas en cada fila",
                    row.line,
                    quoted(&row.cells.join(","))
                );
            };
            pairs.push((row.line, [a, b].map(|name| clean(name).into_owned())));
        }
        Ok(pairs)
    })
}

pub fn read_group(path: &Path) -> Result<Vec<Numbered<String>>> {
    with_lines(path, group)
}

pub fn pasted_group(text: &str) -> Result<Vec<Numbered<String>>> {
    group(&mut Lines::new(text.as_bytes(), None)?)
}

/// One person a line. Under a header that names a column of ids or names, that column of a table.
fn group(lines: &mut Lines) -> Result<Vec<Numbered<String>>> {
    const HEADERS: [&str; 7] = [
        "id",
        "identificador",
        "nombre",
        "name",
        "animal",
        "individual",
        "persona",
    ];
    let column_of = |cells: &[String]| {
        let is_headed = |header| cells.iter().position(|cell| name_key(cell) == header);
        HEADERS.into_iter().find_map(is_headed)
    };
    let head = lines.head();
    let header = SEPARATORS.into_iter().find_map(|separator| {
        let first = Rows::sample(head, separator, 1).into_iter().next()?;
        Some((separator, column_of(&first.cells)?))
    });
    // A name may have a comma of its own.
    let (separator, column) = header.unwrap_or(('\t', 0));
    let mut rows = Rows::new(lines, separator);
    if header.is_some() {
        rows.next()?;
    }
    let mut names = Vec::new();
    while let Some(row) = rows.next()? {
        let name = clean(row.cell(column).trim_end_matches([';', ',']));
        if !name.is_empty() && !row.is_decoration() {
            names.push((row.line, plain_id(&name).to_owned()));
        }
    }
    Ok(names)
}
