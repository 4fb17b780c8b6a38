//! `tool parentesco` and `tool familia`.

mod breeding;
pub mod genealogy;
mod herds;
mod history;
mod joins;
mod kept_columns;
mod mating;
mod reading;
mod relations;
