//! Words with their clues, from a table such as `palabra|sílabas|definición` or from a list.

use super::bytes::lines::Lines;
use super::lists::{Item, ListFault, unmarked};
use super::notes::Notes;
use super::sniff::Format;
use super::table::{Record, Role, each_record};
use super::{Refusal, Result, limits};
use crate::grid::{Entry, is_syllable_break, letters, shown_letters, syllabify};
use crate::source::Numbered;
use crate::text::{clean, quoted};

#[derive(Clone)]
pub enum ListedWord {
    /// Its clue is to come from the dictionary.
    Stored(String),
    New(Entry),
}

impl ListedWord {
    pub fn word(&self) -> &str {
        match self {
            ListedWord::Stored(word) => word,
            ListedWord::New(entry) => &entry.word,
        }
    }

    /// Its own entry, unless the clue holds the answer.
    pub fn fair_entry(&self) -> Option<&Entry> {
        match self {
            ListedWord::New(entry) if !entry.gives_itself_away() => Some(entry),
            _ => None,
        }
    }
}

/// A word whose clue, if it has one, is taken just as it was typed.
pub fn typed_word(item: &Item) -> Result<ListedWord, String> {
    let word = item.text.clone();
    check_word(&word)?;
    if item.gloss.is_empty() {
        return Ok(ListedWord::Stored(word));
    }
    Ok(ListedWord::New(Entry {
        syllables: syllables_of(&word, &item.division)?,
        clue: item.gloss.clone(),
        word,
    }))
}

/// The words to store, each of which needs its clue.
pub fn read(lines: &mut Lines, format: &Format, notes: &mut Notes) -> Result<Vec<Numbered<Entry>>> {
    let mut entries = Vec::new();
    let mut has_clues = false;
    each_item(lines, format, notes, |line, item, notes| {
        has_clues |= !stands_alone(&item);
        entries.extend(checked(line, &item, notes)?.map(|entry| (line, entry)));
        Ok(())
    })?;
    if !has_clues && matches!(format, Format::List(_)) {
        return Err(Refusal::List(ListFault::NoClues));
    }
    Ok(entries)
}

/// A lesson's words, which may stand alone.
pub fn read_listed(
    lines: &mut Lines,
    format: &Format,
    notes: &mut Notes,
) -> Result<Vec<Numbered<ListedWord>>> {
    let mut words = Vec::new();
    each_item(lines, format, notes, |line, item, notes| {
        if stands_alone(&item) {
            let word = check_word(&item.text).map(|()| ListedWord::Stored(item.text));
            words.extend(notes.check(line, word)?.map(|word| (line, word)));
        } else {
            let entry = checked(line, &item, notes)?;
            words.extend(entry.map(|entry| (line, ListedWord::New(entry))));
        }
        Ok(())
    })?;
    Ok(words)
}

fn stands_alone(item: &Item) -> bool {
    item.division.is_empty() && item.gloss.is_empty()
}

fn each_item(
    lines: &mut Lines,
    format: &Format,
    notes: &mut Notes,
    mut visit: impl FnMut(u64, Item, &mut Notes) -> Result<()>,
) -> Result<()> {
    match format {
        Format::Table(layout) => each_record(layout, lines, notes, |record, notes| {
            visit(record.line(), in_row(&record), notes)
        }),
        Format::List(style) => {
            let mut items = style.items(lines, notes)?.into_iter();
            items.try_for_each(|(line, item)| visit(line, item, notes))
        }
        _ => Err(Refusal::List(ListFault::NotWords)),
    }
}

fn in_row(record: &Record) -> Item {
    let word = record.get(Role::Word);
    let spells_word =
        |cell: &str| cell.is_empty() || (cell.contains('-') && letters(cell) == letters(&word));
    let (syllables, clue) = record.middle_and_prose(Role::Syllables, Role::Clue, spells_word);
    // A dictionary that gives syllables has suffixes such as `-ito`, and no bullets.
    let word = if syllables.is_empty() {
        unmarked(&word)
    } else {
        &word
    };
    Item {
        text: word.to_owned(),
        division: syllables,
        gloss: clue,
    }
}

/// The entry, if it is good; otherwise its fault is noted.
fn checked(line: u64, item: &Item, notes: &mut Notes) -> Result<Option<Entry>> {
    let checked = notes.check(line, entry(&item.text, &item.division, &item.gloss))?;
    if let Some((entry, true)) = &checked {
        let word = quoted(&entry.word);
        notes.mend(
            line,
            format!("a {word} le faltaba un separador antes de la definición"),
        );
    }
    Ok(checked.map(|(entry, _)| entry))
}

fn check_word(word: &str) -> Result<(), String> {
    let count = letters(word).chars().count();
    if count == 0
        || !word
            .chars()
            .all(|c| c.is_alphabetic() || " -'’".contains(c))
    {
        return Err(format!(
            "{} no es una palabra: escríbala solo con letras",
            quoted(word)
        ));
    }
    if count > limits::WORD_LETTERS {
        return Err(format!(
            "{} pasa del límite de {} letras",
            quoted(word),
            limits::WORD_LETTERS
        ));
    }
    Ok(())
}

/// An entry from clean fields, and whether it had to be mended.
fn entry(word: &str, syllables: &str, clue: &str) -> Result<(Entry, bool), String> {
    check_word(word)?;
    let lacks_separator = clue.is_empty() && !syllables.is_empty();
    let (syllables, clue) = if lacks_separator {
        part_syllables(word, syllables)
    } else {
        (syllables, clue)
    };
    let clue = prose(clue);
    if clue.is_empty() {
        return Err(format!("falta la definición de {}", quoted(word)));
    }
    let syllables = syllables_of(word, syllables)?;
    Ok((
        Entry {
            word: word.to_owned(),
            syllables,
            clue,
        },
        lacks_separator,
    ))
}

/// A text without HTML entities or trailing semicolons, which may have eaten the last entity's own.
pub fn prose(text: &str) -> String {
    let closed = format!("{};", text.trim_end_matches([';', ' ']));
    clean(html_escape::decode_html_entities(&closed).trim_end_matches([';', ' '])).into_owned()
}

/// Parts syllables from a clue that follows with no separator. They end where they finish spelling the word.
fn part_syllables<'a>(word: &str, joined: &'a str) -> (&'a str, &'a str) {
    let wanted = letters(word);
    let mut ends = joined
        .char_indices()
        .filter(|(_, c)| c.is_alphabetic())
        .map(|(at, c)| at + c.len_utf8());
    let (syllables, clue) = joined.split_at(ends.nth(wanted.chars().count() - 1).unwrap_or(0));
    // Without hyphens, the cell may be a clue that starts like its word, as «Solar» for «sol».
    let is_plain =
        syllables.contains('-') || !clue.starts_with(|c: char| c.is_lowercase() || c == ' ');
    if is_plain && letters(syllables) == wanted {
        (syllables, clue)
    } else {
        ("", joined)
    }
}

/// The word's own letters, cut where the given syllables are, or by rule if none are given.
fn syllables_of(word: &str, syllables: &str) -> Result<Vec<String>, String> {
    if syllables.is_empty() {
        return Ok(syllabify(word));
    }
    if letters(syllables) != letters(word) {
        return Err(format!(
            "las sílabas {} no forman {}; corríjalas o déjelas en blanco",
            quoted(syllables),
            quoted(word)
        ));
    }
    let mut own = shown_letters(word);
    let lengths = syllables
        .split(is_syllable_break)
        .map(|syllable| shown_letters(syllable).count());
    Ok(lengths
        .filter(|&length| length > 0)
        .map(|length| own.by_ref().take(length).collect())
        .collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(word: &str, syllables: &str, clue: &str) -> (String, String) {
        let (entry, _) = entry(word, syllables, clue).unwrap();
        (entry.syllables.join("-"), entry.clue)
    }

    #[test]
    fn a_missing_separator_is_found() {
        assert_eq!(
            read("tejado", "te-ja-doCubre la casa;;;", ""),
            ("te-ja-do".into(), "Cubre la casa".into())
        );
        assert_eq!(
            read("sol", "solAstro rey", ""),
            ("sol".into(), "Astro rey".into())
        );
        assert_eq!(
            read("sol", "Solar es su luz", ""),
            ("sol".into(), "Solar es su luz".into())
        );
        assert!(entry("tejado", "te-ja-do", "").is_err());
    }

    #[test]
    fn clues_lose_entities_and_trailing_semicolons() {
        assert_eq!(
            prose("Sal &amp; pimienta; &#039;sazón&#039"),
            "Sal & pimienta; 'sazón'"
        );
        assert_eq!(prose("Dice &quot;hola&quot;;;"), "Dice \"hola\"");
    }
}
