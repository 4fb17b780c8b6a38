//! One call to `import`: each input goes through its reader into the store.

mod content;
mod files;

use anyhow::{Result, bail, ensure};
use foldhash::HashMap;

use super::inputs::Input;
use crate::kinship::PersonId;
use crate::source::{Kind, Rejection};
use crate::store::{Change, FileReport, SourceId, Store, StoredPerson};

#[derive(Clone, Copy, Default)]
pub struct Options {
    pub kind: Option<Kind>,
    /// A rejected record fails the call.
    pub is_strict: bool,
}

/// Hears how an import is going.
pub trait Listener {
    fn reading(&self, _file: &str) {}
    fn advanced(&self, _bytes: u64) {}
    fn indexing(&self) {}
    fn warn(&self, _message: &str) {}
}

impl Listener for () {}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Imported,
    Replaced,
    Unchanged,
    Copy,
}

impl Status {
    pub fn as_str(self) -> &'static str {
        ["importada", "reemplazada", "sin cambios", "copia"][self as usize]
    }
}

pub struct Imported {
    pub shown: String,
    pub status: Status,
    pub report: FileReport,
}

/// A file, or a member of an archive.
#[derive(Clone)]
struct Target {
    shown: String,
    /// `None` for a pipe.
    path: Option<String>,
    bytes: Option<u64>,
    is_named: bool,
}

struct Session<'a> {
    change: Change<'a>,
    options: Options,
    listener: &'a dyn Listener,
    /// Each with its path as stored.
    done: Vec<(Target, String, Status)>,
}

/// The caller commits, or not: one call is one transaction.
pub fn import(
    store: &Store,
    inputs: &[Input],
    options: Options,
    listener: &dyn Listener,
) -> Result<Vec<Imported>> {
    let rejected_before: HashMap<SourceId, u64> = store
        .files()?
        .iter()
        .map(|file| (file.source, file.rejected))
        .collect();
    let mut session = Session {
        change: Change::begin(store)?,
        options,
        listener,
        done: Vec::new(),
    };
    for input in inputs {
        listener.reading(&input.shown);
        session.take_input(input)?;
    }
    listener.indexing();
    warn_of_third_parents(store, &session.change.settle()?, listener)?;

    // A changed file keeps its place, so its links can close a cycle with those of a later one.
    for file in store.files()?.iter().filter(|file| {
        rejected_before
            .get(&file.source)
            .is_some_and(|&before| file.rejected > before)
    }) {
        let message = format!(
            "{}: algunos de sus vínculos cierran ahora un ciclo",
            file.path
        );
        ensure!(
            !options.is_strict,
            "{message} (con --estricto no se importa nada)"
        );
        listener.warn(&format!("{message}; véase «tool rechazos»"));
    }

    let mut imported = Vec::new();
    for (target, path, status) in session.done {
        let Some(report) = store.file(&path)? else {
            continue;
        };
        // Cycles are only known now, and may have taken a file's every link.
        let is_all_rejected = report.records == 0 && target.is_named && status != Status::Unchanged;
        if options.is_strict || is_all_rejected {
            let why = if is_all_rejected {
                "no tiene ningún registro válido"
            } else {
                "con --estricto no se importa nada"
            };
            store.each_rejection(report.source, Some(1), |Rejection { line, reason }| {
                bail!("{}: línea {line}: {reason} ({why})", target.shown)
            })?;
        }
        imported.push(Imported {
            shown: target.shown,
            status,
            report,
        });
    }
    Ok(imported)
}

fn warn_of_third_parents(
    store: &Store,
    children: &[PersonId],
    listener: &dyn Listener,
) -> Result<()> {
    let Some((&first, others)) = children.split_first() else {
        return Ok(());
    };
    let StoredPerson { person, file, .. } = store.person(first)?;
    let others = if others.is_empty() {
        String::new()
    } else {
        format!(" (y lo mismo pasa con {} más)", others.len())
    };
    listener.warn(&format!(
        "{file}: {} tiene más de dos padres biológicos{others}; cuentan para el grado, \
         pero los coeficientes que dependan de ellos quedan sin calcular",
        person.label()
    ));
    Ok(())
}
