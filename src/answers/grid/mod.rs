//! Making, checking and saving puzzles.

mod booklet;
mod check;
mod choices;
mod editing;
mod lesson;
mod lists;
mod maker;
mod puzzle;
mod query;
mod reading;
mod remarks;
mod saved;
mod sheet;
mod vocabulary;

pub use booklet::*;
pub use check::*;
pub use choices::*;
pub use editing::*;
pub use puzzle::*;
pub use query::*;
pub use reading::*;
pub use remarks::*;
pub use saved::*;
pub use sheet::*;

pub use crate::formats::sheet::SheetFile;
pub use crate::import::List;
pub use crate::store::{SavedPuzzle, SavedSheets};
