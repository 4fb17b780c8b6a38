use crate::text::{edits_within, name_words};

/// Words that are alike start with this many letters in common.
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
pub(super) fn are_of_one_name(a: &[String], b: &[String]) -> bool {
    let (shorter, longer) = if b.len() <= a.len() { (b, a) } else { (a, b) };
    let mut unpaired: Vec<&String> = longer.iter().collect();
    let mut shares_a_word = false;
    for word in shorter {
        if let Some(at) = unpaired.iter().position(|other| are_alike(word, other)) {
            shares_a_word = true;
            unpaired.remove(at);
        } else if let Some(at) = unpaired.iter().position(|other| abbreviates(word, other)) {
            unpaired.remove(at);
        } else {
            return false;
        }
    }
    shares_a_word
}

/// Either way round.
fn abbreviates(a: &str, b: &str) -> bool {
    a.starts_with(b) || b.starts_with(a)
}

/// Transliterations differ by several letters: Kortschnoj, Korchnoi.
fn are_alike(a: &str, b: &str) -> bool {
    // Counted over both words, so that short ones must match exactly.
    const LETTERS_WITHOUT_EDITS: usize = 6;
    const LETTERS_PER_EDIT: usize = 4;
    let letters = a.len() + b.len();
    let most_edits = letters.saturating_sub(LETTERS_WITHOUT_EDITS) / LETTERS_PER_EDIT;
    let start_alike = a
        .get(..SHARED_START)
        .is_some_and(|start| b.starts_with(start));
    start_alike && edits_within(a, b, most_edits).is_some()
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
