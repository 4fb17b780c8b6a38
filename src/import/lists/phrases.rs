//! A table of phrases as `import` takes it, or just one phrase a line.

use super::{List, Table};
use crate::formats::bytes::encoding::decode;
use crate::formats::notes::Caveat;
use crate::formats::phrases;
use crate::formats::table::{Layout, find, named_layout};
use crate::grid::Phrase;
use crate::import::error::{Cause, Result};
use crate::source::Kind;

/// The phrases, and warnings about the rows that were passed over.
pub fn read_phrase_list(list: &List) -> Result<(Vec<Phrase>, Vec<Caveat>)> {
    list.read_tables(|table, notes| {
        let numbered = phrases::read(&mut table.lines()?, &layout(table)?, notes)?;
        Ok(numbered.into_iter().map(|(_, phrase)| phrase).collect())
    })
}

fn layout(table: &Table) -> Result<Layout, Cause> {
    let lines = table.lines()?;
    let head = lines.head();
    let mut clues = table.clues(Some(Kind::Phrases));
    if is_prose(&decode(head)) && named_layout(head, Kind::Phrases).is_none() {
        // The text has no bar, so each line stays whole.
        clues.separator = Some('|');
    }
    find(head, &clues).map_err(|_| Cause::NotPhrases)
}

/// Whether its commas and semicolons are all punctuation, as in `Al que madruga, Dios lo ayuda`.
fn is_prose(text: &str) -> bool {
    let is_punctuation = |(at, _): (usize, &str)| {
        text[at + 1..].starts_with(char::is_whitespace) && !text[..at].ends_with(['"', '”', '»'])
    };
    !text.contains(['|', '\t']) && text.match_indices([',', ';']).all(is_punctuation)
}
