//! The three course algorithms, generic and written out in full.
//!
//! Each has an `observed_` form, which tells a closure of every step. The plain form gives it one that does
//! nothing, and the compiler leaves no trace of that.

mod bfs;
mod binary_search;
mod merge_sort;
mod top_k;

pub(crate) use bfs::{Level, observed_shortest_path};
pub use bfs::{Side, breadth_first, shortest_path};
pub use binary_search::binary_search_by;
pub(crate) use binary_search::{Probe, observed_binary_search};
pub(crate) use merge_sort::{SortStep, observed_merge_sort};
pub use merge_sort::{merge_sort_by, merge_sort_by_key};
pub(crate) use top_k::TopK;
