//! What is stored, and what was left out.

use foldhash::HashSet;
use serde::Serialize;

use super::summary::FileSummary;
use crate::answers::{Answer, Database, Listing, Result};
use crate::import::Status;
use crate::store::{Store, StoredFile};

#[derive(Serialize)]
pub struct Contents {
    #[serde(rename = "palabras")]
    pub words: u64,
    #[serde(rename = "frases")]
    pub phrases: u64,
    #[serde(rename = "partidas")]
    pub games: u64,
    #[serde(rename = "tableros")]
    pub boards: u64,
    #[serde(rename = "personas")]
    pub people: u64,
    #[serde(rename = "vinculos")]
    pub links: u64,
    #[serde(rename = "fuentes")]
    pub files: Vec<FileSummary>,
    /// How many duplicate games are left out, if they are.
    #[serde(skip)]
    pub excluded_duplicates: Option<u64>,
}

/// What happened to the record on a line.
#[derive(Default, Serialize)]
pub struct RecordNote {
    #[serde(rename = "ruta")]
    pub path: String,
    #[serde(rename = "linea")]
    pub line: u64,
    #[serde(rename = "motivo")]
    pub reason: String,
}

pub fn contents(database: &Database) -> Result<Answer<Contents>> {
    let inquiry = database.read()?;
    let store = &inquiry.store;
    let summary =
        |(file, status): (StoredFile, _)| FileSummary::new(file.path.clone(), file, status);
    let contents = Contents {
        words: store.word_count()?,
        phrases: store.phrase_count()?,
        games: store.results()?.games(),
        boards: store.board_count()?,
        people: store.person_count()?,
        links: store.graph()?.edge_count() as u64,
        files: files_with_status(store)?.into_iter().map(summary).collect(),
        excluded_duplicates: store
            .excludes_duplicates()?
            .then_some(store.duplicate_count()?),
    };
    Ok(inquiry.answer(contents))
}

pub fn rejections(database: &Database) -> Result<Answer<Listing<RecordNote>>> {
    let store = database.read()?.store;
    let mut files = files_with_status(&store)?;
    files.retain(|(_, status)| *status != Status::Copy);
    let listing = Listing::new(move |sink| {
        for (file, _) in files {
            store.each_rejection(file.source, |rejection| {
                sink(RecordNote {
                    path: file.path.clone(),
                    line: rejection.line,
                    reason: rejection.reason,
                })
            })?;
        }
        Ok(())
    });
    Ok(listing.into())
}

/// A file is a copy if an earlier one has its content.
fn files_with_status(store: &Store) -> Result<Vec<(StoredFile, Status)>> {
    let mut seen = HashSet::default();
    let mut files = Vec::new();
    for file in store.files()? {
        let is_first = seen.insert(file.source);
        files.push((
            file,
            if is_first {
                Status::Imported
            } else {
                Status::Copy
            },
        ));
    }
    Ok(files)
}
