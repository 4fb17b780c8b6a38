//! Keeping sheets under a name, and forgetting them.

use super::transaction::Transaction;
use crate::answers::grid::{SheetError, SheetFile};
use crate::answers::{Answer, Result};
use crate::database::Database;

/// Other sheets of that name are written over only if it `may_replace` them.
pub fn save_sheets(
    database: &Database,
    name: &str,
    file: &SheetFile,
    may_replace: bool,
) -> Result<Answer<()>> {
    let transaction = Transaction::on(database).creating(Vec::new());
    transaction.run(|snapshot| {
        if !may_replace && snapshot.store.saved_sheet_text(name)?.is_some() {
            return Err(SheetError::NameTaken(name.to_owned()).into());
        }
        Ok(snapshot.store.save_sheets(name, &file.text())?)
    })
}

pub fn delete_sheets(database: &Database, name: &str) -> Result<Answer<()>> {
    Transaction::on(database).wiping().run(|snapshot| {
        if snapshot.store.saved_sheet_text(name)?.is_none() {
            return Err(SheetError::NotSaved(name.to_owned()).into());
        }
        Ok(snapshot.store.delete_sheets(name)?)
    })
}
