use serde::Serialize;

use crate::import::Status;
use crate::source::Kind;
use crate::store::StoredFile;

/// What became of a file.
#[derive(Serialize)]
pub struct FileSummary {
    /// The file as the user named it.
    #[serde(skip)]
    pub shown: String,
    #[serde(rename = "ruta")]
    pub path: String,
    #[serde(rename = "tipo")]
    pub kind: Kind,
    #[serde(rename = "estado")]
    pub status: Status,
    #[serde(rename = "filas")]
    pub records: u64,
    #[serde(rename = "reparadas")]
    pub mended: u64,
    #[serde(rename = "rechazadas")]
    pub rejected: u64,
    #[serde(rename = "movida_desde", skip_serializing_if = "Option::is_none")]
    pub moved_from: Option<String>,
}

impl FileSummary {
    /// Whether its stored path is this one, or lies in that folder or archive.
    pub fn is_under(&self, path: &str) -> bool {
        let rest = self.path.strip_prefix(path);
        rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(std::path::is_separator))
    }

    pub fn new(shown: String, file: StoredFile, status: Status) -> FileSummary {
        FileSummary {
            shown,
            path: file.path,
            kind: file.kind,
            status,
            records: file.records,
            mended: file.mended,
            rejected: file.rejected,
            moved_from: None,
        }
    }
}
