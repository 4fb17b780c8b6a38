//! The syntax of each kind of file. A reader turns lines into records, and knows nothing of paths or the store.

pub mod bytes;
pub mod course_games;
pub mod foreign;
#[cfg(any(fuzzing, test))]
pub mod fuzzing;
pub mod gedcom;
pub mod json;
pub mod limits;
pub mod links;
pub mod lists;
mod named_tree;
pub mod notes;
pub mod pedigree;
pub mod pgn;
pub mod phrases;
mod refusal;
mod serial_date;
pub mod sheet;
pub mod sniff;
pub mod table;
pub mod words;
pub mod workbook;

pub use refusal::{Breakage, Refusal, Result};
