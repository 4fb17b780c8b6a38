//! Searching for an opening by a part of its name.

use super::Opening;
use crate::chess::game::header::GameHeader;
use crate::chess::search::filter::Fragment;
use crate::text::push_spaced_key;

/// Words that players also use, each with what the table says instead.
const SYNONYMS: [(&str, &str); 14] = [
    ("defence", "defense"),
    ("centre", "center"),
    ("declinado", "rehusado"),
    ("declinada", "rehusada"),
    ("gruenfeld", "grunfeld"),
    ("saemisch", "samisch"),
    ("petroff", "petrov"),
    ("alekhin", "alekhine"),
    ("aliojin", "alekhine"),
    ("nimzovich", "nimzowitsch"),
    ("nimzovitch", "nimzowitsch"),
    ("qgd", "queens gambit declined"),
    ("qga", "queens gambit accepted"),
    ("spanish", "ruy lopez"),
];

/// What `--apertura` asks for: part of a game's tags, or of the table's name in either language.
#[derive(Clone)]
pub struct OpeningPattern {
    in_tags: Fragment,
    /// Whether each opening of the table fits.
    fitting: Vec<bool>,
}

impl OpeningPattern {
    /// `None` if the text is blank.
    pub fn new(text: &str) -> Option<OpeningPattern> {
        Some(OpeningPattern {
            in_tags: Fragment::new(text)?,
            fitting: fitting(text),
        })
    }

    pub fn admits(&self, header: &GameHeader) -> bool {
        let tags = [header.opening_tag, header.variation_tag];
        let place = header.reached_opening.map(|id| usize::from(id.0));
        place.and_then(|place| self.fitting.get(place)) == Some(&true)
            || tags
                .into_iter()
                .any(|tag| !tag.is_empty() && self.in_tags.is_in(tag))
    }
}

/// Only the strictest reading of the text that finds some opening counts. So `slav` leaves out the
/// Yugoslav Attack, and `siciliana najdorf` still finds `Defensa siciliana: variante Najdorf`.
fn fitting(text: &str) -> Vec<bool> {
    let names = Opening::all().map(|it| [words(it.name), words(it.english)]);
    let names: Vec<[String; 2]> = names.collect();
    let those_that = |fit: &dyn Fn(&String) -> bool| -> Vec<bool> {
        names.iter().map(|both| both.iter().any(fit)).collect()
    };
    let wanted = with_synonyms(&words(text));
    if wanted.is_empty() {
        return Vec::new();
    }
    let unspaced = wanted.replace(' ', "");
    if text.starts_with('=') {
        return those_that(&|name| name.replace(' ', "") == unspaced);
    }
    let each_word: Vec<String> = wanted
        .split_whitespace()
        .map(|word| format!(" {word}"))
        .collect();
    let readings: [&dyn Fn(&String) -> bool; 3] = [
        &|name| name.contains(&wanted),
        &|name| each_word.iter().all(|word| name.contains(word)),
        &|name| name.replace(' ', "").contains(&unspaced),
    ];
    let mut found = readings.into_iter().map(those_that);
    found.find(|fit| fit.contains(&true)).unwrap_or_default()
}

/// A text without case, accents or punctuation, and with a space before each word.
fn words(text: &str) -> String {
    let mut key = String::with_capacity(text.len());
    push_spaced_key(&mut key, text);
    key.retain(|mark| mark != '\'');
    let words = key.split(|mark: char| !mark.is_alphanumeric());
    words
        .filter(|word| !word.is_empty())
        .flat_map(|word| [" ", word])
        .collect()
}

fn with_synonyms(words: &str) -> String {
    let replaced = words.split(' ').map(|word| {
        let synonym = SYNONYMS.iter().find(|(other, _)| *other == word);
        synonym.map_or(word, |(_, usual)| usual)
    });
    replaced.collect::<Vec<_>>().join(" ")
}
