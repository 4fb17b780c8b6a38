//! Tables as spreadsheets and people save them.

mod fields;
mod guess;
mod headers;
mod layout;
mod sample;

pub use fields::{QUOTES, Rows};
pub use headers::Role;
pub use layout::{Layout, Record, SEPARATORS, Shape};
