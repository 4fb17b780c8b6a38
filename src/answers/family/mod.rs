//! Questions about people and how they are related.

mod bond;
mod card;
mod checks;
mod duplicates;
mod fan;
mod figure;
mod group;
mod herd;
mod identify;
mod inbreeding;
mod joins;
mod lines;
mod lookup;
mod mating;
mod mean_kinship;
mod messages;
mod pair;
mod references;
mod relationship;
mod relatives;
mod search;
mod surroundings;
mod tree;

use serde::ser::{Serialize, SerializeStruct, Serializer};

pub use card::*;
pub use checks::*;
pub use duplicates::*;
pub use fan::Wedge;
pub use figure::Figure;
pub use group::Group;
pub use herd::*;
pub use inbreeding::*;
pub use joins::*;
pub use lines::{CoupleLines, Lines};
pub use mating::*;
pub use mean_kinship::*;
pub use messages::*;
pub use pair::*;
pub use references::*;
pub use relationship::{Measures, Relationship, Route, Step, Way};
pub use relatives::*;
pub use search::*;
pub use surroundings::*;
pub use tree::*;

pub use crate::store::StoredPerson;

/// Which rows of a listing are wanted.
#[derive(Clone, Copy)]
pub struct Page {
    pub offset: usize,
    pub limit: usize,
}

impl Page {
    fn of<T>(self, rows: impl IntoIterator<Item = T>) -> impl Iterator<Item = T> {
        rows.into_iter().skip(self.offset).take(self.limit)
    }

    fn end(self) -> usize {
        self.offset.saturating_add(self.limit)
    }
}

/// How every answer names a person.
impl Serialize for StoredPerson {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_struct("StoredPerson", 3)?;
        object.serialize_field("id", &self.person.xref)?;
        object.serialize_field("nombre", &self.person.name)?;
        object.serialize_field("fuente", &self.file)?;
        object.end()
    }
}
