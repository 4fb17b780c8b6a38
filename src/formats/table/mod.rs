//! Tables as spreadsheets and people save them.
//!
//! `rows` splits them, `find` says what each column holds or refuses to guess, and `records` gives
//! a reader each row by role.

mod cell_kind;
mod cells;
mod codes;
mod directives;
mod evidence;
mod find;
mod first_row;
mod given;
mod header;
mod layout;
mod records;
mod refusal;
mod role;
mod rows;
mod sample;
mod shape;
mod tags;

pub use cells::QUOTES;
pub use codes::{SexCode, is_unknown, plain_id};
pub use find::{Clues, find, named_layout};
pub use given::GivenColumns;
pub use layout::Layout;
pub use records::{Record, each_record};
pub use role::Role;
pub use rows::{Rows, SEPARATORS};
pub use shape::Shape;
