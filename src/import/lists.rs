//! The small files that commands other than `import` take. They go through the same decoding.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};

use super::encoding::decode;
use super::lines::Lines;
use super::notes::Notes;
use super::table::{Layout, Role, Rows, SEPARATORS};
use super::unpack::{Meter, Unpacked};
use super::words;
use crate::chess::{Board, Situation};
use crate::grid::{Entry, letters};
use crate::progress::Unwatched;
use crate::source::{Kind, Numbered};
use crate::text::{clean, quoted};

fn with_lines<T>(path: &Path, read: impl FnOnce(&mut Lines) -> Result<T>) -> Result<T> {
    let whole = || {
        let file: Box<dyn Read> = if path == "-" {
            Box::new(std::io::stdin())
        } else {
            Box::new(File::open(path)?)
        };
        let meter = Meter::new(&Unwatched);
        read(&mut Lines::new(Unpacked::new(meter.watch(file), &meter)?)?)
    };
    whole().with_context(|| path.display().to_string())
}

fn at_line<T>(line: u64, read: Result<T, String>) -> Result<T> {
    read.map_err(|reason| anyhow!("línea {line}: {reason}"))
}

/// One board a line. The quotes, brackets and comments of the specification's own lists are passed over.
pub fn read_boards(path: &Path) -> Result<Vec<Board>> {
    with_lines(path, |lines| {
        let mut boards = Vec::new();
        while let Some(block) = lines.next_block()? {
            for (line, bytes) in block.lines() {
                let text = decode(bytes);
                let text = text
                    .split('#')
                    .next()
                    .and_then(|text| text.split("//").next())
                    .unwrap_or_default();
                let text = text.trim_matches(|c: char| c.is_whitespace() || "[]\",;".contains(c));
                if !text.is_empty() {
                    boards.push(at_line(line, text.parse::<Situation>())?.board);
                }
            }
        }
        Ok(boards)
    })
}

/// The separator that splits the most rows as wanted.
fn separator(head: &[u8], is_wanted: impl Fn(&[String]) -> bool) -> char {
    let misses = |&separator: &char| {
        Rows::sample(head, separator)
            .iter()
            .filter(|(_, fields)| !is_wanted(fields))
            .count()
    };
    SEPARATORS.into_iter().min_by_key(misses).unwrap_or(',')
}

/// Two people a row, with no header.
pub fn read_pairs(path: &Path) -> Result<Vec<Numbered<[String; 2]>>> {
    with_lines(path, |lines| {
        let separator = separator(lines.head(), |fields| fields.len() == 2);
        let (mut rows, mut pairs) = (Rows::new(lines, separator), Vec::new());
        while let Some((line, fields)) = rows.next()? {
            let [a, b] = fields.as_slice() else {
                bail!(
                    "línea {line}: {} no es un par; escriba dos personas en cada fila",
                    quoted(&fields.join(","))
                );
            };
            pairs.push((line, [a, b].map(|name| clean(name).into_owned())));
        }
        Ok(pairs)
    })
}

pub enum Preferred {
    Stored(String),
    New(Entry),
}

impl Preferred {
    pub fn word(&self) -> &str {
        match self {
            Preferred::Stored(word) => word,
            Preferred::New(entry) => &entry.word,
        }
    }
}

/// A line is a stored word, or a new one with its clue.
pub fn read_preferred(path: &Path) -> Result<Vec<Preferred>> {
    let preferred = |line, word: &str, syllables: &str, clue: &str| match (syllables, clue) {
        ("", "") => Ok(Preferred::Stored(word.to_owned())),
        _ => at_line(line, words::entry(word, syllables, clue))
            .map(|(entry, _)| Preferred::New(entry)),
    };
    with_lines(path, |lines| {
        let mut list = Vec::new();
        if let Some(layout) = Layout::find(lines.head(), Some(Kind::Words))
            .ok()
            .filter(Layout::has_header)
        {
            layout.each_record(lines, &mut Notes::default(), |record, _| {
                let (word, syllables) = (record.get(Role::Word), record.get(Role::Syllables));
                list.push(preferred(
                    record.line,
                    &word,
                    &syllables,
                    &record.prose(Role::Clue),
                )?);
                Ok(())
            })?;
            return Ok(list);
        }
        // Without a header each line decides for itself, since most may have one field.
        let separator = separator(lines.head(), |fields| !fields[0].contains(SEPARATORS));
        let mut rows = Rows::new(lines, separator);
        while let Some((line, fields)) = rows.next()? {
            let is_bare = |field: &String| field.trim().chars().all(char::is_alphabetic);
            if fields.len() > 2
                && fields.iter().all(is_bare)
                && letters(&fields[0]) != letters(&fields[1])
                && separator != '|'
            {
                // Several words on one line.
                let words = fields
                    .iter()
                    .map(|word| clean(word).into_owned())
                    .filter(|word| !word.is_empty());
                list.extend(words.map(Preferred::Stored));
                continue;
            }
            let word = clean(&fields[0]);
            let has_syllables =
                fields.len() > 2 && ["", &letters(&word)].contains(&&*letters(&fields[1]));
            let (syllables, clue) = fields[1..].split_at(usize::from(has_syllables));
            list.push(preferred(
                line,
                &word,
                &clean(&syllables.concat()),
                &clean(&clue.join(&separator.to_string())),
            )?);
        }
        Ok(list)
    })
}
