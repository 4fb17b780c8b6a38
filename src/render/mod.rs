//! From answers to text, pictures and files. Users' text is made inert here, for each format.

pub mod chess;
pub mod family;
pub mod grid;
mod terminal;

pub use terminal::{Align, Style, Text};

/// Text for HTML or SVG, inside an element or a quoted attribute.
fn markup(text: &str) -> String {
    html_escape::encode_quoted_attribute(&crate::text::inert(text)).into_owned()
}
