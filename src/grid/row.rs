use serde::{Deserialize, Serialize};

use super::entry::Entry;
use super::letters::{letters, shown_letters};

/// A word in its place in a grid.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Row {
    #[serde(flatten)]
    pub entry: Entry,
    /// The empty cells before the word.
    #[serde(rename = "sangria", default)]
    pub indent: usize,
}

impl Row {
    pub fn length(&self) -> usize {
        shown_letters(&self.entry.word).count()
    }

    pub fn word_count(&self) -> usize {
        let words = self.entry.word.split(' ');
        words.filter(|it| it.contains(char::is_alphabetic)).count()
    }

    /// The clue, which says so if the answer has several words.
    pub fn prompt(&self) -> String {
        let clue = &self.entry.clue;
        let last_word = clue.rsplit(' ').next().unwrap_or_default();
        let says_so = clue.ends_with(')') && letters(last_word) == "palabras";
        match self.word_count() {
            count if count > 1 && !says_so => format!("{clue} ({count} palabras)"),
            _ => clue.clone(),
        }
    }
}
