//! `"frase"|2,5|autor`, or `frase|autor`.

use super::Result;
use super::bytes::lines::Lines;
use super::notes::Notes;
use super::table::{Layout, QUOTES, Record, Role, each_record};
use super::words::prose;
use crate::grid::{Columns, Phrase};
use crate::source::Numbered;
use crate::text::{name_key, quoted};

pub fn read(
    lines: &mut Lines,
    layout: &Layout,
    notes: &mut Notes,
) -> Result<Vec<Numbered<Phrase>>> {
    let mut phrases = Vec::new();
    each_record(layout, lines, notes, |record, notes| {
        if let Some(phrase) = notes.check(record.line(), phrase(&record))? {
            phrases.push((record.line(), phrase));
        }
        Ok(())
    })?;
    Ok(phrases)
}

fn phrase(record: &Record) -> Result<Phrase, String> {
    let are_columns = |cell: &str| cell.parse::<Columns>().is_ok();
    let (mut columns, mut author) =
        record.middle_and_prose(Role::Columns, Role::Author, are_columns);
    if author.is_empty() && columns.contains(char::is_alphabetic) {
        // A row of two cells among rows of three.
        std::mem::swap(&mut columns, &mut author);
    }
    let cell = record.prose(Role::Phrase);
    let (text, label) = part_label(&cell);
    let text = html_escape::decode_html_entities(text.trim()).into_owned();
    if let Some(fault) = Phrase::fault(&text) {
        return Err(format!("la frase {} {fault}", quoted(&text)));
    }
    Ok(Phrase {
        text,
        label: label.trim().to_owned(),
        author: prose(&author),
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

fn is_usual_label(label: &str) -> bool {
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
