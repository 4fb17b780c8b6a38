//! The list of what the user has decided.

use std::collections::BTreeSet;

use foldhash::HashMap;
use serde::Serialize;

use super::family::{References, as_last_seen, clauses};
use super::{Answer, Database, Result};
use crate::edit::{DescriptionId, Edit, EditId};
use crate::family::{Fact, Obstacle};
use crate::store::{Description, Store};
use crate::text::{listed, quoted};

#[derive(Debug, Default, Serialize)]
pub struct EditEntry {
    #[serde(rename = "numero")]
    pub number: EditId,
    /// In UTC.
    #[serde(rename = "fecha")]
    pub made: String,
    #[serde(skip)]
    pub made_locally: String,
    #[serde(rename = "tipo")]
    pub kind: &'static str,
    #[serde(rename = "descripcion")]
    pub description: String,
}

#[derive(Debug, thiserror::Error)]
pub enum EditError {
    #[error("there is no edit")]
    NothingToUndo,
    #[error("there is no edit {number}")]
    NoSuchEdit { number: EditId },
    #[error("later edits depend on edit {number}")]
    HasDependents {
        number: EditId,
        later: Vec<EditEntry>,
    },
}

/// In the order in which they were made.
pub fn edits(database: &Database) -> Result<Answer<Vec<EditEntry>>> {
    let snapshot = database.read()?;
    let entries = entries(&snapshot.store)?;
    Ok(snapshot.answer(entries))
}

pub fn entries(store: &Store) -> Result<Vec<EditEntry>> {
    let edits = store.edits()?;
    let records = Records::of(store, edits.iter().map(|it| &it.edit))?;
    let obstacles = store.obstacles()?;
    let suspended = store.suspended_joins()?;
    let entries = edits.into_iter().map(|listed| {
        let (kind, mut description) = describe(&listed.edit, &records);
        match (suspended.get(&listed.id), &listed.edit) {
            (Some(count), Edit::JoinPairs { .. }) => {
                description += &format!(" ({count} en suspenso)");
            }
            (Some(_), _) => description += " (en suspenso)",
            (None, _) => {}
        }
        if let Some(obstacle) = obstacles.get(&listed.id) {
            description += &format!(" (en suspenso: {})", records.reason(obstacle, &listed.edit));
        }
        EditEntry {
            number: listed.id,
            made: listed.made,
            made_locally: listed.made_locally,
            kind,
            description,
        }
    });
    Ok(entries.collect())
}

/// Those that its sentence names.
fn shown_records(edit: &Edit) -> Vec<DescriptionId> {
    match edit {
        Edit::JoinPairs { pairs } => pairs.iter().take(1).flatten().copied().collect(),
        _ => edit.records(),
    }
}

/// What the list says of an edit.
pub fn sentence(store: &Store, edit: &Edit) -> Result<String> {
    Ok(describe(edit, &Records::of(store, [edit])?).1)
}

/// The edit's kind, and a sentence that says what it decided.
fn describe(edit: &Edit, records: &Records) -> (&'static str, String) {
    match edit {
        Edit::AddAliases { player, aliases } => {
            let verb = by_number(aliases, "cuenta", "cuentan");
            let sentence = format!("{} {verb} como {}", spellings(aliases), quoted(player));
            ("alias", sentence)
        }
        Edit::RemoveAliases { aliases } => {
            let verb = by_number(aliases, "deja de ser un alias", "dejan de ser alias");
            ("quitar_alias", format!("{} {verb}", spellings(aliases)))
        }
        Edit::Join { records: pair } => {
            let sentence = format!("{} son la misma persona", records.named(pair));
            ("unir", sentence)
        }
        Edit::JoinPairs { pairs } => {
            let (count, first) = (pairs.len(), records.named(&shown_records(edit)));
            let sentence = format!("{count} pares de registros se unen, empezando por {first}");
            ("unir", sentence)
        }
        Edit::Separate { leaving, .. } => {
            let verb = by_number(leaving, "se separa de sus otros registros", "se separan");
            ("separar", format!("{} {verb}", records.named(leaving)))
        }
        Edit::Correct(correction) => {
            let clauses = clauses(correction, |id| records.named(&[id]));
            let who = records.named(&[correction.record]);
            (
                "corregir",
                format!("Se corrige a {who}: {}", clauses.join("; ")),
            )
        }
        Edit::AddPerson(correction) => {
            let mut clauses = clauses(correction, |id| records.named(&[id]));
            // The name comes first.
            clauses.drain(..usize::from(correction.facts.contains_key(&Fact::Name)));
            let colon = if clauses.is_empty() { "" } else { ": " };
            let who = records.named(&[correction.record]);
            (
                "anadir",
                format!("Se añade a {who}{colon}{}", clauses.join("; ")),
            )
        }
    }
}

fn by_number<T>(subjects: &[T], singular: &'static str, plural: &'static str) -> &'static str {
    if subjects.len() == 1 {
        singular
    } else {
        plural
    }
}

fn spellings(names: &[String]) -> String {
    let names: Vec<String> = names.iter().map(|name| quoted(name)).collect();
    listed(&names, "y")
}

struct Records {
    descriptions: HashMap<DescriptionId, Description>,
    references: References,
}

impl Records {
    fn of<'a>(store: &Store, edits: impl IntoIterator<Item = &'a Edit>) -> Result<Records> {
        Ok(Records {
            descriptions: store.descriptions(edits.into_iter().flat_map(shown_records))?,
            references: References::of_files(store)?,
        })
    }

    fn reason(&self, obstacle: &Obstacle, edit: &Edit) -> String {
        match obstacle {
            Obstacle::Missing => {
                let is_missing = |id: &_| {
                    self.descriptions
                        .get(id)
                        .is_some_and(|it| it.record.is_none())
                };
                let missing = BTreeSet::from_iter(edit.records().into_iter().filter(is_missing));
                format!("no se encuentra a {}", self.named(&Vec::from_iter(missing)))
            }
            Obstacle::Cycle(_) => "alguien sería su propio antepasado".into(),
            Obstacle::UnclearParents { .. } => "no se sabe a qué progenitor sustituir".into(),
        }
    }

    /// Each with its name, and with what to type for it.
    fn named(&self, ids: &[DescriptionId]) -> String {
        let known = ids.iter().filter_map(|id| self.descriptions.get(id));
        let people = known.cloned().map(as_last_seen);
        let labels =
            people.map(|who| format!("{} ({})", who.person.name, self.references.of(&who)));
        listed(&labels.collect::<Vec<_>>(), "y")
    }
}
