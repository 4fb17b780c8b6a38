use anyhow::{Result, bail};

use super::limits;
use crate::source::Rejection;

/// What a reader has to say besides its records.
#[derive(Debug, Default)]
pub struct Notes {
    pub rejections: Vec<Rejection>,
    pub mended: u64,
    pub warnings: Vec<String>,
}

impl Notes {
    pub fn reject(&mut self, line: u64, reason: String) -> Result<()> {
        if self.rejections.len() == limits::REJECTIONS {
            let Rejection { line, reason } = &self.rejections[0];
            bail!(
                "pasa del límite de {} registros rechazados; compruebe el fichero y su --tipo. El primero, en la línea {line}: {reason}",
                limits::REJECTIONS
            );
        }
        self.rejections.push(Rejection { line, reason });
        Ok(())
    }

    /// Adds the notes on a later part of the same file. One warning is enough.
    pub fn absorb(&mut self, later: Notes) -> Result<()> {
        self.mended += later.mended;
        if self.warnings.is_empty() {
            self.warnings.extend(later.warnings.into_iter().take(1));
        }
        later
            .rejections
            .into_iter()
            .try_for_each(|Rejection { line, reason }| self.reject(line, reason))
    }

    /// The record, if it is good; otherwise its fault is noted.
    pub fn check<T>(&mut self, line: u64, record: Result<T, String>) -> Result<Option<T>> {
        record
            .map(Some)
            .or_else(|reason| self.reject(line, reason).map(|()| None))
    }
}

/// A file that gives nothing. That fails the call if the file was named, and is only a notice in a folder.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Unusable(pub String);
