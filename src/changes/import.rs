//! Importing files.

use std::path::PathBuf;

use serde::Serialize;

use super::transaction::Transaction;
use crate::DEFAULT_DATABASE;
use crate::answers::sources::FileSummary;
use crate::answers::{Answer, Database, Notice, Result};
use crate::database::Snapshot;
use crate::import::{self, EXAMPLES, Imported, Options, Status};
use crate::progress::Unwatched;
use crate::source::{Details, Numbered};
use crate::store::{IndexKind, Store};

const RECORDS_IN_DRY_RUN: usize = 5;

pub struct ImportQuery {
    /// Files, folders, or `-` for standard input.
    pub paths: Vec<PathBuf>,
    pub with_examples: bool,
    /// Everything is done, and then undone.
    pub is_dry_run: bool,
    /// From now on the database has the compact index of boards.
    pub is_compact: bool,
    pub options: Options,
}

#[derive(Serialize)]
pub struct ImportReport {
    #[serde(rename = "fuentes")]
    pub files: Vec<ImportedFile>,
    /// In the whole database.
    #[serde(rename = "duplicadas")]
    pub duplicate_games: u64,
    #[serde(skip)]
    pub is_dry_run: bool,
}

#[derive(Serialize)]
pub struct ImportedFile {
    #[serde(flatten)]
    pub summary: FileSummary,
    #[serde(flatten)]
    pub details: Details,
    /// The user may not have seen the details before.
    #[serde(skip)]
    pub is_news: bool,
    /// Only a dry run has these.
    #[serde(skip)]
    pub first_records: Vec<Numbered<Vec<String>>>,
}

pub fn import(database: &Database, query: &ImportQuery) -> Result<Answer<ImportReport>> {
    let inputs = import::gather(&query.paths, query.with_examples, database.path())?;
    let named_database = database.path().filter(|path| *path != DEFAULT_DATABASE);
    let options = Options {
        database: named_database.map(|path| path.display().to_string()),
        ..query.options.clone()
    };

    let progress = database.progress.as_ref();
    let work = |snapshot: &mut Snapshot| {
        progress.working(inputs.bytes());
        if query.is_compact {
            snapshot.store.set_index_kind(IndexKind::Compact)?;
        }
        let outcome = import::import(&snapshot.store, &inputs, &options, progress)?;
        for warning in outcome.warnings {
            snapshot.note(Notice::Import(warning));
        }
        advise(snapshot, &outcome.files)?;
        let files = outcome.files.into_iter();
        Ok(ImportReport {
            files: files
                .map(|file| describe(&snapshot.store, file, query))
                .collect::<Result<_>>()?,
            duplicate_games: snapshot.store.duplicate_count()?,
            is_dry_run: query.is_dry_run,
        })
    };
    let transaction = Transaction::on(database).creating();
    if query.is_dry_run {
        transaction.dry_run().run(work)
    } else if query.is_compact {
        transaction.shrinking().run(work)
    } else {
        transaction.run(work)
    }
}

/// A database in memory, with the built-in data.
pub fn examples() -> Result<Database> {
    let store = Store::in_memory()?;
    let examples = import::gather(&[], true, None)?;
    import::import(&store, &examples, &Options::default(), &Unwatched)?;
    Ok(Database::in_memory(store))
}

fn describe(store: &Store, imported: Imported, query: &ImportQuery) -> Result<ImportedFile> {
    let Imported {
        shown,
        status,
        moved_from,
        file,
    } = imported;
    let mut first_records = Vec::new();
    if query.is_dry_run {
        first_records = store.first_records(file.source, file.kind, RECORDS_IN_DRY_RUN)?;
    }
    Ok(ImportedFile {
        details: file.details.clone(),
        summary: FileSummary {
            moved_from,
            ..FileSummary::new(shown, file, status)
        },
        is_news: status != Status::Unchanged || !query.options.instructions.is_empty(),
        first_records,
    })
}

/// Notes what the user may want to do next.
fn advise(snapshot: &mut Snapshot, imported: &[Imported]) -> Result<()> {
    for Imported { shown, file, .. } in imported {
        if let Some(first) = snapshot.store.first_rejection(file.source)? {
            snapshot.note(Notice::Rejected {
                file: shown.clone(),
                count: file.rejected,
                first,
            });
        }
    }

    let has_games = |one: &Imported| one.file.kind.has_games();
    let games = snapshot.store.duplicate_count()?;
    if games > 0 && imported.iter().any(has_games) && !snapshot.store.excludes_duplicates()? {
        snapshot.note(Notice::DuplicatesCount { games });
    }

    let is_own = |one: &Imported| !one.file.path.starts_with(EXAMPLES);
    if imported.iter().any(is_own) && !snapshot.store.paths_under(EXAMPLES)?.is_empty() {
        snapshot.note(Notice::ExamplesCount);
    }
    Ok(())
}
