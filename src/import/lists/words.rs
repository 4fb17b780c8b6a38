//! Words as `import` reads them. Here a word may also stand alone.

use super::{List, ListedWord, Table};
use crate::algo::binary_search_by;
use crate::formats::bytes::encoding::decode;
use crate::formats::bytes::lines::split_lines;
use crate::formats::lists::{self, Glossary, ListFault, Style};
use crate::formats::notes::{Caveat, Notes};
use crate::formats::sniff::{Format, is_json, sniff};
use crate::formats::table::{Shape, named_layout};
use crate::formats::{Refusal, Result, sheet, words};
use crate::import::Error;
use crate::source::{Kind, Numbered};
use crate::text::clean;

/// A line that is not blank, and what was made of it.
pub struct ListLine {
    pub number: u64,
    pub text: String,
    pub words: Vec<ListedWord>,
    /// Why it was rejected, or how it was mended.
    pub remark: Option<String>,
}

/// The words, and warnings about what was assumed or passed over.
pub fn read_word_list(list: &List) -> Result<(Vec<ListedWord>, Vec<Caveat>), Error> {
    list.read_tables(|table, notes| {
        let words = numbered_words(table, notes)?;
        Ok(words.into_iter().map(|(_, word)| word).collect())
    })
}

/// The same reading, line by line. A text that is no list has its lines, and no words.
pub fn read_word_lines(list: &List) -> Result<Vec<ListLine>, Error> {
    let (lines, _) = list.read_tables(|table, _| {
        let mut notes = Notes::default();
        let words = match numbered_words(table, &mut notes) {
            Err(Refusal::List(ListFault::NotWords)) if !table.text.contains(&0) => Vec::new(),
            words => words?,
        };
        let mut lines = written_lines(table)?;
        for (number, word) in words {
            if let Some(line) = line_at(&mut lines, number) {
                line.words.push(word);
            }
        }
        for remark in notes.repairs.into_iter().chain(notes.rejections) {
            if let Some(line) = line_at(&mut lines, remark.line) {
                line.remark = Some(remark.reason);
            }
        }
        Ok(lines)
    })?;
    Ok(lines)
}

/// The line with that number, or else the nearest one.
fn line_at(lines: &mut [ListLine], number: u64) -> Option<&mut ListLine> {
    let place = binary_search_by(lines, |line| line.number.cmp(&number));
    lines.get_mut(place.unwrap_or_else(|after| after.saturating_sub(1)))
}

fn written_lines(table: &Table) -> Result<Vec<ListLine>> {
    let mut source = table.lines()?;
    let mut lines = Vec::new();
    while let Some(block) = source.next_block()? {
        lines.extend(block.lines().map(|(number, bytes)| ListLine {
            number,
            text: clean(&decode(bytes)).into_owned(),
            words: Vec::new(),
            remark: None,
        }));
    }
    lines.retain(|line| line.text.contains(char::is_alphanumeric));
    Ok(lines)
}

/// A saved sheet gives the words of its rows.
fn numbered_words(table: &Table, notes: &mut Notes) -> Result<Vec<Numbered<ListedWord>>> {
    let mut lines = table.lines()?;
    if sheet::is_sheet(lines.head()) {
        return Ok(sheet::read(&mut lines)?.into_words());
    }
    let format = format(table, lines.head())?;
    words::read_listed(&mut lines, &format, notes)
}

/// The format that an import would find, or else the likeliest for a list that is known to be of words.
fn format(table: &Table, head: &[u8]) -> Result<Format> {
    if is_json(head) {
        return sniff(head, "", &table.clues(Some(Kind::Words)));
    }
    if let Some(named) = named_layout(head, Kind::Words) {
        return Ok(Format::Table(named));
    }
    let not_words = Refusal::List(ListFault::NotWords);
    match sniff(head, "", &table.clues(None)) {
        Ok(Format::Table(mut layout)) if layout.shape == Shape::Words => {
            if layout.header.is_none() {
                layout.first_line -= lone_words_above(head, layout.first_line);
            }
            Ok(Format::Table(layout))
        }
        Ok(format) if format.kind() == Kind::Words => Ok(format),
        Ok(Format::Table(layout)) if layout.header.is_some() && layout.width > 1 => Err(not_words),
        Ok(Format::Pgn | Format::Gedcom | Format::CourseGames) => Err(not_words),
        Err(Refusal::NotText) => Err(not_words),
        _ => {
            let glossary = Glossary::assumed(&lists::sample(head)).ok_or(not_words)?;
            Ok(Format::List(Style::Glossary(glossary)))
        }
    }
}

/// Counts the lone words just above a line. An import takes them for titles, and here they are stored words.
fn lone_words_above(head: &[u8], line: u64) -> u64 {
    let above: Vec<&[u8]> = split_lines(head).take(line as usize - 1).collect();
    let is_lone_word = |line: &&&[u8]| {
        let text = decode(line);
        clean(&text).chars().all(char::is_alphabetic) && !lists::starts_like_title(&text)
    };
    above.iter().rev().take_while(is_lone_word).count() as u64
}
