//! A chart with a row for each generation, in which children hang from one line below their parents.

mod blocks;
mod lanes;
mod layout;
mod lines;
mod svg;
mod units;

pub use svg::svg;
