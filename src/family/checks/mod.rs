//! What a tree may have wrong: facts that can't be true, and people who are recorded twice.

pub mod census;
pub mod duplicates;
pub mod faults;
