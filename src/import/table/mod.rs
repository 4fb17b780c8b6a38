//! Tables as spreadsheets and people save them.

mod cells;
mod guess;
mod headers;
mod layout;
mod rows;
mod sample;
mod shape;

pub use cells::QUOTES;
pub use headers::Role;
pub use layout::{Layout, Record, SEPARATORS};
pub use rows::Rows;
pub use shape::Shape;
