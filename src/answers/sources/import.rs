use std::path::PathBuf;

use serde::Serialize;

use super::summary::FileSummary;
use crate::DEFAULT_DATABASE;
use crate::answers::database::Inquiry;
use crate::answers::{Answer, Database, Notice, Result};
use crate::import::{self, EXAMPLES, Imported, Options, Status};
use crate::source::{Details, Numbered};
use crate::store::{Access, IndexKind, Store};

const RECORDS_IN_TRIAL: usize = 5;

pub struct ImportQuery {
    /// Files, folders, or `-` for standard input.
    pub paths: Vec<PathBuf>,
    pub with_examples: bool,
    /// Everything is done, and then undone.
    pub is_trial: bool,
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
    pub is_trial: bool,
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
    /// Only in a trial.
    #[serde(skip)]
    pub first_records: Vec<Numbered<Vec<String>>>,
}

/// One call is one transaction.
pub fn import(database: &Database, query: &ImportQuery) -> Result<Answer<ImportReport>> {
    let inputs = import::gather(&query.paths, query.with_examples, database.path())?;
    let named_database = database.path().filter(|path| *path != DEFAULT_DATABASE);
    let options = Options {
        database: named_database.map(|path| path.display().to_string()),
        ..query.options.clone()
    };

    let progress = database.progress.as_ref();
    let work = |inquiry: &mut Inquiry| {
        progress.working(inputs.bytes());
        if query.is_compact {
            inquiry.store.set_index_kind(IndexKind::Compact)?;
        }
        let outcome = import::import(&inquiry.store, &inputs, &options, progress)?;
        for warning in outcome.warnings {
            inquiry.note(Notice::Import(warning));
        }
        advise(inquiry, &outcome.files)?;
        let files = outcome.files.into_iter();
        Ok(ImportReport {
            files: files
                .map(|file| describe(&inquiry.store, file, query))
                .collect::<Result<_>>()?,
            duplicate_games: inquiry.store.duplicate_count()?,
            is_trial: query.is_trial,
        })
    };
    let answer = if query.is_trial {
        database.rehearse(work)
    } else if query.is_compact {
        database.change_and_shrink(Access::Create, work)
    } else {
        database.change(Access::Create, work)
    };
    progress.finished();
    answer
}

fn describe(store: &Store, imported: Imported, query: &ImportQuery) -> Result<ImportedFile> {
    let Imported {
        shown,
        status,
        moved_from,
        file,
    } = imported;
    let mut first_records = Vec::new();
    if query.is_trial {
        first_records = store.first_records(file.source, file.kind, RECORDS_IN_TRIAL)?;
    }
    Ok(ImportedFile {
        details: file.details.clone(),
        summary: FileSummary {
            moved_from,
            ..FileSummary::new(shown, file, status)
        },
        is_news: status != Status::Unchanged || !query.options.told.is_empty(),
        first_records,
    })
}

/// Notes what the user may want to do next.
fn advise(inquiry: &mut Inquiry, imported: &[Imported]) -> Result<()> {
    for Imported { shown, file, .. } in imported {
        if let Some(first) = inquiry.store.first_rejection(file.source)? {
            inquiry.note(Notice::Rejected {
                file: shown.clone(),
                count: file.rejected,
                first,
            });
        }
    }

    let has_games = |one: &Imported| one.file.kind.has_games();
    let games = inquiry.store.duplicate_count()?;
    if games > 0 && imported.iter().any(has_games) && !inquiry.store.excludes_duplicates()? {
        inquiry.note(Notice::DuplicatesCount { games });
    }

    let is_own = |one: &Imported| !one.file.path.starts_with(EXAMPLES);
    if imported.iter().any(is_own) && !inquiry.store.paths_under(EXAMPLES)?.is_empty() {
        inquiry.note(Notice::ExamplesCount);
    }
    Ok(())
}
