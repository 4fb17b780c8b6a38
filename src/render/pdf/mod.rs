//! Pages for any area: one [`Drawing`] of text and shapes, written as PDF or as SVG.

mod color;
mod document;
mod drawing;
mod embed;
mod font;
mod path;
mod placing;
mod stream;
mod svg;

pub use color::Color;
pub use document::document;
pub use drawing::{A4, Drawing, Paint, Size};
pub use font::Type;
pub use path::Path;
pub use svg::svg;
