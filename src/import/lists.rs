//! The small files that commands other than `import` take. They go through the same decoding.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};

use super::encoding::decode;
use super::lines::Lines;
use super::notes::Notes;
use super::table::{Layout, Role, Rows, SEPARATORS, each_record, named_layout};
use super::unpack::{Meter, Unpacked};
use super::words;
use crate::chess::{Board, Situation};
use crate::grid::{Entry, letters};
use crate::progress::Unwatched;
use crate::source::{Kind, Numbered};
use crate::text::{clean, quoted};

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

fn at_line<T>(line: u64, read: Result<T, String>) -> Result<T> {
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
                    boards.push(at_line(line, text.parse::<Situation>())?.board);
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
fn separator(head: &[u8], is_wanted: impl Fn(&[String]) -> bool) -> char {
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

pub enum Preferred {
    Stored(String),
    New(Entry),
}

impl Preferred {
    fn new(line: u64, word: &str, syllables: &str, clue: &str) -> Result<Preferred> {
        if syllables.is_empty() && clue.is_empty() {
            return Ok(Preferred::Stored(word.to_owned()));
        }
        let (entry, _is_mended) = at_line(line, words::entry(word, syllables, clue))?;
        Ok(Preferred::New(entry))
    }

    pub fn word(&self) -> &str {
        match self {
            Preferred::Stored(word) => word,
            Preferred::New(entry) => &entry.word,
        }
    }
}

/// A line is a stored word, or a new one with its clue.
pub fn read_preferred(path: &Path) -> Result<Vec<Preferred>> {
    with_lines(path, |lines| {
        match named_layout(lines.head(), Kind::Words) {
            Some(layout) => preferred_in_table(lines, &layout),
            None => preferred_by_line(lines),
        }
    })
}

fn preferred_in_table(lines: &mut Lines, layout: &Layout) -> Result<Vec<Preferred>> {
    let mut list = Vec::new();
    each_record(layout, lines, &mut Notes::default(), |record, _| {
        let word = record.get(Role::Word);
        let syllables = record.get(Role::Syllables);
        list.push(Preferred::new(
            record.line(),
            &word,
            &syllables,
            &record.prose(Role::Clue),
        )?);
        Ok(())
    })?;
    Ok(list)
}

/// Without a header each line decides for itself, since most may have one cell.
fn preferred_by_line(lines: &mut Lines) -> Result<Vec<Preferred>> {
    let separator = separator(lines.head(), |cells| !cells[0].contains(SEPARATORS));
    let mut rows = Rows::new(lines, separator);
    let mut list = Vec::new();
    while let Some(row) = rows.next()? {
        if separator != '|' && are_several_words(&row.cells) {
            list.extend(
                row.filled_cells()
                    .map(|word| Preferred::Stored(clean(word).into_owned())),
            );
            continue;
        }
        let word = clean(row.cell(0));
        let second = letters(row.cell(1));
        let has_syllables = row.cells.len() > 2 && (second.is_empty() || second == letters(&word));
        let (syllables, clue) = row.cells[1..].split_at(usize::from(has_syllables));
        let clue = clue.join(&separator.to_string());
        list.push(Preferred::new(
            row.line,
            &word,
            &clean(&syllables.concat()),
            &clean(&clue),
        )?);
    }
    Ok(list)
}

fn are_several_words(cells: &[String]) -> bool {
    let is_bare = |cell: &String| cell.trim().chars().all(char::is_alphabetic);
    cells.len() > 2 && cells.iter().all(is_bare) && letters(&cells[0]) != letters(&cells[1])
}
