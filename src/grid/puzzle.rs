use serde::{Deserialize, Serialize};

use super::columns::Columns;
use super::entry::Entry;
use super::letters::{alphabetical, shown_letters};
use crate::algo::merge_sort_by;

/// A finished Algogrilla. The serialized names are the promised JSON keys, and saved games use them too.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Puzzle {
    #[serde(rename = "numero")]
    pub number: u64,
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
    pub rows: Vec<Entry>,
    /// Of the words and phrases that the puzzle was drawn from.
    #[serde(rename = "diccionario")]
    pub fingerprint: String,
}

/// A square of the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    /// In lower case, with its accent.
    pub letter: char,
    pub in_phrase: bool,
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
    pub fn title(&self) -> String {
        format!("ALGOGRILLA NÚMERO {}", self.number)
    }

    pub fn cells(&self, row: &Entry) -> Vec<Cell> {
        let Columns(left, right) = self.columns;
        let cell = |(letter, column)| Cell {
            letter,
            in_phrase: column == left || column == right,
        };
        shown_letters(&row.word).zip(1..).map(cell).collect()
    }

    /// The syllables of the rows whose index passes `wanted`, in alphabetical order.
    pub fn syllables(&self, wanted: impl Fn(usize) -> bool) -> Vec<&str> {
        let mut keyed = Vec::new();
        for (index, row) in self.rows.iter().enumerate() {
            if wanted(index) {
                for syllable in &row.syllables {
                    keyed.push((alphabetical(syllable), syllable.as_str()));
                }
            }
        }
        let sorted = merge_sort_by(keyed, Ord::cmp);
        sorted.into_iter().map(|(_, syllable)| syllable).collect()
    }

    /// The cells in the longest row.
    pub fn width(&self) -> usize {
        let lengths = self.rows.iter().map(|row| self.cells(row).len());
        lengths.max().unwrap_or(0)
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
