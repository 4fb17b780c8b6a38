use serde::{Deserialize, Serialize};

use super::letters::letters;
use crate::algo::merge_sort_by;

/// A word with its syllables and one clue. The serialized names are the promised JSON keys.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Entry {
    #[serde(rename = "palabra")]
    pub word: String,
    #[serde(rename = "silabas")]
    pub syllables: Vec<String>,
    #[serde(rename = "definicion")]
    pub clue: String,
}

impl Entry {
    pub fn is_answered_by(&self, answer: &str) -> bool {
        letters(answer) == letters(&self.word)
    }

    /// Whether some word of the clue, or several in a row, spell the answer.
    pub fn gives_itself_away(&self) -> bool {
        let answer = letters(&self.word);
        let words: Vec<String> = self
            .clue
            .split(|c: char| !c.is_alphabetic())
            .map(letters)
            .collect();
        (0..words.len()).any(|first| first_words_spell(&words[first..], &answer))
    }

    /// What two entries have in common if either word would do for the other's row.
    fn riddle(&self) -> (usize, String) {
        (letters(&self.word).chars().count(), self.clue_key())
    }

    /// What two clues have in common if they differ only in case, accents or punctuation.
    pub(super) fn clue_key(&self) -> String {
        let is_digit_or_symbol = |c: char| !c.is_alphabetic() && !is_filler(c);
        let mut key = letters(&self.clue);
        key.extend(self.clue.matches(is_digit_or_symbol));
        key
    }
}

/// The groups of different words that have one length and one clue, in the order of their letters.
pub fn rivals<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> Vec<Vec<&'a Entry>> {
    let keyed = entries
        .into_iter()
        .map(|it| (it.riddle(), letters(&it.word), it));
    let mut sorted = merge_sort_by(keyed.collect(), Ord::cmp);
    sorted.dedup_by(|a, b| a.0 == b.0 && a.1 == b.1);
    let groups = sorted.chunk_by(|a, b| a.0 == b.0).filter(|it| it.len() > 1);
    groups
        .map(|group| group.iter().map(|it| it.2).collect())
        .collect()
}

fn first_words_spell(words: &[String], answer: &str) -> bool {
    if words.first().is_none_or(String::is_empty) {
        return false;
    }
    let mut unspelled = answer;
    for word in words {
        match unspelled.strip_prefix(word.as_str()) {
            Some("") => return true,
            Some(rest) => unspelled = rest,
            None => return false,
        }
    }
    false
}

fn is_filler(c: char) -> bool {
    " .,;:¡!¿?()\"'«»“”".contains(c)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn gives_away(word: &str, clue: &str) -> bool {
        Entry {
            word: word.into(),
            syllables: Vec::new(),
            clue: clue.into(),
        }
        .gives_itself_away()
    }

    #[test]
    fn only_whole_words_give_an_answer_away() {
        assert!(gives_away("agro", "El ÁGRO, o sea el campo"));
        assert!(gives_away("Buenos Aires", "Provincia de Buenos Aires"));
        assert!(gives_away("nor", "(nor-) Prefijo"));
        assert!(!gives_away("ogro", "Vencerlo es un logro"));
        assert!(!gives_away("año", "Lo que no es un ano"));
    }
}
