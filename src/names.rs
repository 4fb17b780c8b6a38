//! Matching names that are not spelled alike, for players, people and files.
//!
//! Names are compared by their *keys* and *words*, which [`crate::text`] makes. A *typo* is one edit:
//! a letter added, dropped, changed, or swapped with the next. Each area decides how many it forgives.

use crate::algo::TopK;
use crate::text::{name_key, name_words};

/// How many names are suggested for a mistyped one.
pub const MOST_SUGGESTIONS: usize = 5;
/// The [`distance`] of a name that holds all the typed words: after one typo, and before two.
pub const PARTIAL_NAME_DISTANCE: usize = 2;

/// Keeps the few names nearest to a mistyped one, out of any number offered.
pub struct Suggestions {
    key: String,
    words: Vec<String>,
    /// Each name after its distance.
    nearest: TopK<(usize, String)>,
}

impl Suggestions {
    pub fn new(typed: &str) -> Self {
        Suggestions {
            key: name_key(typed),
            words: name_words(typed),
            nearest: TopK::distinct(MOST_SUGGESTIONS, PartialEq::eq),
        }
    }

    pub fn offer(&mut self, name: &str, key: &str) {
        let allowed = allowed_typos(self.key.len());
        let typos = typos_within(&self.key, key, allowed);
        let within = |most| typos.filter(|&typos| typos <= most);
        if let Some(distance) = distance(allowed, within, || self.is_part_of(name, key)) {
            self.nearest.offer((distance, name.to_owned()));
        }
    }

    pub fn names(self) -> Vec<String> {
        self.nearest.ranked().map(|(_, name)| name).collect()
    }

    fn is_part_of(&self, name: &str, key: &str) -> bool {
        // The initials rule out most names without splitting them.
        let has_initial = |typed: &String| typed.chars().next().is_some_and(|c| key.contains(c));
        self.words.iter().all(has_initial)
            && is_partial_name(&self.words, name_words(name).iter().map(String::as_str))
    }
}

/// A longer name has room for more typos, up to a limit.
pub fn allowed_typos(length: usize) -> usize {
    const LETTERS_PER_TYPO: usize = 3;
    const MOST_TYPOS: usize = 4;
    ((length + 1) / LETTERS_PER_TYPO).clamp(1, MOST_TYPOS)
}

/// What suggestions are ranked by, or `None` for a name too far from the typed one.
/// The two comparisons are costly, so each is made only if it is needed.
pub fn distance(
    allowed_typos: usize,
    typos_within: impl Fn(usize) -> Option<usize>,
    is_partial_name: impl FnOnce() -> bool,
) -> Option<usize> {
    typos_within(1)
        .or_else(|| is_partial_name().then_some(PARTIAL_NAME_DISTANCE))
        .or_else(|| typos_within(allowed_typos).map(|typos| typos + 1))
}

/// Whether each typed word is the start of some word of a name, or that word with one typo.
pub fn is_partial_name<'a>(typed: &[String], words: impl Iterator<Item = &'a str> + Clone) -> bool {
    // A shorter word is one typo away from too many others.
    const SHORTEST_WITH_TYPO: usize = 4;
    let is_in_name = |typed: &String| {
        let may_have_typo = typed.len() >= SHORTEST_WITH_TYPO;
        words.clone().any(|word| {
            word.starts_with(typed) || (may_have_typo && typos_within(typed, word, 1).is_some())
        })
    };
    !typed.is_empty() && typed.iter().all(is_in_name)
}

/// How the words of a short name found partners among those of a longer one.
pub struct Pairing {
    /// How many were only similar to theirs.
    pub loose: usize,
    /// Whether the longer name's first word is one of the partners.
    pub has_first_word: bool,
}

/// Gives each of the shorter name's words a partner of its own: one that `is_same` or, failing
/// that, one that `is_similar`. Words after the 128th are nobody's partner.
pub fn pair_words<'a>(
    shorter: impl Iterator<Item = &'a str>,
    longer: impl Iterator<Item = &'a str> + Clone,
    is_same: impl Fn(&str, &str) -> bool,
    is_similar: impl Fn(&str, &str) -> bool,
) -> Option<Pairing> {
    let mut taken = 0_u128;
    let mut loose = 0;
    for word in shorter {
        let places = (0..u128::BITS).zip(longer.clone());
        let mut free = places.filter(|(place, _)| taken & (1 << place) == 0);
        let same = free.clone().find(|(_, other)| is_same(word, other));
        loose += usize::from(same.is_none());
        let (place, _) = same.or_else(|| free.find(|(_, other)| is_similar(word, other)))?;
        taken |= 1 << place;
    }
    Some(Pairing {
        loose,
        has_first_word: taken & 1 == 1,
    })
}

/// The edit distance, if it is at most `most`.
pub fn typos_within(a: &str, b: &str, most: usize) -> Option<usize> {
    // The distance costs the product of the two lengths.
    const LONGEST: usize = 200;
    if a.len().abs_diff(b.len()) > most || a.len() > LONGEST {
        return None;
    }
    // A typo brings and takes at most one kind of character, which rules out most pairs cheaply.
    let unshared_kinds = character_kinds(a) ^ character_kinds(b);
    if unshared_kinds.count_ones() as usize > 2 * most {
        return None;
    }
    let typos = strsim::osa_distance(a, b);
    (typos <= most).then_some(typos)
}

/// A text's characters as a set of bits. Several characters share each bit.
fn character_kinds(text: &str) -> u64 {
    let mut kinds = 0;
    for c in text.chars() {
        kinds |= 1 << (u32::from(c) % u64::BITS);
    }
    kinds
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn suggestions_put_typos_before_partial_names() {
        let mut suggestions = Suggestions::new("Kevn");
        for name in ["Uma", "Kevin Bacon", "Kevin", "Kevin"] {
            suggestions.offer(name, &name_key(name));
        }
        assert_eq!(suggestions.names(), ["Kevin", "Kevin Bacon"]);
    }
}
