//! A table of phrases as `import` takes it, or just one phrase a line.

use anyhow::{Result, anyhow};

use super::list::{List, Table};
use crate::formats::bytes::encoding::decode;
use crate::formats::phrases;
use crate::formats::table::{Layout, find, named_layout};
use crate::grid::Phrase;
use crate::source::Kind;

const UNRECOGNISED: &str =
    "no parece una lista de frases; escriba una en cada línea, sola o como frase|autor";

/// The phrases, and warnings about the rows that were passed over.
pub fn read_phrase_list(list: &List) -> Result<(Vec<Phrase>, Vec<String>)> {
    list.read(|table, notes| {
        let numbered = phrases::read(&mut table.lines()?, &layout(table)?, notes)?;
        Ok(numbered.into_iter().map(|(_, phrase)| phrase).collect())
    })
}

fn layout(table: &Table) -> Result<Layout> {
    let lines = table.lines()?;
    let head = lines.head();
    let mut clues = table.clues(Some(Kind::Phrases));
    if is_prose(&decode(head)) && named_layout(head, Kind::Phrases).is_none() {
        // It has no bar, so each line stays whole.
        clues.separator = Some('|');
    }
    find(head, &clues).map_err(|_| anyhow!(UNRECOGNISED))
}

/// Whether its commas and semicolons are all punctuation, as in `Al que madruga, Dios lo ayuda`.
fn is_prose(text: &str) -> bool {
    let is_punctuation = |(at, _): (usize, &str)| {
        text[at + 1..].starts_with(char::is_whitespace) && !text[..at].ends_with(['"', '”', '»'])
    };
    !text.contains(['|', '\t']) && text.match_indices([',', ';']).all(is_punctuation)
}
