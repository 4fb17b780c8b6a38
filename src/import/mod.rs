//! From files to records. Only `session` knows the store; readers yield records and know no SQL.

mod course_games;
mod encoding;
mod examples;
mod foreign;
#[cfg(any(fuzzing, test))]
pub mod fuzzing;
mod game_files;
mod gedcom;
mod gedzip;
mod gzip;
mod inputs;
mod json;
mod lesson;
mod limits;
mod lines;
mod links;
mod lists;
mod named_tree;
mod notes;
mod opening;
mod paths;
mod pedigree;
mod pgn;
mod phrases;
mod pipe;
#[cfg(test)]
mod properties;
mod session;
mod sniff;
mod table;
mod unpack;
mod words;
mod workbook;

pub use encoding::decode;
pub use game_files::{FileRejections, GameFile, read_game_files};
pub use inputs::gather;
pub use lesson::{List, ListedWord, read_phrase_list, read_word_list};
pub use lists::{pasted_group, read_boards, read_group, read_pairs};
pub use paths::{EXAMPLES, stored_path};
pub use pgn::moves_of;
pub use session::{Imported, Instructions, Options, Status, Warning, import};
pub use table::GivenColumns;
