//! `tool parentesco` and `tool familia`.

mod breeding;
mod genealogy;
mod history;
mod joins;
mod relations;
