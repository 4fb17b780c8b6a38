//! Phrases as `import` reads them when it is told their kind.

use super::List;
use crate::formats::lists::ListFault;
use crate::formats::notes::Caveat;
use crate::formats::sniff::sniff;
use crate::formats::{Refusal, phrases};
use crate::grid::Phrase;
use crate::import::error::Result;
use crate::source::Kind;

/// The phrases, and warnings about the rows that were passed over.
pub fn read_phrase_list(list: &List) -> Result<(Vec<Phrase>, Vec<Caveat>)> {
    list.read_tables(|table, notes| {
        let mut lines = table.lines()?;
        let format = match sniff(lines.head(), "", &table.clues(Some(Kind::Phrases))) {
            // A table's refusal would suggest options that only `import` has.
            Err(Refusal::Table(_)) => Err(Refusal::List(ListFault::NotPhrases)),
            format => format,
        };
        let numbered = phrases::read(&mut lines, &format?, notes)?;
        Ok(numbered.into_iter().map(|(_, phrase)| phrase).collect())
    })
}
