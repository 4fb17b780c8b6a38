//! Relatives in words and in pictures.

mod dot;
mod layout;
mod pair;
mod people;
mod svg;
mod text;
mod tree;

use std::path::Path;

pub use dot::dot;
pub use pair::sentence;
pub use people::namesakes;
pub use svg::svg;
pub use tree::tree_title;

/// An answer whose figure has been written to a file.
pub struct Drawn<'a, T> {
    pub answer: T,
    pub path: &'a Path,
}
