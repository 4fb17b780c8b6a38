//! `tool parentesco` and `tool familia`.

mod breeding;
mod genealogy;
mod joins;
mod relations;
