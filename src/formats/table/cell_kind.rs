//! What a cell looks like: a word, a name, a text.

use foldhash::HashSet;
use unicode_normalization::char::is_combining_mark;

use crate::grid::{Columns, is_syllable_break, letters};
use crate::text::name_key;

/// Words that are in lower case even within a name.
const PARTICLES: &str = "de del la las los el y i da di van von der of the";
const NUMBERS: &str = "un una unos unas dos tres cuatro cinco seis medio media";
/// How an author with no name starts.
const NAMELESS_AUTHORS: [&str; 5] = ["anonim", "refran", "proverbio", "popular", "dicho"];
/// The much quoted, who go by one name.
const ONE_NAME_AUTHORS: &str = "aristoteles borges buda cervantes churchill ciceron confucio \
    descartes einstein epicuro esopo gandhi goethe gracian heraclito homero horacio kant lorca \
    machado mandela napoleon neruda newton nietzsche ovidio pascal picasso pitagoras platon \
    plutarco quevedo rousseau seneca shakespeare socrates tagore unamuno virgilio voltaire wilde";
/// A header has no more words than this.
const MOST_WORDS_IN_LABEL: usize = 3;

fn is_among(word: &str, list: &str) -> bool {
    list.split(' ')
        .any(|listed| word.eq_ignore_ascii_case(listed))
}

fn has_digit(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit())
}

pub fn word_count(cell: &str) -> usize {
    cell.split_whitespace().count()
}

pub fn is_word(cell: &str) -> bool {
    !cell.is_empty()
        && cell
            .chars()
            .all(|c| c.is_alphabetic() || is_combining_mark(c))
}

pub fn is_capitalised(cell: &str) -> bool {
    cell.starts_with(char::is_uppercase)
}

/// Several words that read as prose, and not as a name or an amount.
pub fn is_text(cell: &str) -> bool {
    let mut words = cell.split_whitespace();
    let Some(first) = words.next() else {
        return false;
    };
    let is_amount = first.starts_with(|c: char| c.is_ascii_digit())
        || (is_among(first, NUMBERS) && word_count(cell) == 2);
    let is_plain = |word: &str| {
        word.starts_with(char::is_lowercase) && !is_among(word, PARTICLES) && !has_digit(word)
    };
    cell.starts_with(['“', '«', '¡', '¿']) || (!is_amount && words.any(is_plain))
}

/// More surely an author than a word that happens to have a capital.
pub fn is_author(cell: &str) -> bool {
    let key = name_key(cell);
    let capitals = cell
        .split_whitespace()
        .filter(|word| is_capitalised(word))
        .count();
    (is_capitalised(cell) && capitals > 1)
        || NAMELESS_AUTHORS.iter().any(|start| key.starts_with(start))
}

/// Whether the short cells that follow some texts are their answers, and not their authors.
pub fn are_answers(cells: &[&str]) -> bool {
    const FEWEST_WITH_CAPITALS: usize = 4;
    let count = |holds: fn(&str) -> bool| cells.iter().filter(|cell| holds(cell)).count();
    let distinct: HashSet<&&str> = cells.iter().collect();
    let are_varied = 4 * distinct.len() > 3 * cells.len();
    let authors = count(|cell| is_author(cell) || is_among(&name_key(cell), ONE_NAME_AUTHORS));
    let are_common_nouns =
        2 * count(|cell| !is_capitalised(cell) || !cell.contains(char::is_lowercase)) > cells.len();
    are_varied
        && 5 * authors < cells.len()
        && (are_common_nouns || cells.len() >= FEWEST_WITH_CAPITALS)
}

/// A price or a quantity, with or without its unit.
pub fn is_amount(cell: &str) -> bool {
    cell.trim_start_matches(['$', '€', ' '])
        .starts_with(|c: char| c.is_ascii_digit())
}

pub fn is_columns(cell: &str) -> bool {
    cell.parse::<Columns>().is_ok()
}

pub fn is_label(cell: &str) -> bool {
    cell.contains(char::is_alphabetic) && word_count(cell) <= MOST_WORDS_IN_LABEL
}

pub fn spells(syllables: &str, word: &str) -> bool {
    let is_spelled = || letters(syllables) == letters(word);
    word.starts_with(char::is_alphabetic) && syllables.len() >= word.len() && is_spelled()
}

pub fn is_divided(syllables: &str) -> bool {
    syllables.contains(|c| c != ' ' && is_syllable_break(c))
}

/// Enough of a cell's form to tell a header from the values below it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Number,
    WithDigits,
    LowerCase,
    Capitalised,
    Other,
}

impl Form {
    pub fn of(cell: &str) -> Form {
        if !cell.contains(char::is_alphabetic) {
            Form::Number
        } else if has_digit(cell) {
            Form::WithDigits
        } else if cell.starts_with(char::is_lowercase) {
            Form::LowerCase
        } else if is_capitalised(cell) {
            Form::Capitalised
        } else {
            Form::Other
        }
    }
}
