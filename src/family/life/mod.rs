//! The main events of a life, and what follows from their dates.

pub mod conflicts;
pub mod hidden_names;
pub mod living;
pub mod vital;
