//! People, and the links and marriages between them.

mod graph;
mod joins;
mod links;
mod names;
mod numbering;
mod people;
mod readback;
mod ties;
mod trees;

pub use joins::JoinEnd;
pub use people::StoredPerson;
pub use ties::Union;
