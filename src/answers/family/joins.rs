//! The records that have been joined.

use serde::Serialize;

use crate::answers::{Answer, Database, Result};
use crate::store::{Description, StoredPerson};

#[derive(Default, Serialize)]
pub struct Join {
    pub a: StoredPerson,
    pub b: StoredPerson,
    /// It is not while a record is missing, or while it would close a cycle.
    #[serde(rename = "vigente")]
    pub is_in_force: bool,
    #[serde(rename = "motivo")]
    pub reason: Option<String>,
}

/// In the order in which they were made. Those with both records gone are left out.
pub fn joins(database: &Database) -> Result<Answer<Vec<Join>>> {
    let snapshot = database.read()?;
    let in_force = snapshot.store.joins()?;
    let mut joins = Vec::new();
    let stored = snapshot.store.stored_joins()?;
    let ends = stored.iter().flat_map(|join| &join.ends);
    let descriptions = snapshot.store.descriptions(ends.map(|it| it.description))?;
    for stored in stored {
        let is_in_force = stored.is_in_force(&in_force);
        let [Some(a), Some(b)] = stored.ends.map(|end| descriptions.get(&end.description)) else {
            continue;
        };
        let reason = match [a, b] {
            _ if is_in_force => None,
            [
                Description { record: None, .. },
                Description { record: None, .. },
            ] => continue,
            [lost @ Description { record: None, .. }, _]
            | [_, lost @ Description { record: None, .. }] => Some(format!(
                "{} ya no está en {}",
                lost.traits.person.name, lost.path
            )),
            _ => Some("ahora una de las dos personas desciende de la otra".to_owned()),
        };
        let [a, b] = [a, b].map(|end| as_last_seen(end.clone()));
        joins.push(Join {
            a,
            b,
            is_in_force,
            reason,
        });
    }
    Ok(snapshot.answer(joins))
}

pub fn as_last_seen(end: Description) -> StoredPerson {
    StoredPerson {
        person: end.traits.person,
        file: end.path,
        ..StoredPerson::default()
    }
}
