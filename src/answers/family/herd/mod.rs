//! A breeder's questions.

mod animals;
mod breeders;
mod certificate;
mod columns;
mod contributions;
mod group;
mod inbreeding;
mod mates;
mod mean_kinship;
mod messages;
mod plan;
mod quotas;
mod report;
mod selection;

pub use animals::*;
pub use breeders::{Breeders, LeftOut};
pub use certificate::*;
pub(super) use columns::note_outdated_book;
pub use columns::{FILE_COLUMN, FilterColumns, book_name, filter_columns, sex_word};
pub use contributions::*;
pub use group::Group;
pub use inbreeding::*;
pub use mates::*;
pub use mean_kinship::*;
pub use messages::{HerdError, HerdNotice};
pub use plan::*;
pub use report::*;
pub use selection::{Criteria, Selection};
