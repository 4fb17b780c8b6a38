use super::{Field, SheetFile};
use crate::formats::words::ListedWord;
use crate::grid::{Entry, Puzzle, Title, syllabify};
use crate::text::inert;

const OPENING: [&str; 2] = [
    "# Puede cambiar el título, las palabras y las definiciones. Las líneas con # no se leen.",
    "# Cada palabra debe llevar sus dos letras de la frase en las columnas indicadas.",
];
const ABOUT_CHOICES: &str = "# Lo que sigue no se imprime: sirve para proponer otras palabras.";

impl SheetFile {
    pub fn text(&self) -> String {
        let lines = match &self.written {
            Some(written) => written.lines.clone(),
            None => self.lines(),
        };
        lines.join("\n") + "\n"
    }

    fn lines(&self) -> Vec<String> {
        let mut lines = Vec::from(OPENING.map(String::from));
        for puzzle in &self.puzzles {
            lines.push(String::new());
            lines.extend(heading(puzzle));
            lines.push(String::new());
            let rows = puzzle.rows.iter().enumerate();
            lines.extend(rows.map(|(place, row)| row_line(place, &row.entry)));
        }
        if self.grade.is_some() || !self.lesson.is_empty() {
            lines.extend([String::new(), ABOUT_CHOICES.to_owned()]);
        }
        lines.extend(
            self.grade
                .map(|it| field_line(Field::Grade, &it.to_string())),
        );
        lines.extend(self.lesson.iter().map(|listed| match listed {
            ListedWord::Stored(word) => field_line(Field::LessonWord, word),
            ListedWord::New(entry) => field_line(Field::LessonWord, &entry_text(entry)),
        }));
        lines
    }
}

/// The title is always there, for the teacher to fill in.
fn heading(puzzle: &Puzzle) -> impl Iterator<Item = String> {
    let handout = &puzzle.handout;
    let yes_if = |holds: bool| if holds { "sí" } else { "" }.to_owned();
    let lesson = puzzle.lesson.as_ref().map(|it| it.fingerprint.clone());
    let version = puzzle.version.map(|it| it.to_string());
    let title = handout.title.as_ref().map_or("", Title::as_str);
    let level = handout.level.map_or("", |level| level.name());
    let fields = [
        (Field::Number, puzzle.number.to_string()),
        (Field::Version, version.unwrap_or_default()),
        (Field::Title, title.to_owned()),
        (Field::Phrase, puzzle.phrase.clone()),
        (Field::Author, puzzle.author.clone()),
        (Field::Label, puzzle.label.clone()),
        (Field::Columns, puzzle.columns.to_string()),
        (Field::Indented, yes_if(puzzle.may_indent())),
        (Field::Level, level.to_owned()),
        (Field::LargePrint, yes_if(handout.is_large_print)),
        (Field::Dictionary, puzzle.fingerprint.clone()),
        (Field::LessonFingerprint, lesson.unwrap_or_default()),
    ];
    fields
        .into_iter()
        .filter(|(field, value)| !value.is_empty() || *field == Field::Title)
        .map(|(field, value)| field_line(field, &value))
}

fn field_line(field: Field, value: &str) -> String {
    let line = format!("{}: {}", field.name(), inert(value));
    line.trim_end().to_owned()
}

pub(super) fn row_line(place: usize, entry: &Entry) -> String {
    format!("{}. {}", place + 1, inert(&entry_text(entry)))
}

/// Syllables that follow the rule are left out, so that a word can be changed without them.
fn entry_text(entry: &Entry) -> String {
    let Entry { word, clue, .. } = entry;
    if entry.syllables == syllabify(word) && !clue.contains('|') {
        format!("{word} | {clue}")
    } else {
        format!("{word} | {} | {clue}", entry.syllables.join("-"))
    }
}
