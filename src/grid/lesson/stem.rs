//! Whether a clue gives its answer away by a word of the same family.

use crate::grid::{Entry, letters};

/// These words start many that are not related to them: `con` and `conejo`, `para` and `parado`.
const FUNCTION_WORDS: [&str; 36] = [
    "algo", "ante", "cada", "como", "con", "contra", "cual", "cuando", "del", "desde", "donde",
    "entre", "esta", "estas", "este", "esto", "estos", "hay", "las", "los", "mas", "muy", "para",
    "pero", "por", "que", "ser", "sin", "sobre", "son", "sus", "tan", "tras", "una", "uno", "unos",
];
/// The endings of gender, number and the commonest forms of a verb, longest first.
const ENDINGS: [&str; 11] = [
    "ar", "er", "ir", "as", "es", "os", "an", "en", "a", "e", "o",
];
const SHORTEST_WORD: usize = 3;
/// A stem this long reveals the answer when it starts another word.
const REVEALING_STEM: usize = 4;
/// So many letters in common are seldom chance.
const REVEALING_RUN: usize = 5;

/// The first word of the clue that shares a stem with the answer, or with one of its words.
pub fn revealing_word(entry: &Entry) -> Option<&str> {
    first_related(entry, are_cognate)
}

/// A wider net, for clues that nobody chose and that cost nothing to pass over. It takes
/// `violáceo` and `violeta` for cognates, and also `cuerda` and `cuerpo`.
pub fn may_reveal_answer(entry: &Entry) -> bool {
    let may_be_cognate =
        |a: &str, b: &str| common_start(a, b) >= REVEALING_STEM || are_cognate(a, b);
    first_related(entry, may_be_cognate).is_some()
}

fn first_related(entry: &Entry, are_related: impl Fn(&str, &str) -> bool) -> Option<&str> {
    let answer: Vec<String> = content_words(&entry.word).map(|(_, key)| key).collect();
    content_words(&entry.clue)
        .find(|(_, key)| answer.iter().any(|part| are_related(part, key)))
        .map(|(word, _)| word)
}

/// The words that carry meaning, each with its letters.
fn content_words(text: &str) -> impl Iterator<Item = (&str, String)> {
    text.split(|c: char| !c.is_alphabetic())
        .filter(|word| length(word) >= SHORTEST_WORD)
        .map(|word| (word, letters(word)))
        .filter(|(_, key)| !FUNCTION_WORDS.contains(&key.as_str()))
}

fn are_cognate(a: &str, b: &str) -> bool {
    stem(a) == stem(b)
        || common_start(a, b) >= REVEALING_RUN
        || derives_from(a, b)
        || derives_from(b, a)
}

fn common_start(a: &str, b: &str) -> usize {
    a.chars().zip(b.chars()).take_while(|(a, b)| a == b).count()
}

/// `panadero` from `pan`, `cantor` from `canta`, `lavadora` from `lavar`, `ilegal` from `legal`.
fn derives_from(word: &str, root: &str) -> bool {
    let starts_with = |stem: &str| length(stem) >= REVEALING_STEM && word.starts_with(stem);
    word.starts_with(root)
        || starts_with(stem(root))
        || root.strip_suffix(['r', 's', 'n']).is_some_and(starts_with)
        || (length(root) >= REVEALING_RUN && word.contains(root))
}

fn stem(word: &str) -> &str {
    let mut stems = ENDINGS.iter().filter_map(|end| word.strip_suffix(end));
    let stem = stems.find(|stem| length(stem) >= SHORTEST_WORD);
    stem.unwrap_or(word)
}

fn length(word: &str) -> usize {
    word.chars().count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_of_the_same_family_tells() {
        let cases = [
            ("espantoso", "Que causa espanto", Some("espanto")),
            ("cantor", "El que canta", Some("canta")),
            ("nutriente", "Base de la nutrición", Some("nutrición")),
            ("panadero", "Hace pan", Some("pan")),
            ("ilegal", "Que no es legal", Some("legal")),
            ("niña", "Hermana del niño", Some("niño")),
            ("Mar Muerto", "Lago donde todo ha muerto", Some("muerto")),
            ("conejo", "Animal con orejas largas", None),
            ("planeta", "En el nuestro hay plantas", None),
            ("lavadora", "Sirve para lavar", Some("lavar")),
            ("caña", "Blanca como una cana", None),
        ];
        for (word, clue, expected) in cases {
            let entry = Entry {
                word: word.into(),
                syllables: Vec::new(),
                clue: clue.into(),
            };
            assert_eq!(revealing_word(&entry), expected, "{word}");
            assert_eq!(
                may_reveal_answer(&entry),
                expected.is_some() || word == "planeta"
            );
        }
    }
}
