//! From files to records. Only `session` knows the store; readers yield records and know no SQL.

mod examples;
mod game_files;
mod gedzip;
mod inputs;
mod lesson;
mod lists;
mod opening;
mod paths;
mod pipe;
#[cfg(test)]
mod properties;
mod session;

pub use game_files::{FileRejections, GameFile, read_game_files};
pub use inputs::gather;
pub use lesson::{List, ListedWord, read_phrase_list, read_word_list};
pub use lists::{pasted_group, read_boards, read_group, read_pairs};
pub use paths::{EXAMPLES, stored_path};
pub use session::{Imported, Instructions, Options, Status, Warning, import};
