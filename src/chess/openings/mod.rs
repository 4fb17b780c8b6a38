//! The names of openings, from the model-written files in `table/`.
//!
//! Nothing is read until a command asks. The names and the positions are read apart, because a
//! search needs only the names.

pub mod game_opening;
pub mod pattern;
mod positions;

use std::sync::LazyLock;

use super::game::eco::Eco;

const TABLE: [&str; 10] = [
    include_str!("table/a00-a39.txt"),
    include_str!("table/a40-a99.txt"),
    include_str!("table/b00-b49.txt"),
    include_str!("table/b50-b99.txt"),
    include_str!("table/c00-c49.txt"),
    include_str!("table/c50-c99.txt"),
    include_str!("table/d00-d49.txt"),
    include_str!("table/d50-d99.txt"),
    include_str!("table/e00-e59.txt"),
    include_str!("table/e60-e99.txt"),
];

static OPENINGS: LazyLock<Vec<Opening>> = LazyLock::new(|| {
    let headings = table_rows().filter(|row| !is_moves(row));
    let numbered = headings.zip((0..).map(OpeningId));
    numbered
        .filter_map(|(heading, id)| Opening::read(heading, id))
        .collect()
});

/// The place of an opening's heading in the table, which is what a database holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OpeningId(pub u16);

#[derive(Debug, PartialEq, Eq)]
pub struct Opening {
    pub id: OpeningId,
    pub eco: Eco,
    pub name: &'static str,
    pub english: &'static str,
}

impl OpeningId {
    /// `None` if a database was edited by hand to hold a place that the table lacks.
    pub fn opening(self) -> Option<&'static Opening> {
        OPENINGS.get(usize::from(self.0))
    }
}

impl Opening {
    fn read(heading: &'static str, id: OpeningId) -> Option<Opening> {
        let mut fields = heading.split('|').map(str::trim);
        Some(Opening {
            id,
            eco: Eco::of_tag(fields.next()?.as_bytes())?,
            name: fields.next()?,
            english: fields.next()?,
        })
    }
}

fn table_rows() -> impl Iterator<Item = &'static str> {
    TABLE.into_iter().flat_map(str::lines)
}

fn is_moves(row: &str) -> bool {
    row.starts_with(' ')
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_heading_is_whole_and_every_code_has_one() {
        let headings = table_rows().filter(|row| !is_moves(row));
        assert_eq!(OPENINGS.len(), headings.count());
        let codes: HashSet<_> = OPENINGS.iter().map(|it| it.eco.bytes()).collect();
        assert_eq!(codes.len(), 500);
        for opening in OPENINGS.iter() {
            assert!(!opening.name.is_empty() && !opening.english.is_empty());
        }
    }
}
