//! `tool parentesco` and `tool familia`.

mod breeding;
mod genealogy;
mod herds;
mod history;
mod joins;
mod reading;
mod relations;
