//! Whether two names may be one, as two people would write it.

use crate::names::{pair_words, typos_within};
use crate::text::name_words;

/// These words come and go between records.
const PARTICLES: [&str; 14] = [
    "de", "del", "la", "las", "los", "y", "e", "da", "do", "di", "of", "the", "van", "von",
];
/// What files put where they know no name.
const PLACEHOLDERS: [&str; 16] = [
    "sin",
    "nombre",
    "desconocido",
    "desconocida",
    "nn",
    "n",
    "unknown",
    "unnamed",
    "living",
    "private",
    "infant",
    "stillborn",
    "child",
    "son",
    "daughter",
    "dau",
];
/// Spellings of one sound, in the order in which they are replaced.
const SOUNDS: [(&str, &str); 14] = [
    ("ph", "f"),
    ("h", ""),
    ("v", "b"),
    ("y", "i"),
    ("z", "s"),
    ("ce", "se"),
    ("ci", "si"),
    ("qu", "c"),
    ("k", "c"),
    ("x", "j"),
    ("ge", "je"),
    ("gi", "ji"),
    ("np", "mp"),
    ("nb", "mb"),
];
/// A shorter word is one typo away from too many others.
const SHORTEST_WITH_TYPO: usize = 5;
/// No more of a name's words are compared.
const MOST_WORDS: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Likeness {
    /// The same words, in any order and any spelling of their sounds.
    Same,
    /// One has a typo, or lacks some words.
    Near,
}

/// The words that tell a person, each as it sounds, between spaces.
pub fn sounded(name: &str) -> String {
    let mut words = name_words(name);
    words.retain(|word| !PARTICLES.contains(&word.as_str()));
    // `Son Smith` says no more than that he was a Smith.
    if words
        .first()
        .is_some_and(|word| PLACEHOLDERS.contains(&word.as_str()))
    {
        return String::new();
    }
    let sounds: Vec<String> = words.into_iter().take(MOST_WORDS).map(sound).collect();
    sounds.join(" ")
}

fn sound(mut word: String) -> String {
    if is_a_number(&word) || word.len() == 1 {
        return word;
    }
    for (spelling, sound) in SOUNDS {
        if word.contains(spelling) {
            word = word.replace(spelling, sound);
        }
    }
    let mut letters: Vec<char> = word.chars().collect();
    letters.dedup();
    letters.into_iter().collect()
}

/// Figures, or a king's numeral.
fn is_a_number(word: &str) -> bool {
    word.bytes().any(|byte| byte.is_ascii_digit())
        || word.bytes().all(|byte| b"ivx".contains(&byte))
}

/// Both names are [`sounded`].
pub fn likeness(a: &str, b: &str) -> Option<Likeness> {
    if a.is_empty() || b.is_empty() {
        return None;
    }
    if a == b {
        return Some(Likeness::Same);
    }
    let count = |name: &str| name.bytes().filter(|&byte| byte == b' ').count() + 1;
    let (shorter, longer) = if count(a) <= count(b) { (a, b) } else { (b, a) };
    if count(shorter) == 1 {
        return None;
    }
    let pairing = pair_words(shorter.split(' '), longer.split(' '), str::eq, is_a_typo)?;
    match pairing.loose {
        0 if count(shorter) == count(longer) => Some(Likeness::Same),
        // Two surnames alone would fit every sibling.
        0 | 1 if pairing.has_first_word => Some(Likeness::Near),
        _ => None,
    }
}

/// `Antonio` for `Antonia`, or `Manuel` for `Manuela`, is none.
fn is_a_typo(a: &str, b: &str) -> bool {
    a.len().max(b.len()) >= SHORTEST_WITH_TYPO
        && !is_a_number(a)
        && !is_a_number(b)
        && typos_within(a, b, 1).is_some()
        && a.trim_end_matches(['a', 'o']) != b.trim_end_matches(['a', 'o'])
}

pub fn are_alike(one_name: &str, other_name: &str) -> bool {
    likeness(&sounded(one_name), &sounded(other_name)).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_name_are_alike_and_relatives_are_not() {
        let of = |a, b| likeness(&sounded(a), &sounded(b));
        assert_eq!(
            of("Ysabel Ximénez de Vera", "Jiménez Bera, Isabel"),
            Some(Likeness::Same)
        );
        assert_eq!(of("Luis Paz", "Luis Paz Rey"), Some(Likeness::Near));
        assert_eq!(of("Luis Fernandes", "Luis Fenrández"), Some(Likeness::Near));
        for (a, b) in [
            ("Felipe II", "Felipe III"),
            ("Antonio Paz", "Antonia Paz"),
            ("Paz Rey", "Luis Paz Rey"),
            ("Luis", "Luis Paz"),
            ("(sin nombre)", "(sin nombre)"),
            ("Vaca 10011", "Vaca 10001"),
        ] {
            assert_eq!(of(a, b), None, "{a}");
        }
    }
}
