//! `tool parentesco` and `tool familia`.

mod breeding;
mod genealogy;
mod herds;
mod history;
mod joins;
mod mating;
mod reading;
mod relations;
