//! An Algogrilla on the terminal, on paper and in a browser.

mod check;
mod files;
mod ipuz;
pub mod page;
mod paper;
mod puzzles;
mod remarks;
mod screen;
mod text;

pub use check::{lacking, would_work};
pub use files::{BOOKLET_PRINTERS, PRINTERS};
pub use ipuz::ipuz;
pub use paper::{booklet, pdf, svg};
pub use puzzles::{BookletFile, PuzzleFile, origin};
pub use remarks::{error, notice, sheet_error};
pub use screen::{Screen, chosen_row};
pub use text::{ANY_WIDTH, heading, opening, progress, solution, with_solution};
