//! Sheets as plain text that a person can edit: `Dato: valor` lines, and then `palabra | definición` lines.

mod reader;
mod writer;

pub use reader::{is_sheet, read, row_parts};

use super::words::ListedWord;
use crate::grid::{Entry, Grade, Puzzle, Row, Slot, letters};
use crate::source::Numbered;
use crate::text::{name_key, quoted};

/// One sheet or several, with what their words were chosen from.
#[derive(Clone, Default)]
pub struct SheetFile {
    pub puzzles: Vec<Puzzle>,
    pub lesson: Vec<ListedWord>,
    pub grade: Option<Grade>,
    /// A file that was read is written back as it was, with its owner's comments.
    written: Option<Written>,
}

#[derive(Clone)]
struct Written {
    lines: Vec<String>,
    /// For each sheet, where each of its rows is among the lines.
    row_places: Vec<Vec<usize>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Field {
    Number,
    Version,
    Title,
    Phrase,
    Author,
    Label,
    Columns,
    Indented,
    Level,
    LargePrint,
    Dictionary,
    LessonFingerprint,
    /// This one and the next are of the whole file.
    Grade,
    LessonWord,
}

const FIELDS: [(Field, &str); 14] = [
    (Field::Number, "Número"),
    (Field::Version, "Versión"),
    (Field::Title, "Título"),
    (Field::Phrase, "Frase"),
    (Field::Author, "Autor"),
    (Field::Label, "Etiqueta"),
    (Field::Columns, "Columnas"),
    (Field::Indented, "Sangría"),
    (Field::Level, "Nivel"),
    (Field::LargePrint, "Letra grande"),
    (Field::Dictionary, "Diccionario"),
    (Field::LessonFingerprint, "Huella"),
    (Field::Grade, "Relleno"),
    (Field::LessonWord, "Lección"),
];

impl Field {
    fn named(name: &str) -> Option<Field> {
        let key = name_key(name);
        let found = FIELDS.iter().find(|(_, own)| name_key(own) == key);
        found.map(|&(field, _)| field)
    }

    fn name(self) -> &'static str {
        FIELDS[self as usize].1
    }
}

impl SheetFile {
    pub fn new(puzzles: Vec<Puzzle>, lesson: Vec<ListedWord>, grade: Option<Grade>) -> SheetFile {
        SheetFile {
            puzzles,
            lesson,
            grade,
            written: None,
        }
    }

    /// The same lesson and grade around other sheets.
    pub fn with_puzzles(&self, puzzles: Vec<Puzzle>) -> SheetFile {
        if puzzles == self.puzzles {
            return self.clone();
        }
        SheetFile::new(puzzles, self.lesson.clone(), self.grade)
    }

    /// Puts a word in a row, both counted from 0, or says why it can't go there.
    pub fn replace(&mut self, sheet: usize, row: usize, entry: Entry) -> Result<(), String> {
        let puzzle = &mut self.puzzles[sheet];
        let others = puzzle.rows.iter().enumerate().filter(|&(at, _)| at != row);
        puzzle.rows[row] = placed(entry, puzzle.slots()[row], row, others)?;
        if let Some(written) = &mut self.written {
            let line = writer::row_line(row, &puzzle.rows[row].entry);
            written.lines[written.row_places[sheet][row]] = line;
        }
        self.count_listed_rows();
        Ok(())
    }

    /// The words of all its rows, each after the line that it was read from.
    pub fn into_words(self) -> Vec<Numbered<ListedWord>> {
        let places = self
            .written
            .into_iter()
            .flat_map(|it| it.row_places.concat());
        let rows = self.puzzles.into_iter().flat_map(|puzzle| puzzle.rows);
        let numbered = |(place, row): (usize, Row)| (place as u64 + 1, ListedWord::New(row.entry));
        places.zip(rows).map(numbered).collect()
    }

    fn count_listed_rows(&mut self) {
        let listed = self.lesson.iter().map(|it| letters(it.word()));
        let listed: foldhash::HashSet<String> = listed.collect();
        for puzzle in &mut self.puzzles {
            if let Some(share) = &mut puzzle.lesson {
                let words = puzzle.rows.iter().map(|row| letters(&row.entry.word));
                share.rows = words.filter(|word| listed.contains(word)).count();
            }
        }
    }
}

/// A word in the row at `place`, if it fits there fairly beside the `others`.
fn placed<'a>(
    entry: Entry,
    slot: Slot,
    place: usize,
    mut others: impl Iterator<Item = (usize, &'a Row)>,
) -> Result<Row, String> {
    let word = quoted(&entry.word);
    let Some(indent) = slot.indent_of(&entry.word) else {
        let (number, need) = (place + 1, slot.need());
        return Err(format!(
            "{word} no cabe en la fila {number}, que necesita una palabra {need}"
        ));
    };
    if let Some((other, _)) = others.find(|(_, row)| row.entry.is_answered_by(&entry.word)) {
        return Err(format!(
            "{word} ya está en la fila {}; elija otra palabra {}",
            other + 1,
            slot.need()
        ));
    }
    if entry.gives_itself_away() {
        return Err(format!(
            "{word} aparece en su propia definición; escriba otra"
        ));
    }
    Ok(Row { entry, indent })
}
