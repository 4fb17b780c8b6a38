//! A table of words as `import` takes it, in which a word may also stand alone.

use super::plain::separator;
use super::{List, Table};
use crate::formats::bytes::encoding::decode;
use crate::formats::bytes::lines::{Lines, split_lines};
use crate::formats::notes::{Caveat, Notes};
use crate::formats::table::{
    Layout, Role, Rows, SEPARATORS, Shape, each_record, find, named_layout,
};
use crate::formats::{Refusal, Result, words};
use crate::grid::{Entry, letters};
use crate::import::Error;
use crate::source::Kind;
use crate::text::clean;

pub enum ListedWord {
    /// Its clue is to come from the dictionary.
    Stored(String),
    New(Entry),
}

impl ListedWord {
    fn new(line: u64, word: &str, syllables: &str, clue: &str) -> Result<ListedWord> {
        if syllables.is_empty() && clue.is_empty() {
            return Ok(ListedWord::Stored(word.to_owned()));
        }
        let entry = words::entry(word, syllables, clue);
        let (entry, _repair) = entry.map_err(|reason| Refusal::at(line, reason))?;
        Ok(ListedWord::New(entry))
    }

    pub fn word(&self) -> &str {
        match self {
            ListedWord::Stored(word) => word,
            ListedWord::New(entry) => &entry.word,
        }
    }
}

/// The words, and warnings about what was assumed or passed over.
pub fn read_word_list(list: &List) -> Result<(Vec<ListedWord>, Vec<Caveat>), Error> {
    let (mut words, warnings) = list.read_tables(|table, notes| match layout(table)? {
        Some(layout) => Ok(in_table(&mut table.lines()?, &layout, notes)?),
        None => Ok(by_line(&mut table.lines()?)?),
    })?;
    words.retain(|listed| !listed.word().is_empty());
    Ok((words, warnings))
}

/// The layout of words that an import would find, if any.
fn layout(table: &Table) -> Result<Option<Layout>> {
    let lines = table.lines()?;
    let head = lines.head();
    if let Some(named) = named_layout(head, Kind::Words) {
        return Ok(Some(named));
    }
    let found = find(head, &table.clues(None)).ok();
    let of_words = found.filter(|layout| layout.shape == Shape::Words);
    Ok(of_words.map(|mut layout| {
        if layout.header.is_none() {
            layout.first_line -= lone_words_above(head, layout.first_line);
        }
        layout
    }))
}

/// Counts the lone words just above a line. An import takes them for titles, and here they are stored words.
fn lone_words_above(head: &[u8], line: u64) -> u64 {
    let above: Vec<&[u8]> = split_lines(head).take(line as usize - 1).collect();
    let is_lone_word = |line: &&&[u8]| clean(&decode(line)).chars().all(char::is_alphabetic);
    above.iter().rev().take_while(is_lone_word).count() as u64
}

fn in_table(lines: &mut Lines, layout: &Layout, notes: &mut Notes) -> Result<Vec<ListedWord>> {
    let mut list = Vec::new();
    each_record(layout, lines, notes, |record, _| {
        let word = record.get(Role::Word);
        let spells_word = |cell: &str| cell.is_empty() || letters(cell) == letters(&word);
        let (syllables, clue) = record.middle_and_prose(Role::Syllables, Role::Clue, spells_word);
        list.push(ListedWord::new(record.line(), &word, &syllables, &clue)?);
        Ok(())
    })?;
    Ok(list)
}

/// Each line decides for itself, since most may have one cell.
fn by_line(lines: &mut Lines) -> Result<Vec<ListedWord>> {
    let separator = if is_glossary(lines.head()) {
        ':'
    } else {
        separator(lines.head(), |cells| !cells[0].contains(SEPARATORS))
    };
    let mut rows = Rows::new(lines, separator);
    let mut list = Vec::new();
    while let Some(row) = rows.next()? {
        if row.is_decoration() {
            continue;
        }
        if separator != '|' && are_several_words(&row.cells) {
            let words = row.filled_cells().map(|word| clean(word).into_owned());
            list.extend(words.map(ListedWord::Stored));
            continue;
        }
        let word = clean(row.cell(0));
        let second = letters(row.cell(1));
        let has_syllables = row.cells.len() > 2 && (second.is_empty() || second == letters(&word));
        let (syllables, clue) = row.cells[1..].split_at(usize::from(has_syllables));
        let clue = clue.join(&separator.to_string());
        list.push(ListedWord::new(
            row.line,
            &word,
            &clean(&syllables.concat()),
            &clean(&clue),
        )?);
    }
    Ok(list)
}

/// Whether most lines are like `célula: unidad de un ser vivo`.
fn is_glossary(head: &[u8]) -> bool {
    let is_entry = |line: &&str| {
        line.split_once(": ")
            .is_some_and(|(word, _)| !word.contains(SEPARATORS))
    };
    let text = decode(head);
    let lines = || text.lines().filter(|line| !line.trim().is_empty());
    2 * lines().filter(is_entry).count() > lines().count()
}

fn are_several_words(cells: &[String]) -> bool {
    let is_bare = |cell: &String| cell.trim().chars().all(char::is_alphabetic);
    cells.len() > 2 && cells.iter().all(is_bare) && letters(&cells[0]) != letters(&cells[1])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pasted(text: &str) -> Result<Vec<String>, Error> {
        let list = List::Given {
            name: "la lista".into(),
            bytes: text.into(),
        };
        let described = |listed| match listed {
            ListedWord::Stored(word) => word,
            ListedWord::New(entry) => format!("{}={}", entry.word, entry.clue),
        };
        Ok(read_word_list(&list)?
            .0
            .into_iter()
            .map(described)
            .collect())
    }

    #[test]
    fn pasted_text_is_read_as_a_file_is() {
        let mixed = pasted("sol\r\nluna\r\nmar|Agua salada, y mucha\r\nrío|Va al mar sin parar");
        let expected = [
            "sol",
            "luna",
            "mar=Agua salada, y mucha",
            "río=Va al mar sin parar",
        ];
        assert_eq!(mixed.unwrap(), expected);
        assert_eq!(pasted("sol, luna, mar").unwrap(), ["sol", "luna", "mar"]);
        let error = crate::answers::Error::from(pasted("sol|Astro\nH2O|Agua").unwrap_err());
        let message = crate::render::explain(&error, "".as_ref());
        assert!(message.starts_with("la lista: línea 2: «H2O»"), "{message}");
    }
}
