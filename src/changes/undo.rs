//! Undoing an edit.

use super::aliases::noting_new_duplicates;
use super::transaction::Transaction;
use crate::answers::edits::{EditEntry, EditError, entries};
use crate::answers::{Answer, Result};
use crate::database::Database;
use crate::edit::{EditId, dependents};

pub struct Undone(pub EditEntry);

/// Drops an edit, or else the last one, and leaves all as if it had never been made.
pub fn undo(database: &Database, number: Option<EditId>) -> Result<Answer<Undone>> {
    Transaction::on(database).wiping().run(|snapshot| {
        let mut entries = entries(&snapshot.store)?;
        let last = entries.last().ok_or(EditError::NothingToUndo)?;
        let number = number.unwrap_or(last.number);
        let place = entries.iter().position(|entry| entry.number == number);
        let undone = entries.remove(place.ok_or(EditError::NoSuchEdit { number })?);

        let mut later = dependents(&snapshot.store.edits()?, number);
        if later.is_empty() {
            let before = snapshot.store.suspended_edits()?;
            noting_new_duplicates(snapshot, |store| store.drop_edit(number))?;
            // A later join or link may have been possible only because this edit parted two records or cut a link.
            let mut after = snapshot.store.suspended_edits()?;
            after.retain(|edit, count| *edit > number && Some(&*count) > before.get(edit));
            later = after.into_keys().collect();
        }
        if !later.is_empty() {
            entries.retain(|entry| later.contains(&entry.number));
            return Err(EditError::HasDependents {
                number,
                later: entries,
            }
            .into());
        }
        Ok(Undone(undone))
    })
}
