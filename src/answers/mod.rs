//! One function for each question: a query in, and a struct with its notices out, or an error.
//!
//! The structs' serialized names are the promised JSON keys. Nothing here knows who is asking.

pub mod chess;
pub mod edits;
mod error;
pub mod export;
pub mod family;
pub mod grid;
mod listing;
mod notice;
pub mod sources;
pub mod steps;

pub use error::{Error, Result};
pub use listing::Listing;
pub use notice::{Answer, Notice};

pub use crate::database::Database;
pub use crate::store::Error as DatabaseError;
