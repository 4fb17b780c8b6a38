//! What counts as a letter, and as the same letter. Numbered puzzles depend on it.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::decompose_canonical;

/// The letters of a text in lower case, accents kept: what a grid shows.
pub fn shown_letters(text: &str) -> impl Iterator<Item = char> {
    text.nfc()
        .filter(|c| c.is_alphabetic())
        .filter_map(|c| c.to_lowercase().next())
}

/// The letters of a text as they are compared: no case and no accents, but `ñ` is not `n`.
pub fn letters(text: &str) -> String {
    shown_letters(text).map(without_accent).collect()
}

pub(super) fn without_accent(letter: char) -> char {
    if letter.is_ascii() || letter == 'ñ' {
        return letter;
    }
    let mut base = None;
    decompose_canonical(letter, |part| base = base.or(Some(part)));
    base.unwrap_or(letter)
}

/// A key for the order of a Spanish dictionary, with `ñ` between `n` and `o`.
pub(super) fn alphabetical(text: &str) -> Vec<(char, bool)> {
    letters(text)
        .chars()
        .map(|c| if c == 'ñ' { ('n', true) } else { (c, false) })
        .collect()
}
