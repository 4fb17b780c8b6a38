//! An Algogrilla on the terminal, on paper and in a browser.

mod check;
mod helvetica;
mod html;
mod ipuz;
mod pdf;
mod puzzles;
mod sheet;
mod text;

pub use check::{lacking, would_work};
pub use html::html;
pub use ipuz::ipuz;
pub use pdf::{booklet, pdf};
pub use puzzles::{BookletFile, PuzzleFile};
pub use text::{opening, progress, solution};
