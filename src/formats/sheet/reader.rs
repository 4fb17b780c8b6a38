//! Any bad line refuses the whole file, since a sheet that lacks a row spells no phrase.

use std::str::FromStr;

use super::{FIELDS, Field, SheetFile, Written, placed};
use crate::formats::bytes::encoding::decode;
use crate::formats::bytes::lines::{Lines, split_lines};
use crate::formats::lists::{Item, ListFault};
use crate::formats::words::{ListedWord, typed_word};
use crate::formats::{Refusal, Result};
use crate::grid::{Columns, Entry, Handout, LessonShare, PhraseText, Puzzle, letters};
use crate::source::Numbered;
use crate::text::{clean, listed, name_key, quoted};

/// What may part a word from its clue, of which the first in a line counts.
const SEPARATORS: [&str; 7] = ["|", ":", "\t", "=", " - ", "–", "—"];
/// A sheet's heading is within so many lines of the start.
const HEADING_LINES: usize = 40;

/// The lines of one sheet.
#[derive(Default)]
struct Section {
    fields: Vec<(Field, Numbered<String>)>,
    rows: Vec<Numbered<Entry>>,
}

/// Whether a file starts as a sheet does. A glossary that defines «columnas» gives them no numbers.
pub fn is_sheet(head: &[u8]) -> bool {
    let (mut has_phrase, mut has_columns) = (false, false);
    for bytes in split_lines(head).take(HEADING_LINES) {
        match field_of(&decode(bytes)) {
            Some((Field::Phrase, _)) => has_phrase = true,
            Some((Field::Columns, value)) => has_columns |= parse_columns(&value).is_ok(),
            _ => {}
        }
    }
    has_phrase && has_columns
}

pub fn read(source: &mut Lines) -> Result<SheetFile> {
    let mut lines = Vec::new();
    while let Some(block) = source.next_block()? {
        lines.extend(block.lines().map(|(_, bytes)| decode(bytes).into_owned()));
    }
    let is_phrase = |line: &String| matches!(field_of(line), Some((Field::Phrase, _)));
    if !lines.iter().any(is_phrase) {
        return Err(Refusal::List(ListFault::NotSheet));
    }

    let mut file = SheetFile::default();
    let mut sections = vec![Section::default()];
    for (line, text) in (1..).zip(&lines) {
        let read = read_line(line, text, &mut file, &mut sections);
        read.map_err(|reason| Refusal::at(line, reason))?;
    }
    let mut row_places = Vec::new();
    for (section, number) in sections.into_iter().zip(1..) {
        row_places.push(Vec::from_iter(
            section.rows.iter().map(|it| it.0 as usize - 1),
        ));
        file.puzzles
            .push(section.puzzle(number, !file.lesson.is_empty())?);
    }
    file.written = Some(Written { lines, row_places });
    file.count_listed_rows();
    Ok(file)
}

fn read_line(
    line: u64,
    text: &str,
    file: &mut SheetFile,
    sections: &mut Vec<Section>,
) -> Result<(), String> {
    if clean(text).starts_with('#') || !text.contains(char::is_alphanumeric) {
        return Ok(());
    }
    let last = sections.len() - 1;
    match field_of(text) {
        Some((Field::Grade | Field::LessonWord, value)) if value.is_empty() => {}
        Some((Field::Grade, value)) => file.grade = Some(value.parse()?),
        Some((Field::LessonWord, value)) => file.lesson.push(typed_word(&row_parts(&value))?),
        Some((field, value)) if !sections[last].rows.is_empty() => sections.push(Section {
            fields: vec![(field, (line, value))],
            rows: Vec::new(),
        }),
        Some((field, _)) if sections[last].fields.iter().any(|it| it.0 == field) => {
            return Err(format!(
                "{} está dos veces en esta hoja; deje una",
                quoted(field.name())
            ));
        }
        Some((field, value)) => sections[last].fields.push((field, (line, value))),
        None => sections[last].rows.push((line, row_entry(text)?)),
    }
    Ok(())
}

fn field_of(line: &str) -> Option<(Field, String)> {
    let (name, value) = line.split_once(':')?;
    Some((Field::named(&clean(name))?, clean(value).into_owned()))
}

fn row_entry(line: &str) -> Result<Entry, String> {
    // The rows count by their order, so their numbers are only for the eye. A suffix keeps its hyphen.
    let start = line.find(char::is_alphabetic).unwrap_or(0);
    let is_suffix = line[..start].ends_with(". -");
    let unnumbered = &line[start - usize::from(is_suffix)..];
    match typed_word(&row_parts(unnumbered))? {
        ListedWord::New(entry) => Ok(entry),
        ListedWord::Stored(word) => Err(format!(
            "falta la definición de {}; escriba palabra | definición",
            quoted(&word)
        )),
    }
}

/// Splits `palabra | definición`, `palabra | sílabas | definición`, or a word alone.
pub fn row_parts(text: &str) -> Item {
    let splits = SEPARATORS.iter().filter_map(|it| text.split_once(it));
    let (word, rest) = splits
        .min_by_key(|(word, _)| word.len())
        .unwrap_or((text, ""));
    let are_syllables = |cell: &str| {
        let is_divided = cell.contains('-') && !cell.trim().contains(' ');
        is_divided || cell.trim().is_empty() || letters(cell) == letters(word)
    };
    let divided = rest.split_once('|').filter(|(cell, _)| are_syllables(cell));
    let (syllables, clue) = divided.unwrap_or(("", rest));
    Item {
        text: clean(word).into_owned(),
        division: clean(syllables).into_owned(),
        gloss: clean(clue).into_owned(),
    }
}

fn parse_columns(text: &str) -> Result<Columns, String> {
    text.replace(" y ", ",").parse()
}

fn parse_number(text: &str) -> Result<u64, String> {
    let fault = |_| {
        format!(
            "{} no es un número de hoja; escriba uno entero",
            quoted(text)
        )
    };
    text.parse().map_err(fault)
}

fn parse_yes(text: &str) -> Result<bool, String> {
    match name_key(text).as_str() {
        "si" => Ok(true),
        "no" => Ok(false),
        _ => Err(format!("{} no vale aquí; escriba sí o no", quoted(text))),
    }
}

impl Section {
    /// A field that is left empty is as good as missing.
    fn field(&self, field: Field) -> Option<&Numbered<String>> {
        let found = self.fields.iter().find(|it| it.0 == field);
        found.map(|it| &it.1).filter(|(_, value)| !value.is_empty())
    }

    fn text(&self, field: Field) -> String {
        self.field(field).map(|it| it.1.clone()).unwrap_or_default()
    }

    fn parsed<T>(&self, field: Field, parse: fn(&str) -> Result<T, String>) -> Result<Option<T>> {
        let parse = |(line, value): &Numbered<String>| {
            parse(value).map_err(|reason| Refusal::at(*line, reason))
        };
        self.field(field).map(parse).transpose()
    }

    fn missing(&self, example: &str) -> Refusal {
        let lines = self.fields.iter().map(|it| it.1.0);
        let first = lines.chain(self.rows.iter().map(|it| it.0)).next();
        let names: Vec<&str> = FIELDS[..=Field::LargePrint as usize]
            .iter()
            .map(|it| it.1)
            .collect();
        let reason = format!(
            "a la hoja que empieza aquí le falta una línea como «{example}». \
             Sus datos van antes de sus palabras, y pueden ser {}",
            listed(&names, "y")
        );
        Refusal::at(first.unwrap_or(1), reason)
    }

    /// `place` numbers a sheet that has no number of its own.
    fn puzzle(self, place: u64, has_lesson: bool) -> Result<Puzzle> {
        let phrase = self.parsed(Field::Phrase, PhraseText::from_str)?;
        let phrase = phrase.ok_or_else(|| self.missing("Frase: Buen viaje"))?;
        let columns = self.parsed(Field::Columns, parse_columns)?;
        let is_indented = self.parsed(Field::Indented, parse_yes)?.unwrap_or(false);
        let share = LessonShare {
            fingerprint: self.text(Field::LessonFingerprint),
            rows: 0,
        };
        let mut puzzle = Puzzle {
            number: self.parsed(Field::Number, parse_number)?.unwrap_or(place),
            version: self.parsed(Field::Version, str::parse)?,
            phrase: phrase.as_str().to_owned(),
            author: self.text(Field::Author),
            label: self.text(Field::Label),
            columns: columns.ok_or_else(|| self.missing("Columnas: 2,5"))?,
            rows: Vec::new(),
            is_indented,
            fingerprint: self.text(Field::Dictionary),
            lesson: (has_lesson && is_indented).then_some(share),
            handout: Handout {
                title: self.parsed(Field::Title, str::parse)?,
                level: self.parsed(Field::Level, str::parse)?,
                is_large_print: self.parsed(Field::LargePrint, parse_yes)?.unwrap_or(false),
            },
        };
        self.place_rows(&mut puzzle)?;
        Ok(puzzle)
    }

    fn place_rows(self, puzzle: &mut Puzzle) -> Result<()> {
        let slots = puzzle.slots();
        let (wanted, found) = (slots.len(), self.rows.len());
        let sizes =
            format!("la frase da {wanted} filas, a dos letras por fila, y la hoja tiene {found}");
        let mut last_line = self.field(Field::Phrase).map_or(1, |it| it.0);
        for (place, (line, entry)) in self.rows.into_iter().enumerate() {
            let row = match slots.get(place) {
                Some(&slot) => placed(entry, slot, place, puzzle.rows.iter().enumerate()),
                None => Err(format!("sobra {}", quoted(&entry.word))),
            };
            // A row that was added or lost moves all the later ones, and is then the likely cause.
            let explained = |reason| match wanted == found {
                true => reason,
                false => format!("{reason}; {sizes}"),
            };
            puzzle
                .rows
                .push(row.map_err(|it| Refusal::at(line, explained(it)))?);
            last_line = line;
        }
        match slots.get(found) {
            None => Ok(()),
            Some(slot) => Err(Refusal::at(
                last_line,
                format!("{sizes}; añada después una palabra {}", slot.need()),
            )),
        }
    }
}
