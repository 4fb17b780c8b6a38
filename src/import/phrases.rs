//! `"frase"|2,5|autor`, or `frase|autor`.

use anyhow::Result;

use super::lines::Lines;
use super::notes::Notes;
use super::table::{Layout, QUOTES, Record, Role};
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
    layout.each_record(lines, notes, |record, notes| {
        phrases.extend(
            notes
                .check(record.line, phrase(&record))?
                .map(|phrase| (record.line, phrase)),
        );
        Ok(())
    })?;
    Ok(phrases)
}

fn phrase(record: &Record) -> Result<Phrase, String> {
    let field = record.prose(Role::Phrase);
    let (mut columns, mut author) = record.middle_and_prose(Role::Columns, Role::Author, |field| {
        field.parse::<Columns>().is_ok()
    });
    if author.is_empty() && columns.contains(char::is_alphabetic) {
        // A row of two fields among rows of three.
        std::mem::swap(&mut columns, &mut author);
    }
    let (text, label) = part_label(&field);
    let text = html_escape::decode_html_entities(text.trim()).into_owned();
    if let Some(fault) = Phrase::fault(&text) {
        return Err(format!("la frase {} {fault}", quoted(&text)));
    }
    let columns = (!columns.is_empty()).then(|| columns.parse()).transpose()?;
    Ok(Phrase {
        text,
        label: label.trim().to_owned(),
        author: prose(&author),
        columns,
    })
}

/// Only the quoted text is the phrase; what follows in brackets is a label.
fn part_label(field: &str) -> (&str, &str) {
    let (before, label) = field
        .strip_suffix(')')
        .and_then(|open| open.rsplit_once('('))
        .unwrap_or((field, ""));
    let unquoted = |text: &'_ str| -> Option<std::ops::Range<usize>> {
        let inside = text.strip_prefix(QUOTES.map(|(open, _)| open))?;
        let start = text.len() - inside.len();
        Some(
            start
                ..start
                    + inside
                        .trim_end_matches([' ', '.'])
                        .strip_suffix(QUOTES.map(|(_, close)| close))?
                        .len(),
        )
    };
    // A spreadsheet that opens the course's file drops the quotes, and then only the usual labels can be told.
    let key = name_key(label);
    let is_usual = key.ends_with("parte") || matches!(key.as_str(), "conclusion" | "continuacion");
    match (unquoted(before), unquoted(field)) {
        (Some(text), _) => (&before[text], label),
        (None, Some(text)) => (&field[text], ""),
        (None, None) if is_usual => (before, label),
        (None, None) => (field, ""),
    }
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
