use super::columns::Columns;
use super::letters::letters;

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
