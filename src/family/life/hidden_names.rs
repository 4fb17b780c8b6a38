//! Whether a note, or the name of a file, gives away someone who is hidden.

use foldhash::HashSet;
use unicode_normalization::UnicodeNormalization;

use crate::text::{name_key, name_words};

/// Of a longer name, so many words say enough.
const LONGEST_FORM: usize = 4;
/// These are in names, and name nobody.
const COMMON_WORDS: &str = "del las los van von der the and sin nombre living private unknown desconocido \
                            desconocida son daughter child infant baby wife hijo hija esposa";
/// The name that follows one of these is that of a church or a town.
const SAINTS: &str = "san santa santo sant sao saint sainte sankt sta sto st";

/// A name that someone who is shown also has is not among them, since it gives nobody away.
#[derive(Default)]
pub struct HiddenNames {
    /// The ways in which each is written, with no spaces.
    forms: HashSet<String>,
    /// The names of one word, such as `Rosa`, which count only with their capital.
    singles: HashSet<String>,
    /// All the words of each longer name but its last.
    given: HashSet<String>,
    words: HashSet<String>,
}

impl HiddenNames {
    pub fn add_hidden(&mut self, name: &str) {
        let words = telling_words(name);
        match &words[..] {
            [only] => self.singles.extend([only.clone()]),
            [] => {}
            [given @ .., _] => {
                self.given.extend(given.iter().cloned());
                self.forms.extend(forms(&words));
            }
        }
        self.words.extend(words);
    }

    /// It follows every [`HiddenNames::add_hidden`].
    pub fn add_shown(&mut self, name: &str) {
        let words = telling_words(name);
        for text in forms(&words).iter().chain(&words) {
            self.forms.remove(text);
            self.singles.remove(text);
            self.given.remove(text);
            self.words.remove(text);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.forms.is_empty() && self.words.is_empty()
    }

    pub fn are_in(&self, text: &str) -> bool {
        if self.is_empty() {
            return false;
        }
        let words = telling_words(text);
        let mut runs = (1..=LONGEST_FORM).flat_map(|length| words.windows(length));
        let written = text.split(|c: char| !c.is_alphanumeric());
        let mut proper = written.filter(|word| word.starts_with(char::is_uppercase));
        runs.any(|run| self.forms.contains(&run.concat()))
            || proper.any(|word| self.singles.contains(&name_key(word)))
    }

    /// Only in a note is a given name enough. In an event or a source it is far more often a town or a month.
    pub fn are_in_note(&self, text: &str) -> bool {
        !self.is_empty() && (self.are_in(text) || self.has_given_name(text))
    }

    /// As in `su nieta Inés`. A saint, or a witness with another surname, is someone else.
    fn has_given_name(&self, text: &str) -> bool {
        let composed = String::from_iter(text.nfc());
        // Each has the one space or sign that ends it.
        let words = Vec::from_iter(composed.split_inclusive(|c: char| !c.is_alphanumeric()));
        let key = |word: &str| name_words(word).concat();
        let is_saint = |word: &str| SAINTS.split(' ').any(|saint| saint == key(word));
        let is_surname =
            |word: &&str| word.starts_with(char::is_uppercase) && word.contains(char::is_lowercase);
        (0..words.len()).any(|place| {
            let (word, mut earlier) = (words[place], words[..place].iter().rev());
            word.starts_with(char::is_uppercase)
                && self.given.contains(&key(word))
                && !earlier
                    .find(|it| **it != " ")
                    .is_some_and(|it| is_saint(it))
                && !(word.ends_with(' ') && words.get(place + 1).is_some_and(is_surname))
        })
    }

    /// Here one word is enough, as in `fotos/NoraBebe2.jpg`.
    pub fn are_in_file_name(&self, path: &str) -> bool {
        let mut spaced = String::new();
        for letter in percent_decoded(path).chars() {
            let starts_word = letter.is_uppercase() && spaced.ends_with(char::is_lowercase);
            if starts_word || letter.is_numeric() {
                spaced.push(' ');
            }
            if !letter.is_numeric() {
                spaced.push(letter);
            }
        }
        let has_word = telling_words(&spaced)
            .iter()
            .any(|it| self.is_at_an_end(it));
        has_word || self.are_in(&spaced) || self.are_in(path)
    }

    /// As in `fotonora`. A shorter word is part of too many others.
    fn is_at_an_end(&self, word: &str) -> bool {
        const SHORTEST: usize = 4;
        let is_hidden = |part: &str| part.len() >= SHORTEST && self.words.contains(part);
        let mut splits = word.char_indices().map(|(place, _)| word.split_at(place));
        self.words.contains(word) || splits.any(|(start, end)| is_hidden(start) || is_hidden(end))
    }
}

fn telling_words(text: &str) -> Vec<String> {
    let mut words = name_words(text);
    words.retain(|word| {
        let is_common = COMMON_WORDS.split(' ').any(|common| common == word);
        word.len() > 2 && word.contains(char::is_alphabetic) && !is_common
    });
    words
}

/// The name from its start, and its first word beside each of those that may be its surname.
fn forms(words: &[String]) -> Vec<String> {
    let [first, others @ ..] = words else {
        return Vec::new();
    };
    let lengths = 2..=words.len().min(LONGEST_FORM);
    let mut forms: Vec<String> = lengths.map(|length| words[..length].concat()).collect();
    for surname in others.iter().rev().take(2) {
        forms.extend([format!("{first}{surname}"), format!("{surname}{first}")]);
    }
    forms
}

/// GEDCOM 7 writes a file's name as a URL.
fn percent_decoded(path: &str) -> String {
    let mut pieces = path.split('%');
    let mut bytes = Vec::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        let code = piece
            .get(..2)
            .and_then(|it| u8::from_str_radix(it, 16).ok());
        bytes.push(code.unwrap_or(b' '));
        bytes.extend(piece[if code.is_some() { 2 } else { 0 }..].bytes());
    }
    String::from_utf8_lossy(&bytes).into()
}
