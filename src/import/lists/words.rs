//! Words as `import` reads them. Here a word may also stand alone.

use super::{List, ListedWord, Table};
use crate::formats::bytes::encoding::decode;
use crate::formats::bytes::lines::split_lines;
use crate::formats::lists::{self, Glossary, ListFault, Style};
use crate::formats::notes::Caveat;
use crate::formats::sniff::{Format, is_json, sniff};
use crate::formats::table::{Shape, named_layout};
use crate::formats::{Refusal, Result, sheet, words};
use crate::import::Error;
use crate::source::Kind;
use crate::text::clean;

/// The words, and warnings about what was assumed or passed over. A saved sheet gives its rows.
pub fn read_word_list(list: &List) -> Result<(Vec<ListedWord>, Vec<Caveat>), Error> {
    list.read_tables(|table, notes| {
        let mut lines = table.lines()?;
        if sheet::is_sheet(lines.head()) {
            let rows = sheet::read(&mut lines)?
                .puzzles
                .into_iter()
                .flat_map(|it| it.rows);
            return Ok(rows.map(|row| ListedWord::New(row.entry)).collect());
        }
        let format = format(table, lines.head())?;
        Ok(words::read_listed(&mut lines, &format, notes)?)
    })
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
