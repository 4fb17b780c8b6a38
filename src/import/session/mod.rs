//! One call to `import`: each input goes through its reader into the store.

mod archive;
mod content;
mod files;
mod filing;
mod instructions;
mod members;
mod moves;
mod outcome;
mod readers;
mod sheets;
mod state;
mod target;

use anyhow::{Result, bail};
use foldhash::HashMap;

pub use self::instructions::Instructions;
pub use self::outcome::{Imported, Outcome, Status, Warning};
pub use self::state::Options;
use self::state::{Session, Taken};
use super::inputs::Inputs;
use crate::family::PersonId;
use crate::progress::Progress;
use crate::store::{SourceId, Store};

/// Past this, the compact index is worth suggesting.
const LARGE_DATABASE_BYTES: u64 = 2_000_000_000;
const STRICT: &str = "con --estricto no se importa nada";

/// The caller commits, or not: one call is one transaction.
pub fn import(
    store: &Store,
    inputs: &Inputs,
    options: &Options,
    progress: &dyn Progress,
) -> Result<Outcome> {
    let cycles_before = cyclic_link_counts(store)?;
    let suspended_before = store.suspended_join_count()?;
    let mut session = Session::begin(store, options, progress)?;
    for input in &inputs.files {
        progress.reading(&input.shown);
        session.take_input(input)?;
    }
    session.follow_moves(&inputs.folders)?;
    if session.change.will_outgrow(LARGE_DATABASE_BYTES)? {
        progress.outgrowing(LARGE_DATABASE_BYTES);
    }
    progress.indexing();
    let with_third_parent = session.change.settle()?;

    let mut warnings = session.warnings;
    warnings.extend(third_parent_warning(store, &with_third_parent)?);
    if store.suspended_join_count()? > suspended_before {
        warnings.push(Warning::JoinsSuspended);
    }
    for path in with_new_cycles(store, &cycles_before)? {
        if options.is_strict {
            bail!("{path}: algunos de sus vínculos cierran ahora un ciclo ({STRICT})");
        }
        warnings.push(Warning::NewCycles { path });
    }
    let mut files = Vec::new();
    for taken in session.taken {
        files.extend(checked(store, taken, options)?);
    }
    Ok(Outcome { files, warnings })
}

fn cyclic_link_counts(store: &Store) -> Result<HashMap<SourceId, u64>> {
    let files = store.files()?.into_iter();
    Ok(files.map(|file| (file.source, file.cyclic_links)).collect())
}

/// A changed file keeps its place, so its links can close a cycle with those of a later one.
fn with_new_cycles(store: &Store, before: &HashMap<SourceId, u64>) -> Result<Vec<String>> {
    let mut files = store.files()?;
    files.retain(|file| {
        before
            .get(&file.source)
            .is_some_and(|&before| file.cyclic_links > before)
    });
    Ok(files.into_iter().map(|file| file.path).collect())
}

fn third_parent_warning(store: &Store, children: &[PersonId]) -> Result<Option<Warning>> {
    let Some((&first, others)) = children.split_first() else {
        return Ok(None);
    };
    let child = store.person(first)?;
    Ok(Some(Warning::ThirdParent {
        child: child.person.label(),
        file: child.file,
        others: others.len(),
    }))
}

/// How a file fared, unless its rejections fail the call. Only now are its cycles known.
fn checked(store: &Store, taken: Taken, options: &Options) -> Result<Option<Imported>> {
    let Taken {
        target,
        path,
        status,
        moved_from,
    } = taken;
    let Some(file) = store.file(&path)? else {
        return Ok(None);
    };
    let is_all_rejected = file.records == 0 && target.is_named && status != Status::Unchanged;
    if (options.is_strict || is_all_rejected)
        && let Some(first) = store.first_rejection(file.source)?
    {
        let why = if is_all_rejected {
            "no tiene ningún registro válido"
        } else {
            STRICT
        };
        bail!(
            "{}: línea {}: {} ({why})",
            target.shown,
            first.line,
            first.reason
        );
    }
    Ok(Some(Imported {
        shown: target.shown,
        status,
        moved_from,
        file,
    }))
}
