//! Phrases, from a table such as `"frase"|2,5|autor` or from a list.

use super::bytes::lines::Lines;
use super::lists::{Item, ListFault, split_at_dash, unmarked};
use super::notes::Notes;
use super::sniff::Format;
use super::table::{QUOTES, Record, Role, each_record};
use super::words::prose;
use super::{Refusal, Result};
use crate::grid::{Columns, Phrase};
use crate::source::Numbered;
use crate::text::{name_key, quoted};

pub fn read(
    lines: &mut Lines,
    format: &Format,
    notes: &mut Notes,
) -> Result<Vec<Numbered<Phrase>>> {
    let mut phrases = Vec::new();
    let mut add = |line, item: Item, notes: &mut Notes| {
        phrases.extend(notes.check(line, phrase(&item))?.map(|it| (line, it)));
        Ok(())
    };
    match format {
        Format::Table(layout) => each_record(layout, lines, notes, |record, notes| {
            add(record.line(), in_row(&record), notes)
        })?,
        Format::List(style) => {
            for (line, item) in style.items(lines, notes)? {
                add(line, item, notes)?;
            }
        }
        _ => return Err(Refusal::List(ListFault::NotPhrases)),
    }
    Ok(phrases)
}

fn in_row(record: &Record) -> Item {
    let are_columns = |cell: &str| cell.parse::<Columns>().is_ok();
    let (mut columns, mut author) =
        record.middle_and_prose(Role::Columns, Role::Author, are_columns);
    if author.is_empty() && columns.contains(char::is_alphabetic) {
        // A row of two cells among rows of three.
        std::mem::swap(&mut columns, &mut author);
    }
    let cell = record.prose(Role::Phrase);
    // A phrase that comes with its columns was written for a program, and has no marks.
    let mut text = if columns.is_empty() {
        unmarked(&cell)
    } else {
        &cell
    };
    if !record.layout.roles.has(Role::Author)
        && between_quotes(text).is_none()
        && let Some((phrase, name)) = split_at_dash(text)
    {
        (text, author) = (phrase, name.to_owned());
    }
    Item {
        text: text.to_owned(),
        division: columns,
        gloss: author,
    }
}

fn phrase(item: &Item) -> Result<Phrase, String> {
    let columns = &item.division;
    let (text, label) = part_label(&item.text);
    let text = html_escape::decode_html_entities(text.trim()).into_owned();
    if let Some(fault) = Phrase::fault(&text) {
        return Err(format!("la frase {} {fault}", quoted(&text)));
    }
    Ok(Phrase {
        text,
        label: label.trim().to_owned(),
        author: prose(&item.gloss),
        columns: (!columns.is_empty()).then(|| columns.parse()).transpose()?,
    })
}

/// Only the quoted text is the phrase; what follows in brackets is a label.
fn part_label(cell: &str) -> (&str, &str) {
    let bracketed = cell
        .strip_suffix(')')
        .and_then(|open| open.rsplit_once('('));
    let (before, label) = bracketed.unwrap_or((cell, ""));
    if let Some(text) = between_quotes(before) {
        (text, label)
    } else if let Some(text) = between_quotes(cell) {
        (text, "")
    } else if is_usual_label(label) {
        // A spreadsheet that opens the course's file drops the quotes.
        (before, label)
    } else {
        (cell, "")
    }
}

fn between_quotes(text: &str) -> Option<&str> {
    let inside = text.strip_prefix(QUOTES.map(|(opening, _)| opening))?;
    inside
        .trim_end_matches([' ', '.'])
        .strip_suffix(QUOTES.map(|(_, closing)| closing))
}

pub(super) fn is_usual_label(label: &str) -> bool {
    let key = name_key(label);
    key.ends_with("parte") || matches!(key.as_str(), "conclusion" | "continuacion")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_label_is_no_part_of_the_phrase() {
        assert_eq!(
            part_label("\"Más vale...\" (Primera parte)"),
            ("Más vale...", "Primera parte")
        );
        assert_eq!(
            part_label("“Más vale (a veces)”"),
            ("Más vale (a veces)", "")
        );
        assert_eq!(part_label("Más vale (a veces)"), ("Más vale (a veces)", ""));
        assert_eq!(
            part_label("...que nunca(Conclusión)"),
            ("...que nunca", "Conclusión")
        );
    }
}
