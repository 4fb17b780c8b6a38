//! From one file's bytes, through its reader, to a stored source.

use std::io::Read;

use anyhow::Result;

use super::outcome::{Status, Warning};
use super::readers::{self, reader_version};
use super::state::{Session, Target};
use crate::import::lines::Lines;
use crate::import::notes::{Notes, Unusable};
use crate::import::paths::PIPED;
use crate::import::sniff::sniff;
use crate::import::unpack::{Meter, Unpacked};
use crate::source::Kind;
use crate::store::{Reading, SourceId};

/// So many digits of its hash name what came through a pipe.
const HASH_DIGITS_IN_NAME: usize = 8;

/// A source that has just been read, and is not kept yet.
struct Fresh {
    source: SourceId,
    kind: Kind,
    reading: Reading,
    warnings: Vec<String>,
}

impl Session<'_> {
    pub(super) fn take<'r>(
        &mut self,
        target: &Target,
        bytes: impl Read + 'r,
        meter: &'r Meter,
    ) -> Result<()> {
        let fresh = Unpacked::new(bytes, meter).and_then(|bytes| self.read(target, bytes));
        match fresh.map_err(anyhow::Error::downcast) {
            Ok(fresh) => self.file_under(target, fresh),
            Err(Ok(Unusable(reason))) => self.pass_over(target, &reason),
            Err(Err(error)) => Err(error.context(target.shown.clone())),
        }
    }

    fn read(&mut self, target: &Target, mut bytes: Unpacked) -> Result<Fresh> {
        let mut lines = Lines::new(&mut bytes)?;
        let format = sniff(lines.head(), &target.shown, self.options.kind)?;
        let kind = format.kind();
        let source = self.change.start_source(kind)?;
        let mut notes = Notes::default();
        let records = readers::read(&format, &mut lines, &mut notes, &mut self.change, source);
        if records.as_ref().is_err_and(anyhow::Error::is::<Unusable>) {
            self.change.discard(source)?;
        }
        drop(lines);
        let reading = Reading {
            records: records?,
            hash: bytes.finish()?,
            reader: reader_version(kind),
            mended: notes.mended,
            rejections: notes.rejections,
            repairs: notes.repairs,
        };
        Ok(Fresh {
            source,
            kind,
            reading,
            warnings: notes.warnings,
        })
    }

    /// Makes the target's path give a content that has been read.
    fn file_under(&mut self, target: &Target, fresh: Fresh) -> Result<()> {
        let piped = || format!("{PIPED}/{}", &fresh.reading.hash[..HASH_DIGITS_IN_NAME]);
        let path = target.path.clone().unwrap_or_else(piped);
        let source = self.keep_or_reuse(target, fresh)?;
        let status = match self.store.file(&path)? {
            Some(stored) if stored.source == source => Status::Unchanged,
            Some(_) => Status::Replaced,
            None if self.store.paths_of(source)?.is_empty() => Status::Imported,
            None => Status::Copy,
        };
        self.change.set_file(&path, source, target.bytes)?;
        self.record(target, path, status);
        Ok(())
    }

    /// The source that is to hold a content: the fresh one, unless a stored one has the same rows.
    fn keep_or_reuse(&mut self, target: &Target, fresh: Fresh) -> Result<SourceId> {
        let earlier = self.store.source_with(fresh.kind, &fresh.reading.hash)?;
        let source = match earlier {
            Some((same, reader)) if reader == fresh.reading.reader => {
                self.change.discard(fresh.source)?;
                return Ok(same);
            }
            Some((same, _)) if self.change.has_same_rows(fresh.source, same)? => {
                self.change.discard(fresh.source)?;
                same
            }
            Some((misread, _)) => {
                self.change.keep()?;
                self.reread.extend(self.store.paths_of(misread)?);
                self.change.supersede(misread, fresh.source)?;
                fresh.source
            }
            None => {
                self.change.keep()?;
                fresh.source
            }
        };
        self.change.describe(source, &fresh.reading)?;
        for message in fresh.warnings {
            let file = target.shown.clone();
            self.warnings.push(Warning::FromReader { file, message });
        }
        Ok(source)
    }
}
