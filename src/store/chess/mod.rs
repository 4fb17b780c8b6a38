//! Games, and the tables that are derived from them.

mod aliases;
mod batches;
mod board_index;
mod board_key;
mod board_removal;
mod board_run;
mod board_runs;
mod board_sort;
mod boards;
mod cards;
mod duplicates;
mod games;
mod id_query;
pub mod ids;
mod index;
mod order;
mod placement;
mod players;
mod recount;
mod score_ends;
mod settling;
mod shelf;
mod shelving;
mod totals;
mod traces;
mod unindexed;

pub use cards::{Catalogued, Wanted};
pub use games::{GameRow, StoredGame};
pub(super) use id_query::define_packed_ids;
pub use index::IndexKind;
pub(super) use shelving::shelve_old_games;
