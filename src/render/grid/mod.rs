//! An Algogrilla on the terminal, on paper and in a browser.

mod helvetica;
mod html;
mod ipuz;
mod pdf;
mod sheet;
mod text;

pub use html::html;
pub use ipuz::ipuz;
pub use pdf::{booklet, pdf};
pub use text::{opening, progress, solution};
