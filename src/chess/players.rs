//! Players' totals and their rankings. Ties go by name, bytewise.

use crate::algo::merge_sort_by;
use crate::text::{edits_within, name_words};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Player {
    pub name: String,
    pub games: u64,
    pub wins: u64,
    pub losses: u64,
}

impl Player {
    pub fn win_rate(&self) -> f64 {
        self.wins as f64 / self.games.max(1) as f64
    }
}

pub fn by_wins(players: Vec<Player>) -> Vec<Player> {
    merge_sort_by(players, |a, b| {
        b.wins.cmp(&a.wins).then_with(|| a.name.cmp(&b.name))
    })
}

pub fn by_games(players: Vec<Player>) -> Vec<Player> {
    merge_sort_by(players, |a, b| {
        b.games.cmp(&a.games).then_with(|| a.name.cmp(&b.name))
    })
}

pub fn by_win_rate(players: Vec<Player>) -> Vec<Player> {
    // Cross-multiplied, so that equal fractions tie exactly.
    merge_sort_by(players, |a, b| {
        (b.wins * a.games)
            .cmp(&(a.wins * b.games))
            .then_with(|| a.name.cmp(&b.name))
    })
}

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
        self.words.iter().map(|word| word.chars().take(2).collect())
    }

    /// Each word of the shorter name must be, or abbreviate, one of the other; and one must be whole.
    pub fn include(&self, name: &str, key: &str) -> bool {
        // Words that are alike start alike, which rules out most names without splitting them.
        let may_hold = |word: &String| word.get(..2).is_some_and(|start| key.contains(start));
        if name == self.name || !self.words.iter().any(may_hold) {
            return false;
        }
        let words = name_words(name);
        let (short, long) = if words.len() <= self.words.len() {
            (&words, &self.words)
        } else {
            (&self.words, &words)
        };
        let mut unmatched: Vec<&String> = long.iter().collect();
        let mut shares_a_word = false;
        let are_all_matched = short.iter().all(|word| {
            let whole = unmatched.iter().position(|other| are_alike(word, other));
            shares_a_word |= whole.is_some();
            let abbreviated = || {
                unmatched
                    .iter()
                    .position(|other| word.starts_with(*other) || other.starts_with(word))
            };
            whole
                .or_else(abbreviated)
                .map(|at| unmatched.remove(at))
                .is_some()
        });
        are_all_matched && shares_a_word
    }
}

/// Transliterations differ by several letters: Kortschnoj, Korchnoi.
fn are_alike(a: &str, b: &str) -> bool {
    let most = (a.len() + b.len()).saturating_sub(6) / 4;
    a.get(..2).is_some_and(|start| b.starts_with(start)) && edits_within(a, b, most).is_some()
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
