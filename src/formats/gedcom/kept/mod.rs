//! Records as their own lines: packed on the way in, and taken apart for a card or an export.

mod block;
mod child;
mod couple;
mod node;
mod packing;
mod version;
mod vitals;

pub use block::{KeptBlock, RecordText};
pub use node::Node;
pub(super) use packing::pack;
pub use version::Version;
pub use vitals::Spelling;
