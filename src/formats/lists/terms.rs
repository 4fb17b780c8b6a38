//! Telling a term, a title and a sentence of words from other text.

use super::most;
use crate::formats::table::{Role, is_text, word_count};
use crate::text::name_words;

const MOST_WORDS_IN_TERM: usize = 5;
const TITLE_WORDS: &str = "tema unidad leccion capitulo bloque vocabulario glosario lista listado \
    palabras conceptos terminos definiciones rosco pasapalabra ficha actividad ejercicio repaso \
    titulo curso asignatura refranes refranero frases citas dichos proverbios";
const CONJUNCTIONS: [&str; 4] = [" y ", " e ", " Y ", " E "];
/// No text goes far without one of these.
const LINKING_WORDS: &str = "a al con de del el en es la las lo los no por que se su un una y";

fn is_among(word: &str, list: &str) -> bool {
    list.split_whitespace().any(|listed| listed == word)
}

/// A term without its quotes, its full stop, or a note such as `(m.)`.
pub fn bare(term: &str) -> &str {
    let term = term.trim();
    let noted = term.strip_suffix(')').and_then(|it| it.rsplit_once('('));
    let term = noted.map_or(term, |(before, _)| before);
    term.trim_matches(|c| " \t.,;:*_\"«»“”".contains(c))
}

pub fn is_term(text: &str) -> bool {
    let term = bare(text);
    let is_spelled = |c: char| c.is_alphabetic() || " -'’".contains(c);
    term.starts_with(char::is_alphabetic)
        && term.chars().all(is_spelled)
        && word_count(term) <= MOST_WORDS_IN_TERM
}

/// A term that could not be a sentence: `isla`, `sistema solar`, `estrella de mar`.
pub fn is_short_term(text: &str) -> bool {
    let term = bare(text);
    let words = name_words(term);
    let is_compound = words.len() == 3 && matches!(words[1].as_str(), "de" | "del");
    is_term(term) && (words.len() <= 2 || is_compound || !is_text(term))
}

pub fn is_running_text(line: &str) -> bool {
    let is_linking =
        |word: &str| word.len() > 1 && is_among(&bare(word).to_lowercase(), LINKING_WORDS);
    is_text(line) && (line.split(' ').any(is_linking) || line.contains([',', '«', '“', '¿', '¡']))
}

pub fn starts_with_article(text: &str) -> bool {
    ["El ", "La ", "Los ", "Las "]
        .iter()
        .any(|it| text.starts_with(it))
}

pub fn starts_like_title(text: &str) -> bool {
    let first = text.split([' ', ':', '\t']).next().unwrap_or_default();
    let words = name_words(first);
    words.first().is_some_and(|it| is_among(it, TITLE_WORDS))
}

/// `Tema 3`, `Unidad IV: …`, or a blank to fill in. No entry looks so, wherever it is.
pub fn is_heading(text: &str) -> bool {
    let is_number = |word: &str| {
        let word = word.trim_end_matches([':', '.']);
        word.starts_with(|c: char| c.is_ascii_digit())
            || (!word.is_empty() && word.chars().all(|c| "IVX".contains(c)))
    };
    let label = text.split_inclusive([':', '|', '\t', ';']).next();
    let is_numbered = label.is_some_and(|it| it.split(' ').skip(1).take(1).any(is_number));
    (is_numbered && starts_like_title(text)) || (text.starts_with("Nombre") && text.contains("__"))
}

/// Whether two texts name a list's columns, as `Palabra - Definición` does.
pub fn are_headers(text: &str, gloss: &str) -> bool {
    matches!(
        (Role::of_header(text), Role::of_header(gloss)),
        (Some(Role::Word), Some(Role::Clue)) | (Some(Role::Phrase), Some(Role::Author))
    )
}

/// The words of `sol, luna y mar.`, which may follow a label such as `Vocabulario:`.
pub fn sentence_words(line: &str) -> Option<Vec<&str>> {
    listed_words(line, false)
}

/// Two words are a word and its clue, unless their line `is_alone` in its list.
pub fn listed_words(line: &str, is_alone: bool) -> Option<Vec<&str>> {
    let labelled = line.rsplit_once(':').filter(|_| starts_like_title(line));
    let sentence = labelled.map_or(line, |(_, rest)| rest).trim();
    if sentence.contains([':', '|', '=']) || sentence.contains(" - ") && sentence.contains(',') {
        return None;
    }
    let mut words: Vec<&str> = sentence.split([',', ';', '\t', '/']).collect();
    let last = words.pop()?;
    let joined = CONJUNCTIONS.iter().find_map(|it| last.rsplit_once(it));
    words.extend(joined.map_or([last, ""], |(one, other)| [one, other]));
    words = words.into_iter().map(bare).collect();
    words.retain(|word| !word.is_empty());
    if let [only] = words[..] {
        // The words may be numbered along the line.
        words = only
            .split(' ')
            .filter(|it| !it.starts_with(char::is_numeric))
            .collect();
        let fewest = if only.contains(" 2. ") { 2 } else { 4 };
        let is_listed =
            |word: &&str| is_term(word) && !is_among(&word.to_lowercase(), LINKING_WORDS);
        return (words.len() >= fewest && words.iter().all(is_listed)).then_some(words);
    }
    // One odd word, such as `CO2`, is left for its own rejection.
    let is_brief = |word: &&str| word_count(word) == 1 || is_short_term(word);
    let is_part = sentence.ends_with(',') || (joined.is_some() && sentence.ends_with('.'));
    let is_list = words.len() > 2 || is_part || is_alone;
    let is_single = |word: &&str| word_count(word) == 1 && is_term(word);
    let are_words = most(&words, is_single) || (words.len() > 3 && most(&words, |it| is_term(it)));
    (is_list && are_words && words.iter().all(is_brief)).then_some(words)
}
