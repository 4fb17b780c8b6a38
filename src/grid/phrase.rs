use std::str::FromStr;

use super::columns::Columns;
use super::letters::letters;
use crate::text::{clean, quoted};

/// A phrase to hide in a grid.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Phrase {
    pub text: String,
    /// Shown beside the author, such as `Primera parte`. Empty if there is none.
    pub label: String,
    pub author: String,
    /// `None` leaves the choice to the dictionary at hand.
    pub columns: Option<Columns>,
}

impl Phrase {
    /// With more letters than this, a puzzle no longer fits a page.
    pub const MOST_LETTERS: usize = 160;

    pub fn row_count(&self) -> usize {
        letters(&self.text).chars().count().div_ceil(2)
    }

    /// Whether its label says that it is a piece of a longer one.
    pub fn is_part(&self) -> bool {
        const SIGNS: [&str; 5] = ["parte", "conclusion", "continuacion", "fin", "final"];
        let mut words = self.label.split(|c: char| !c.is_alphabetic());
        words.any(|word| SIGNS.contains(&letters(word).as_str()))
    }

    /// Why this text can't be a phrase, if so.
    pub fn fault(text: &str) -> Option<String> {
        match letters(text).chars().count() {
            ..2 => Some("necesita al menos dos letras".to_owned()),
            count if count > Self::MOST_LETTERS => Some(format!(
                "tiene {count} letras y el máximo es {}; divídala en partes",
                Self::MOST_LETTERS
            )),
            _ => None,
        }
    }
}

/// A typed text that can be a phrase.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PhraseText(String);

impl PhraseText {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for PhraseText {
    type Err = String;

    fn from_str(text: &str) -> Result<PhraseText, String> {
        match Phrase::fault(text) {
            Some(fault) => Err(format!("{} {fault}", quoted(text))),
            None => Ok(PhraseText(clean(text).into_owned())),
        }
    }
}
