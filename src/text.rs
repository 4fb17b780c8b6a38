//! Users' text: the form that is stored, the form that is compared, and how it is quoted back.

use std::borrow::Cow;
use std::fmt::Display;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::{decompose_canonical, is_combining_mark};

use crate::algo::merge_sort_by_key;

/// The stored form: NFC, trimmed, with each run of white space as one space.
pub fn clean(text: &str) -> Cow<'_, str> {
    let text = text.trim();
    if text.chars().all(is_plain) {
        if !text.as_bytes().windows(2).any(|pair| pair == b"  ") {
            return Cow::Borrowed(text);
        }
        let (mut single, mut previous) = (text.to_owned(), '.');
        single.retain(|c| (std::mem::replace(&mut previous, c), c) != (' ', ' '));
        return Cow::Owned(single);
    }
    let visible = text
        .replace(['\u{feff}', '\u{200b}', '\u{ad}'], "")
        .replace('\0', " ");
    Cow::Owned(
        visible
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
            .nfc()
            .collect(),
    )
}

/// Printable ASCII and the precomposed Latin letters, which need no normalizing.
fn is_plain(c: char) -> bool {
    matches!(c, ' '..='~' | '\u{c0}'..='\u{24f}')
}

/// The form in which names are compared: no case, no accents, no spaces.
pub fn name_key(name: &str) -> String {
    let mut key = String::with_capacity(name.len());
    for c in name.chars().filter(|c| !c.is_whitespace()) {
        if c.is_ascii() {
            key.push(c.to_ascii_lowercase());
            continue;
        }
        for lower in c.to_lowercase() {
            decompose_canonical(lower, |part| match part {
                'ß' => key.push_str("ss"),
                'æ' => key.push_str("ae"),
                'œ' => key.push_str("oe"),
                'ø' => key.push('o'),
                'ł' => key.push('l'),
                'đ' | 'ð' => key.push('d'),
                'ı' => key.push('i'),
                '’' => key.push('\''),
                _ if is_combining_mark(part) => {}
                _ => key.push(part),
            });
        }
    }
    key
}

/// The words of a name, each as a key.
pub fn name_words(name: &str) -> Vec<String> {
    let separates = |c: char| !c.is_alphanumeric() && !is_combining_mark(c);
    name.split(separates)
        .filter(|word| !word.is_empty())
        .map(name_key)
        .collect()
}

/// Keeps the few names nearest to a mistyped one, out of any number offered.
pub struct Suggestions {
    key: String,
    words: Vec<String>,
    nearest: Vec<(usize, String)>,
}

impl Suggestions {
    const MOST: usize = 5;

    pub fn new(typed: &str) -> Self {
        Suggestions {
            key: name_key(typed),
            words: name_words(typed),
            nearest: Vec::new(),
        }
    }

    pub fn offer(&mut self, name: &str, key: &str) {
        let Some(distance) = self.distance(name, key) else {
            return;
        };
        if self.nearest.iter().all(|(_, kept)| kept != name) {
            self.nearest.push((distance, name.to_owned()));
            self.nearest = merge_sort_by_key(std::mem::take(&mut self.nearest), Clone::clone);
            self.nearest.truncate(Self::MOST);
        }
    }

    pub fn names(self) -> Vec<String> {
        self.nearest.into_iter().map(|(_, name)| name).collect()
    }

    /// Edits apart, or else as one edit if every typed word is in the name, give or take a slip.
    fn distance(&self, name: &str, key: &str) -> Option<usize> {
        let holds_words = || {
            let initials_fit = self
                .words
                .iter()
                .all(|typed| typed.chars().next().is_some_and(|c| key.contains(c)));
            initials_fit && !self.words.is_empty() && {
                let words = name_words(name);
                let fits = |typed: &String, word: &String| {
                    word.starts_with(typed)
                        || (typed.len() > 3 && edits_within(typed, word, 1).is_some())
                };
                self.words
                    .iter()
                    .all(|typed| words.iter().any(|word| fits(typed, word)))
            }
        };
        match edits_within(&self.key, key, ((self.key.len() + 1) / 3).clamp(1, 4)) {
            Some(edits @ ..=1) => Some(edits),
            _ if holds_words() => Some(2),
            edits => edits.map(|edits| edits + 1),
        }
    }
}

/// The edit distance, if it is at most `most`.
pub fn edits_within(a: &str, b: &str, most: usize) -> Option<usize> {
    const LONGEST: usize = 200;
    if a.len().abs_diff(b.len()) > most || a.len() > LONGEST {
        return None;
    }
    // An edit brings or takes at most one kind of character, which rules out most pairs cheaply.
    let kinds = |text: &str| text.chars().fold(0u64, |set, c| set | 1 << (c as u32 % 64));
    if (kinds(a) ^ kinds(b)).count_ones() as usize > 2 * most {
        return None;
    }
    Some(strsim::osa_distance(a, b)).filter(|&edits| edits <= most)
}

/// A value between Spanish quotes, cut short if it is long.
pub fn quoted(value: &str) -> String {
    const LONGEST: usize = 80;
    match value.char_indices().nth(LONGEST) {
        Some((cut, _)) => format!("«{}…»", &value[..cut]),
        None => format!("«{value}»"),
    }
}

/// `1 partida`, `2 partidas`.
pub fn counted<N: Display + PartialEq + From<u8>>(
    count: N,
    singular: &str,
    plural: &str,
) -> String {
    format!(
        "{count} {}",
        if count == N::from(1) {
            singular
        } else {
            plural
        }
    )
}

/// `a, b y c`, with the given conjunction. `y` and `o` become `e` and `u` before their own sound.
pub fn listed(items: &[impl AsRef<str>], conjunction: &str) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    let Some((last, before)) = items.split_last().filter(|(_, before)| !before.is_empty()) else {
        return items.concat();
    };
    let key = name_key(last.trim_start_matches('«'));
    let conjunction = match (
        conjunction,
        key.strip_prefix('h').unwrap_or(&key).as_bytes(),
    ) {
        ("y", [b'i', next, ..]) if next.is_ascii_alphabetic() && !b"aeou".contains(next) => "e",
        ("o", [b'o', ..]) => "u",
        _ => conjunction,
    };
    format!("{} {conjunction} {last}", before.join(", "))
}

/// Whether a character could drive a terminal, break a file format or reorder the text around it.
pub fn is_unsafe(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// The text with each unsafe character shown as `�`.
pub fn inert(text: &str) -> Cow<'_, str> {
    if text.contains(is_unsafe) {
        Cow::Owned(text.replace(is_unsafe, "\u{fffd}"))
    } else {
        Cow::Borrowed(text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stored_text_is_composed_and_single_spaced() {
        assert_eq!(clean(" Jose\u{301} \u{a0}\tMun\u{303}oz\n"), "José Muñoz");
        assert_eq!(clean("a  b"), "a b");
    }

    #[test]
    fn keys_ignore_case_accents_and_spacing() {
        assert_eq!(name_key("Erdős, Pál"), name_key("ERDOS,PAL"));
        assert_eq!(name_key("Íñigo Łoś"), "inigolos");
    }

    #[test]
    fn conjunctions_avoid_their_own_sound() {
        assert_eq!(listed(&["Ana", "Luis", "Íñigo"], "y"), "Ana, Luis e Íñigo");
        assert_eq!(listed(&["agua", "hielo"], "y"), "agua y hielo");
        assert_eq!(listed(&["«Eva»", "«Olga»"], "o"), "«Eva» u «Olga»");
    }

    #[test]
    fn suggestions_put_slips_before_partial_names() {
        let mut suggestions = Suggestions::new("Kevn");
        for name in ["Uma", "Kevin Bacon", "Kevin", "Kevin"] {
            suggestions.offer(name, &name_key(name));
        }
        assert_eq!(suggestions.names(), ["Kevin", "Kevin Bacon"]);
    }
}
