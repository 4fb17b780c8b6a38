//! The three course algorithms, generic and written out in full.

mod bfs;
mod binary_search;
mod merge_sort;
mod top_k;

pub use bfs::{Side, breadth_first, shortest_path};
pub use binary_search::binary_search_by;
pub use merge_sort::{merge_sort_by, merge_sort_by_key};
pub(crate) use top_k::TopK;
