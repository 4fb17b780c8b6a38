//! Pictures of a family, and its coefficients in words.

mod dot;
mod layout;
mod svg;
mod text;

pub use dot::dot;
pub use svg::svg;
pub use text::{decimal, described, percentage, tree};

use crate::kinship::{Chart, Person};

/// A chart with its people.
pub struct Picture {
    pub title: String,
    pub chart: Chart,
    pub people: Vec<Person>,
    /// So many of the first people are the ones that were asked about.
    pub highlighted: usize,
}

/// The years and the id, as far as they add to the name.
fn detail(person: &Person) -> String {
    let parts = [
        person.years(),
        if person.xref == person.name {
            String::new()
        } else {
            person.xref.to_string()
        },
    ];
    parts
        .into_iter()
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join(", ")
}
