use std::path::PathBuf;

use serde::Serialize;

use super::summary::FileSummary;
use crate::answers::database::Inquiry;
use crate::answers::{Answer, Database, Notice, Result};
use crate::import::{self, EXAMPLES, Imported, Input, Options};
use crate::source::Kind;
use crate::store::Access;

pub struct ImportQuery {
    /// Files, folders, or `-` for standard input.
    pub paths: Vec<PathBuf>,
    pub with_examples: bool,
    pub options: Options,
}

#[derive(Serialize)]
pub struct ImportReport {
    #[serde(rename = "fuentes")]
    pub files: Vec<FileSummary>,
    /// In the whole database.
    #[serde(rename = "duplicadas")]
    pub duplicate_games: u64,
}

/// One call is one transaction.
pub fn import(database: &Database, query: &ImportQuery) -> Result<Answer<ImportReport>> {
    let mut inputs = Vec::new();
    if query.with_examples {
        inputs.extend(import::examples());
    }
    inputs.extend(import::gather(&query.paths, database.path())?);

    let progress = database.progress.as_ref();
    let answer = database.change(Access::Create, |inquiry| {
        progress.importing(inputs.iter().map(Input::bytes).sum());
        let outcome = import::import(&inquiry.store, &inputs, &query.options, progress)?;
        for warning in outcome.warnings {
            inquiry.note(Notice::Import(warning));
        }
        advise(inquiry, &outcome.files)?;
        let summary = |one: Imported| FileSummary::new(one.shown, one.file, one.status);
        Ok(ImportReport {
            files: outcome.files.into_iter().map(summary).collect(),
            duplicate_games: inquiry.store.duplicate_count()?,
        })
    });
    progress.finished();
    answer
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

    let has_games = |one: &Imported| matches!(one.file.kind, Kind::Pgn | Kind::CourseGames);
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
