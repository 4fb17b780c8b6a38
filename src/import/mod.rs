//! From files to records. Only `session` knows the store; readers yield records and know no SQL.

mod course_games;
mod encoding;
mod examples;
mod foreign;
mod gedcom;
mod inputs;
mod json;
mod limits;
mod lines;
mod links;
mod lists;
mod notes;
mod pedigree;
mod pgn;
mod phrases;
#[cfg(test)]
mod properties;
mod session;
mod sniff;
mod table;
mod unpack;
mod words;

pub use encoding::decode;
pub use examples::EXAMPLES;
pub use inputs::{Input, gather, stored_path};
pub use lists::{Preferred, read_boards, read_pairs, read_preferred};
pub use pgn::moves_of;
pub use session::{Imported, Listener, Options, Status, import};
