//! Tables as spreadsheets and people save them.
//!
//! `rows` splits them, `find` says what each column holds or refuses to guess, and `records` gives
//! a reader each row by role.

mod ambiguity;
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
mod nobody;
mod records;
mod role;
mod rows;
mod sample;
mod shape;
mod tags;

pub use ambiguity::{Ambiguity, Doubt};
pub use cell_kind::{are_answers, is_author, is_text, word_count};
pub use cells::QUOTES;
pub use codes::{SexCode, UNSAVED_FORMULA, is_unknown, plain_id, says_alive, unsaved_formula};
pub use find::{Clues, find, named_layout};
pub use given::GivenColumns;
pub use layout::{Layout, MOST_COLUMNS_KEPT, Roles};
pub use nobody::may_mean_nobody;
pub use records::{Record, each_record};
pub use role::Role;
pub use rows::{Row, Rows, SEPARATORS};
pub use shape::{NEEDED_ROLES, Shape};
pub use tags::heads_tags;
