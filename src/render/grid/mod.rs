//! An Algogrilla on the terminal, on paper and in a browser.

mod check;
mod html;
mod ipuz;
mod pdf;
mod puzzles;
mod text;

pub use check::{lacking, would_work};
pub use html::html;
pub use ipuz::ipuz;
pub use pdf::{booklet, pdf, svg};
pub use puzzles::{BookletFile, PuzzleFile};
pub use text::{opening, progress, solution};
