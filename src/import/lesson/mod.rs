//! The lists of words and of phrases that a puzzle is asked for with. They are read as `import`
//! reads its tables, and are not stored.

mod list;
mod word_list;

use anyhow::Result;

pub use list::List;
pub use word_list::{ListedWord, read_word_list};

use super::phrases;
use super::table::find;
use crate::grid::Phrase;
use crate::source::Kind;

/// The phrases, and warnings about the rows that were passed over.
pub fn read_phrase_list(list: &List) -> Result<(Vec<Phrase>, Vec<String>)> {
    list.read(|table, notes| {
        let layout = find(table.lines()?.head(), &table.clues(Some(Kind::Phrases)))?;
        let numbered = phrases::read(&mut table.lines()?, &layout, notes)?;
        Ok(numbered.into_iter().map(|(_, phrase)| phrase).collect())
    })
}
