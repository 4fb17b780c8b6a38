//! Whether two names may be one, as two people would write it.

mod forms;

pub use self::forms::{usual_form, usual_given_name};
use super::person::Sex;
use crate::names::{pair_words, typos_within};
use crate::text::name_words;

/// These words come and go between records.
const PARTICLES: [&str; 19] = [
    "de", "del", "la", "las", "los", "y", "e", "da", "do", "dos", "das", "di", "du", "der", "of",
    "the", "and", "van", "von",
];
/// So do these, before a name.
const TITLES: [&str; 20] = [
    "don", "dona", "dn", "dna", "sr", "sra", "fray", "sor", "dr", "dra", "mr", "mrs", "sir",
    "lady", "lord", "rev", "king", "queen", "prince", "princess",
];
/// What files put where they know no name.
const PLACEHOLDERS: [&str; 23] = [
    "sin",
    "nombre",
    "desconocido",
    "desconocida",
    "hijo",
    "hija",
    "nino",
    "nina",
    "parvulo",
    "parvula",
    "nn",
    "n",
    "unknown",
    "unnamed",
    "living",
    "private",
    "infant",
    "stillborn",
    "child",
    "baby",
    "son",
    "daughter",
    "dau",
];
/// Spellings of one sound, in the order in which they are replaced.
const SOUNDS: [(&str, &str); 15] = [
    ("ph", "f"),
    ("h", ""),
    ("v", "b"),
    ("w", "b"),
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

/// All the words of a text, each as a key. `Mª` and `M.ª` are `ma`.
fn keys(text: &str) -> Vec<String> {
    if !text.contains(['ª', 'º', 'ç', 'Ç']) {
        return name_words(text);
    }
    let raised = text.replace(".ª", "ª").replace(".º", "º");
    let lowered = raised.replace('ª', "a").replace('º', "o");
    name_words(&lowered.replace(['ç', 'Ç'], "z"))
}

/// The words that tell a person, each as a key, with the given name first.
pub fn words(name: &str) -> Vec<String> {
    let mut words = keys(name);
    if let Some((surnames, _)) = name.split_once(',') {
        let is_given = |word: &String| usual_given_name(&sound(word.clone()), None).is_some();
        let comma = keys(surnames).len();
        if words.get(comma).is_some_and(is_given) {
            words.rotate_left(comma);
        }
    }
    let is_title = |word: &str| TITLES.contains(&word) || name.starts_with("D. ");
    if words.len() > 1 && is_title(&words[0]) {
        words.remove(0);
    }
    words.retain(|word| !PARTICLES.contains(&word.as_str()));
    words.truncate(MOST_WORDS);
    words
}

pub fn is_placeholder(word: &str) -> bool {
    PLACEHOLDERS.contains(&word)
}

/// The words that tell a person, each as its usual form sounds, between spaces.
pub fn sounded(name: &str, sex: Option<Sex>) -> String {
    let words = words(name);
    // `Son Smith` says no more than that he was a Smith.
    if words.first().is_some_and(|word| is_placeholder(word)) {
        return String::new();
    }
    let sounds: Vec<String> = words.into_iter().map(sound).collect();
    Vec::from_iter(sounds.iter().map(|sound| usual_form(sound, sex))).join(" ")
}

/// The word is one of [`words`].
pub fn sound(mut word: String) -> String {
    if is_a_number(&word) || word.len() == 1 {
        return word;
    }
    // Latin and old Spanish write `Ioannes` and `Iuan`.
    if matches!(word.as_bytes(), [b'i', b'a' | b'e' | b'o' | b'u', ..]) {
        word.replace_range(..1, "j");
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
pub fn is_a_number(word: &str) -> bool {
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
pub fn is_a_typo(a: &str, b: &str) -> bool {
    a.len().max(b.len()) >= SHORTEST_WITH_TYPO
        && !is_a_number(a)
        && !is_a_number(b)
        && typos_within(a, b, 1).is_some()
        && a.trim_end_matches(['a', 'o']) != b.trim_end_matches(['a', 'o'])
}

pub fn are_alike(one_name: &str, other_name: &str) -> bool {
    likeness(&sounded(one_name, None), &sounded(other_name, None)).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_name_are_alike_and_relatives_are_not() {
        let of = |a, b| likeness(&sounded(a, None), &sounded(b, None));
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
