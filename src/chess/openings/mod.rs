//! The names of openings, from the model-written files in `table/`.
//!
//! `build/openings.rs` reads them as the program is built.

pub mod game_opening;
pub mod pattern;
mod positions;

use super::game::eco::Eco;

const NAMES: &str = include_str!(concat!(env!("OUT_DIR"), "/opening_names.txt"));
/// Where each heading's code and two names lie in [`NAMES`]. Pointers would have to be fixed at every start.
static HEADINGS: &[[u32; 4]] = include!(concat!(env!("OUT_DIR"), "/opening_headings.rs"));

/// The place of an opening's heading in the table, which is what a database holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OpeningId(pub u16);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opening {
    pub id: OpeningId,
    pub eco: Eco,
    pub name: &'static str,
    pub english: &'static str,
}

impl OpeningId {
    /// `None` if a database was edited by hand to hold a place that the table lacks.
    pub fn opening(self) -> Option<Opening> {
        let bounds = HEADINGS.get(usize::from(self.0))?;
        let field = |place: usize| &NAMES[bounds[place] as usize..bounds[place + 1] as usize];
        Some(Opening {
            id: self,
            eco: Eco::of_tag(field(0).as_bytes())?,
            name: field(1),
            english: field(2),
        })
    }
}

impl Opening {
    /// In the order of their ids.
    fn all() -> impl Iterator<Item = Opening> {
        (0..).map(OpeningId).map_while(OpeningId::opening)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_heading_is_whole_and_every_code_has_one() {
        assert_eq!(Opening::all().count(), HEADINGS.len());
        let codes: HashSet<_> = Opening::all().map(|it| it.eco.bytes()).collect();
        assert_eq!(codes.len(), 500);
        for opening in Opening::all() {
            assert!(!opening.name.is_empty() && !opening.english.is_empty());
        }
    }
}
