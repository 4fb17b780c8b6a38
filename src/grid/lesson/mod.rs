//! The second generator: sheets made of as many of a lesson's words as will go in.
//!
//! Its numbers are promised for good, like those of the first. Everything here that decides or
//! orders something is fixed by that, constants included, and none of it may depend on the order
//! of its input, on a hash table's or on floating point.

mod lexicon;
mod matching;
mod plan;
mod series;
mod sheet;
mod size;
mod spacing;
mod stem;

pub use lexicon::Lexicon;
pub use plan::{Plan, Planner};
pub use series::{Series, lacking_patterns};
pub use sheet::Sheet;
pub use size::RowRange;
pub use stem::{may_reveal_answer, revealing_word};
