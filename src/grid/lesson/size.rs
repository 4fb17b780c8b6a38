use std::fmt;
use std::str::FromStr;

use crate::grid::Phrase;
use crate::text::quoted;

/// How many rows a sheet may have, both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RowRange {
    fewest: usize,
    most: usize,
}

impl RowRange {
    pub const USUAL: RowRange = RowRange {
        fewest: 8,
        most: 16,
    };
    const LARGEST: usize = Phrase::MOST_LETTERS / 2;

    /// The narrowest range that takes all of some phrases.
    pub fn spanning<'a>(phrases: impl IntoIterator<Item = &'a Phrase>) -> Option<RowRange> {
        let sizes: Vec<usize> = phrases.into_iter().map(Phrase::row_count).collect();
        Some(RowRange {
            fewest: *sizes.iter().min()?,
            most: *sizes.iter().max()?,
        })
    }

    pub fn takes(self, phrase: &Phrase) -> bool {
        (self.fewest..=self.most).contains(&phrase.row_count())
    }
}

impl fmt::Display for RowRange {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let RowRange { fewest, most } = self;
        if fewest == most {
            write!(f, "{most}")
        } else {
            write!(f, "{fewest}-{most}")
        }
    }
}

impl FromStr for RowRange {
    type Err = String;

    fn from_str(text: &str) -> Result<RowRange, String> {
        let parse = || {
            let (fewest, most) = text.split_once(['-', '–']).unwrap_or((text, text));
            let fewest = fewest.trim().parse().ok()?;
            let most = most.trim().parse().ok()?;
            let is_valid = 0 < fewest && fewest <= most && most <= Self::LARGEST;
            is_valid.then_some(RowRange { fewest, most })
        };
        parse().ok_or_else(|| {
            format!(
                "{} debe ser un número de filas de 1 a {}, como 12, o dos crecientes, como 8-14",
                quoted(text),
                Self::LARGEST
            )
        })
    }
}
