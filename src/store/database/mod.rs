//! The file itself: whose it is, its format, and sharing it with other processes.

mod busy_timeout;
mod identity;
mod migrations;
mod open;
mod schema;

pub use busy_timeout::BusyTimeout;
pub use open::Access;
