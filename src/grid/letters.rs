//! What counts as a letter, and as the same letter. Numbered puzzles depend on it.

use unicode_normalization::char::decompose_canonical;
use unicode_normalization::{UnicodeNormalization, is_nfc};

/// The letters of a text in lower case, accents kept: what a grid shows.
pub fn shown_letters(text: &str) -> impl Iterator<Item = char> {
    // Nearly all text is composed already, and checking that is far quicker than composing it again.
    let (composed, loose) = if is_nfc(text) { (text, "") } else { ("", text) };
    let characters = composed.chars().chain(loose.nfc());
    characters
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
    decompose_canonical(letter, |part| {
        base.get_or_insert(part);
    });
    base.unwrap_or(letter)
}

/// A letter's place in a Spanish dictionary, with `ñ` between `n` and `o`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Collated {
    base: char,
    has_tilde: bool,
}

/// A key that sorts texts as a Spanish dictionary does.
pub(super) fn alphabetical(text: &str) -> Vec<Collated> {
    let collated = |letter| {
        let has_tilde = letter == 'ñ';
        let base = if has_tilde { 'n' } else { letter };
        Collated { base, has_tilde }
    };
    letters(text).chars().map(collated).collect()
}
