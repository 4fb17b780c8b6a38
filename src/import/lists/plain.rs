//! Lists of boards and of pairs.

use std::path::Path;

use super::List;
use crate::chess::{Board, BoardQuery};
use crate::formats::Refusal;
use crate::formats::bytes::encoding::decode;
use crate::formats::table::{Rows, SEPARATORS};
use crate::import::error::Result;
use crate::source::Numbered;
use crate::text::{clean, quoted};

/// Enough rows to find a list's separator by.
const SAMPLE_ROWS: usize = 500;

/// One board a line.
pub fn read_boards(path: &Path) -> Result<Vec<Board>> {
    List::File(path.into()).read_lines(|lines| {
        let mut boards = Vec::new();
        while let Some(block) = lines.next_block()? {
            for (line, bytes) in block.lines() {
                let text = decode(bytes);
                let text = without_code_marks(&text);
                if !text.is_empty() {
                    let query = text.parse::<BoardQuery>();
                    boards.push(query.map_err(|reason| Refusal::at(line, reason))?.board);
                }
            }
        }
        Ok(boards)
    })
}

/// The specification's own lists have quotes, brackets and comments.
fn without_code_marks(mut line: &str) -> &str {
    for comment in ["#", "//"] {
        line = line.split_once(comment).map_or(line, |(before, _)| before);
    }
    line.trim_matches(|c: char| c.is_whitespace() || "[]\",;".contains(c))
}

/// The separator that splits the most rows as wanted.
pub(super) fn separator(head: &[u8], is_wanted: impl Fn(&[String]) -> bool) -> char {
    let misses = |&separator: &char| {
        let rows = Rows::sample(head, separator, SAMPLE_ROWS);
        rows.iter().filter(|row| !is_wanted(&row.cells)).count()
    };
    SEPARATORS.into_iter().min_by_key(misses).unwrap_or(',')
}

/// Two people a row, with no header.
pub fn read_pairs(list: &List) -> Result<Vec<Numbered<[String; 2]>>> {
    list.read_lines(|lines| {
        let separator = separator(lines.head(), |cells| cells.len() == 2);
        let mut rows = Rows::new(lines, separator);
        let mut pairs = Vec::new();
        while let Some(row) = rows.next()? {
            let [a, b] = row.cells.as_slice() else {
                let text = quoted(&row.cells.join(","));
                let reason = format!("{text} no es un par; escriba dos personas en cada fila");
                return Err(Refusal::at(row.line, reason));
            };
            pairs.push((row.line, [a, b].map(|name| clean(name).into_owned())));
        }
        Ok(pairs)
    })
}
