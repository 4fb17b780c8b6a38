use anyhow::{Result, bail};

use super::limits;
use crate::source::Remark;

/// What a reader has to say besides its records.
#[derive(Debug, Default)]
pub struct Notes {
    pub rejections: Vec<Remark>,
    /// What was done to the first of the mended records.
    pub repairs: Vec<Remark>,
    pub mended: u64,
    /// The rows of a table that are titles, comments or repeated headers.
    pub skipped: u64,
    pub warnings: Vec<String>,
}

impl Notes {
    pub fn reject(&mut self, line: u64, reason: String) -> Result<()> {
        if self.rejections.len() == limits::REJECTIONS {
            let Remark { line, reason } = &self.rejections[0];
            bail!(
                "pasa del límite de {} registros rechazados; compruebe el fichero y su --tipo. \
                 El primero, en la línea {line}: {reason}",
                limits::REJECTIONS
            );
        }
        self.rejections.push(Remark { line, reason });
        Ok(())
    }

    /// Counts a mended record, once, with what was wrong with it and what was done.
    pub fn mend(&mut self, line: u64, reason: impl Into<String>) {
        self.mended += 1;
        if self.repairs.len() < limits::REPAIRS_LISTED {
            let reason = reason.into();
            self.repairs.push(Remark { line, reason });
        }
    }

    /// Adds the notes on a later part of the same file. One warning is enough.
    pub fn absorb(&mut self, later: Notes) -> Result<()> {
        self.mended += later.mended;
        self.repairs.extend(later.repairs);
        self.repairs.truncate(limits::REPAIRS_LISTED);
        if self.warnings.is_empty() {
            self.warnings.extend(later.warnings.into_iter().take(1));
        }
        for Remark { line, reason } in later.rejections {
            self.reject(line, reason)?;
        }
        Ok(())
    }

    /// Of a file with no good record, which `lacking` words.
    pub fn nothing_valid(&self, lacking: &str) -> Unusable {
        let mut message = format!("no tiene {lacking}");
        if let Some(first) = self.rejections.first() {
            message += &format!("; línea {}: {}", first.line, first.reason);
        }
        Unusable(message)
    }

    /// The record, if it is good; otherwise its fault is noted.
    pub fn check<T>(&mut self, line: u64, record: Result<T, String>) -> Result<Option<T>> {
        match record {
            Ok(record) => Ok(Some(record)),
            Err(reason) => self.reject(line, reason).map(|()| None),
        }
    }
}

/// A file that gives nothing. That fails the call if the file was named, and is only a notice in a folder.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Unusable(pub String);
