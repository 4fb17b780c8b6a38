//! Sheets that are kept under a name, as their text.

use crate::store::{Result, Store};

pub struct SavedSheets {
    pub name: String,
    pub saved_locally: String,
}

impl Store {
    pub fn save_sheets(&self, name: &str, text: &str) -> Result<()> {
        let sql = "INSERT OR REPLACE INTO saved_sheets (name, sheet) VALUES (?, ?)";
        self.run(sql, [name, text])
    }

    pub fn delete_sheets(&self, name: &str) -> Result<()> {
        self.run("DELETE FROM saved_sheets WHERE name = ?", [name])
    }

    pub fn saved_sheet_text(&self, name: &str) -> Result<Option<String>> {
        self.value("SELECT sheet FROM saved_sheets WHERE name = ?", [name])
    }

    /// The latest comes first.
    pub fn saved_sheets(&self) -> Result<Vec<SavedSheets>> {
        let sql = "SELECT name, strftime('%Y-%m-%d %H:%M', saved, 'localtime')
                   FROM saved_sheets ORDER BY rowid DESC";
        self.all(sql, [], |row| {
            Ok(SavedSheets {
                name: row.get(0)?,
                saved_locally: row.get(1)?,
            })
        })
    }
}
