use serde::{Deserialize, Serialize};

use super::columns::Columns;
use super::handout::{Handout, Level, Version};
use super::letters::{alphabetical, shown_letters};
use super::row::Row;
use super::slot::Slot;
use crate::algo::merge_sort_by;

/// A finished Algogrilla. The serialized names are the promised JSON keys, and saved games use them too.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Puzzle {
    #[serde(rename = "numero")]
    pub number: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub version: Option<Version>,
    #[serde(rename = "frase")]
    pub phrase: String,
    /// Empty if unknown.
    #[serde(rename = "autor")]
    pub author: String,
    /// Such as `Primera parte`; empty if there is none.
    #[serde(rename = "etiqueta")]
    pub label: String,
    #[serde(rename = "columnas")]
    pub columns: Columns,
    #[serde(rename = "filas")]
    pub rows: Vec<Row>,
    /// Whether words may start after the first cell, as a lesson's always may.
    #[serde(rename = "con_sangria", default)]
    pub is_indented: bool,
    /// A hash of the words and phrases that the puzzle was drawn from.
    #[serde(rename = "diccionario")]
    pub fingerprint: String,
    /// Only a sheet that was made from a lesson's words has this.
    #[serde(rename = "vocabulario")]
    pub lesson: Option<LessonShare>,
    #[serde(rename = "hoja", default)]
    pub handout: Handout,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LessonShare {
    /// Of the lists and the options that the sheet was asked for with.
    #[serde(rename = "huella")]
    pub fingerprint: String,
    /// How many rows have a listed word.
    #[serde(rename = "filas")]
    pub rows: usize,
}

/// A square of the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    /// The letter is in lower case, with its accent.
    pub letter: char,
    pub in_phrase: bool,
    /// Whether the letter comes written in.
    pub is_given: bool,
}

impl Cell {
    /// The letter in upper case, unless that takes two characters.
    pub fn capital(self) -> char {
        let mut upper = self.letter.to_uppercase();
        if upper.len() == 1 {
            upper.next().unwrap_or(self.letter)
        } else {
            self.letter
        }
    }
}

impl Puzzle {
    pub fn name(&self) -> String {
        format!("ALGOGRILLA NÚMERO {}", self.numbering().to_uppercase())
    }

    /// `7`, or `7, versión B`.
    pub fn numbering(&self) -> String {
        match self.version {
            Some(version) => format!("{}, versión {version}", self.number),
            None => self.number.to_string(),
        }
    }

    pub fn may_indent(&self) -> bool {
        self.is_indented || self.lesson.is_some()
    }

    /// What each row asks of its word.
    pub fn slots(&self) -> Vec<Slot> {
        Slot::all(&self.phrase, self.columns, self.may_indent())
    }

    /// The title that it was given, or else its name.
    pub fn title(&self) -> String {
        let given = self.handout.title.as_ref();
        given.map_or_else(|| self.name(), |title| title.as_str().to_owned())
    }

    /// Its name, if a title has taken that one's place.
    pub fn subtitle(&self) -> Option<String> {
        self.handout.title.as_ref().map(|_| self.name())
    }

    pub fn level(&self) -> Level {
        self.handout.level.unwrap_or_default()
    }

    /// The cells of a row's word, which come after its indent. The easy level gives the first half
    /// of those that are not the phrase's, so that the phrase is still to be found.
    pub fn cells(&self, row: &Row) -> Vec<Cell> {
        let Columns(left, right) = self.columns;
        let cell = |(at, letter)| Cell {
            letter,
            in_phrase: [left, right].contains(&(row.indent + at + 1)),
            is_given: false,
        };
        let letters = shown_letters(&row.entry.word);
        let mut cells: Vec<Cell> = letters.enumerate().map(cell).collect();
        if self.level() == Level::Easy {
            let unmarked: Vec<&mut Cell> = cells.iter_mut().filter(|it| !it.in_phrase).collect();
            let given = unmarked.len().div_ceil(2);
            for cell in unmarked.into_iter().take(given) {
                cell.is_given = true;
            }
        }
        cells
    }

    /// The syllables on offer for the rows whose index passes `wanted`, in alphabetical order.
    pub fn pool(&self, wanted: impl Fn(usize) -> bool) -> Vec<&str> {
        let rows = self.rows.iter().enumerate();
        let wanted_rows = rows.filter(|&(index, _)| wanted(index) && self.level() != Level::Hard);
        in_order(wanted_rows.flat_map(|(_, row)| &row.entry.syllables))
    }

    /// All the syllables whatever the level, in alphabetical order.
    pub fn all_syllables(&self) -> Vec<&str> {
        in_order(self.rows.iter().flat_map(|row| &row.entry.syllables))
    }

    /// The cells across the grid.
    pub fn width(&self) -> usize {
        let ends = self.rows.iter().map(|row| row.indent + row.length());
        ends.max().unwrap_or(0)
    }

    /// The author and the label together; empty if there is neither.
    pub fn credit(&self) -> String {
        match self.label.as_str() {
            "" => self.author.clone(),
            label => format!("{} ({label})", self.author).trim_start().to_owned(),
        }
    }

    /// The line that closes an unsolved puzzle.
    pub fn promise(&self) -> String {
        let link = if self.author.is_empty() { " " } else { " de " };
        let sentence = format!("Al finalizar leerá una frase{link}{}", self.credit());
        format!("{}.", sentence.trim_end_matches([' ', '.']))
    }
}

fn in_order<'a>(syllables: impl Iterator<Item = &'a String>) -> Vec<&'a str> {
    let keyed = syllables.map(|syllable| (alphabetical(syllable), syllable.as_str()));
    let sorted = merge_sort_by(keyed.collect(), Ord::cmp);
    sorted.into_iter().map(|(_, syllable)| syllable).collect()
}
