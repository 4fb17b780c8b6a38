//! People, and the links and marriages between them.

mod graph;
mod links;
mod numbering;
mod people;
mod readback;
mod trees;

pub use people::StoredPerson;
