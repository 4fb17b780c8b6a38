//! `tool parentesco` and `tool familia`.

mod breeding;
mod corrections;
mod edit_history;
mod exporting;
pub mod genealogy;
mod herds;
mod history;
mod joins;
mod kept_columns;
mod mating;
mod merging;
mod programme;
mod reading;
mod relations;
