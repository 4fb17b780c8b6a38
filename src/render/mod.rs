//! An answer as text, JSON, CSV, a picture or a file. Users' text is made inert here, for each format.

pub mod chess;
mod edits;
mod errors;
pub mod family;
mod front;
pub mod grid;
mod import;
mod notices;
mod output;
pub mod parquet;
mod pdf;
mod refusals;
pub mod site;
mod sources;
mod spreadsheet;
mod steps;
mod svg;
mod table;
mod terminal;
mod words;
mod workbook;

pub use errors::explain;
pub use front::Front;
pub use notices::notice;
pub use output::{Format, Output, Render};
pub use table::Align;
pub use terminal::{Style, Text};
pub use words::did_you_mean;

/// Text for HTML or SVG, inside an element or a quoted attribute.
fn markup(text: &str) -> String {
    html_escape::encode_quoted_attribute(&crate::text::inert(text)).into_owned()
}
