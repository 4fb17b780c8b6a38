//! Questions about people and how they are related.

mod book;
mod card;
mod checks;
mod completeness;
mod corrections;
mod duplicates;
mod export;
mod facts;
mod fan;
mod figure;
mod herd;
pub mod identify;
mod joins;
mod lookup;
mod merge;
mod messages;
mod numbers;
mod pair;
mod privacy;
mod references;
mod relatives;
mod search;
mod surroundings;
mod tree;

use serde::ser::{Serialize, SerializeStruct, Serializer};

pub use book::*;
pub use card::*;
pub use checks::*;
pub use completeness::*;
pub use corrections::*;
pub use duplicates::*;
pub use export::{
    Consent, ExportError, ExportNotice, ExportQuery, Gedcom, Kindred, check_not_a_source, gedcom,
};
pub use facts::{Annotations, Event, Facts, Remark};
pub use fan::{MOST_PARTNERS_IN_FAN, MOST_RINGS, Wedge};
pub use figure::Figure;
pub use herd::*;
pub use joins::*;
pub use merge::*;
pub use messages::*;
pub use pair::lines::{CoupleLines, Lines};
pub use pair::relationship::{Measures, Relationship, Route, Step, StepKind};
pub use pair::*;
pub use privacy::{Privacy, Withheld};
pub use references::*;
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
    pub const WHOLE: Page = Page {
        offset: 0,
        limit: usize::MAX,
    };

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
