//! The file itself: whose it is, its format, and sharing it with other processes.

mod identity;
mod migrations;
mod open;
mod patience;
mod schema;

pub use open::Access;
pub use patience::Patience;
