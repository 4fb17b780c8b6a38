//! What is stored, and what was left out.

use std::rc::Rc;

use foldhash::HashSet;
use serde::Serialize;

use super::summary::FileSummary;
use crate::answers::chess::ChessNotice;
use crate::answers::{Answer, Database, DatabaseError, Error, Listing, Notice, Result};
use crate::import::Status;
use crate::source::{Kind, Remark};
use crate::store::{Store, StoredFile};

/// Earlier readers only counted their repairs.
const FIRST_READER_TO_LIST_REPAIRS: u32 = 2;

#[derive(Serialize)]
pub struct Contents {
    #[serde(rename = "palabras")]
    pub words: u64,
    #[serde(rename = "frases")]
    pub phrases: u64,
    #[serde(rename = "partidas")]
    pub games: u64,
    /// Distinct ones, which a compact index does not know.
    #[serde(rename = "tableros")]
    pub boards: Option<u64>,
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
    let mut snapshot = database.read()?;
    if snapshot.store.are_games_damaged()? {
        snapshot.note(Notice::Chess(ChessNotice::DamagedGames));
    }
    let store = &snapshot.store;
    let contents = Contents {
        words: store.word_count()?,
        phrases: store.phrase_count()?,
        games: store.results()?.games(),
        boards: store.board_count()?,
        people: store.person_count()?,
        links: store.graph_of_links()?.edge_count() as u64,
        files: summaries(store)?,
        excluded_duplicates: store
            .excludes_duplicates()?
            .then_some(store.duplicate_count()?)
            .filter(|&games| games > 0),
    };
    Ok(snapshot.answer(contents))
}

/// The files alone, in import order. A database that is not there yet has none.
pub fn stored_files(database: &Database) -> Result<Vec<FileSummary>> {
    match database.read() {
        Err(Error::Database(DatabaseError::Missing)) => Ok(Vec::new()),
        snapshot => summaries(&snapshot?.store),
    }
}

fn summaries(store: &Store) -> Result<Vec<FileSummary>> {
    let summary =
        |(file, status): (StoredFile, _)| FileSummary::new(file.path.clone(), file, status);
    Ok(files_with_status(store)?.into_iter().map(summary).collect())
}

pub fn stored_kinds(database: &Database) -> Result<Vec<Kind>> {
    let sources = database.read()?.store.sources_in_order()?;
    Ok(sources.into_iter().map(|(_, kind)| kind).collect())
}

/// The records that were not stored as their file gave them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NoteKind {
    Rejected,
    Mended,
}

pub struct RecordNotes {
    pub kind: NoteKind,
    pub notes: Listing<RecordNote>,
}

/// The notes of every file, or of the one at a place in the import order, from 1.
pub fn record_notes(
    database: &Database,
    kind: NoteKind,
    place: Option<usize>,
) -> Result<Answer<RecordNotes>> {
    let mut snapshot = database.read()?;
    let store = Rc::clone(&snapshot.store);
    let mut files = files_with_status(&store)?;
    match place {
        Some(place) => files = files.into_iter().skip(place - 1).take(1).collect(),
        None => files.retain(|(_, status)| *status != Status::Copy),
    }
    for (file, _) in &files {
        if kind == NoteKind::Mended && file.mended > 0 && file.reader < FIRST_READER_TO_LIST_REPAIRS
        {
            let path = file.path.clone();
            snapshot.note(Notice::RepairsNotListed { path });
        }
    }
    let notes = Listing::new(move |sink| {
        for (file, _) in files {
            let visit = |Remark { line, reason }| {
                let path = file.path.clone();
                sink(RecordNote { path, line, reason })
            };
            match kind {
                NoteKind::Rejected => store.each_rejection(file.source, visit)?,
                NoteKind::Mended => store.each_repair(file.source, visit)?,
            }
        }
        Ok(())
    });
    Ok(snapshot.answer(RecordNotes { kind, notes }))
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
