//! Questions about people and how they are related.

mod figure;
mod identify;
mod inbreeding;
mod lookup;
mod namesakes;
mod pair;
mod relationship;
mod search;
mod tree;

use serde::ser::{Serialize, SerializeStruct, Serializer};

pub use figure::Figure;
pub use inbreeding::*;
pub use namesakes::{Namesake, Namesakes};
pub use pair::*;
pub use relationship::{Degree, Measures, Relationship, Step, Way};
pub use search::*;
pub use tree::*;

pub use crate::store::StoredPerson;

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
