//! Relatives in words and in pictures.

mod book;
mod book_facts;
mod card;
mod checks;
mod columns;
mod completeness;
mod corrections;
mod dot;
mod export;
mod facts;
mod fan;
pub mod herd;
mod lines;
mod merge;
mod messages;
mod pair;
mod people;
mod rows;
mod sheets;
#[cfg(test)]
mod tests;
mod text;
mod tree;

use std::path::Path;

pub use book::{SavedBook, print_book};
pub use book_facts::book_facts;
pub use card::{events, surroundings_title, when_and_where};
pub use completeness::{completeness_summary, missing_words, share};
pub use corrections::corrected;
pub use dot::dot;
pub use facts::fact_lists;
pub use merge::{WrittenPairs, joined_pairs, merge_error, merge_summary};
pub use messages::{error, namesakes, notice};
pub use pair::{figure_title, in_full, sentence};
pub use people::file_name;
pub use rows::svg;
pub use text::{capitalized, decimal, described, detail};
pub use text::{first_few, with_years};
pub use tree::tree_chart;

use crate::answers::family::StoredPerson;

/// Where each person of an SVG links to, if anywhere.
pub type Links<'a> = Option<&'a dyn Fn(&StoredPerson) -> String>;

/// An answer whose figure, or whose tree, has been written to a file.
pub struct Drawn<'a, T> {
    pub answer: T,
    pub path: &'a Path,
}

fn written(path: &Path) -> String {
    format!("Dibujo escrito en {}.", path.display())
}
