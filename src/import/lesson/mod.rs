//! The lists of words and of phrases that a puzzle is asked for with. They are read as `import`
//! reads its tables, and are not stored.

mod list;
mod phrase_list;
mod word_list;

pub use list::List;
pub use phrase_list::read_phrase_list;
pub use word_list::{ListedWord, read_word_list};
