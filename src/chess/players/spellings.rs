use crate::names::{pair_words, typos_within};
use crate::text::name_words;

/// Two spellings of a word start with this many letters in common.
const SHARED_START: usize = 2;

/// The other names that may be a player's: `Carlsen,M`, `Carlsen, Magnus` and `Magnus Carlsen` go together.
pub struct Spellings<'a> {
    name: &'a str,
    words: Vec<String>,
}

impl<'a> Spellings<'a> {
    pub fn of(name: &'a str) -> Self {
        Spellings {
            name,
            words: name_words(name),
        }
    }

    /// Whichever word comes first, another spelling starts like one of these.
    pub fn starts(&self) -> impl Iterator<Item = String> {
        self.words
            .iter()
            .map(|word| word.chars().take(SHARED_START).collect())
    }

    pub fn include(&self, name: &str, key: &str) -> bool {
        if name == self.name || !self.shares_a_start_with(key) {
            return false;
        }
        are_of_one_name(&self.words, &name_words(name))
    }

    /// This rules out most names without splitting them.
    fn shares_a_start_with(&self, key: &str) -> bool {
        let mut starts = self
            .words
            .iter()
            .filter_map(|word| word.get(..SHARED_START));
        starts.any(|start| key.contains(start))
    }
}

/// Each word of the shorter name must be, or abbreviate, one of the other; and one must be whole.
fn are_of_one_name(a: &[String], b: &[String]) -> bool {
    let (shorter, longer) = if b.len() <= a.len() { (b, a) } else { (a, b) };
    let [words, partners] = [shorter, longer].map(|name| name.iter().map(String::as_str));
    let pairing = pair_words(words, partners, are_one_word, abbreviates);
    pairing.is_some_and(|pairing| pairing.loose < shorter.len())
}

/// Whether either word is the start of the other.
fn abbreviates(a: &str, b: &str) -> bool {
    a.starts_with(b) || b.starts_with(a)
}

/// Transliterations differ by several letters: Kortschnoj, Korchnoi.
fn are_one_word(a: &str, b: &str) -> bool {
    // Letters are counted over both words, so that short words must match exactly.
    const LETTERS_WITHOUT_TYPOS: usize = 6;
    const LETTERS_PER_TYPO: usize = 4;
    let letters = a.len() + b.len();
    let most_typos = letters.saturating_sub(LETTERS_WITHOUT_TYPOS) / LETTERS_PER_TYPO;
    let start_alike = a
        .get(..SHARED_START)
        .is_some_and(|start| b.starts_with(start));
    start_alike && typos_within(a, b, most_typos).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_similar_spelling(a: &str, b: &str) -> bool {
        Spellings::of(a).include(b, &crate::text::name_key(b))
    }

    #[test]
    fn spellings_of_one_player_are_similar() {
        assert!(is_similar_spelling("Carlsen,M", "Magnus Carlsen"));
        assert!(is_similar_spelling("Kortschnoj, Viktor", "Korchnoi,V"));
        assert!(!is_similar_spelling("Carlsen,M", "Carlsen,H"));
        assert!(!is_similar_spelling("Polgar, Judit", "Polgar, Susan"));
    }
}
