//! Opening each input.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result};
use foldhash::HashSet;

use super::archive::is_zip;
use super::outcome::{Status, Warning};
use super::readers::reader_version;
use super::state::{Session, Target};
use crate::import::inputs::{Input, Origin};
use crate::import::paths::stored_path;
use crate::import::unpack::{Meter, Unpacked, peek};
use crate::progress::Unwatched;

const SIGNATURE_BYTES: u64 = 4;

impl Target {
    fn of(input: &Input) -> Target {
        let (path, bytes) = match &input.origin {
            Origin::File { canonical, bytes } => (Some(stored_path(canonical)), Some(*bytes)),
            Origin::Stream(_) => (None, None),
            Origin::BuiltIn(_) => (Some(input.shown.clone()), None),
        };
        Target {
            shown: input.shown.clone(),
            path,
            bytes,
            is_named: input.is_named,
        }
    }
}

fn open(origin: &Origin) -> io::Result<Box<dyn Read>> {
    Ok(match origin {
        Origin::File {
            canonical: path, ..
        }
        | Origin::Stream(Some(path)) => Box::new(File::open(path)?),
        Origin::Stream(None) => Box::new(io::stdin()),
        Origin::BuiltIn(content) => Box::new(*content),
    })
}

/// An archive's index is at its end, so one that comes through a pipe is copied to disk first.
fn seekable(origin: &Origin, mut stream: impl Read) -> io::Result<File> {
    if let Origin::File { canonical, .. } = origin {
        return File::open(canonical);
    }
    let mut copy = tempfile::tempfile()?;
    io::copy(&mut stream, &mut copy)?;
    Ok(copy)
}

impl Session<'_> {
    pub(super) fn take_input(&mut self, input: &Input) -> Result<()> {
        let target = Target::of(input);
        let named = || input.shown.clone();
        if let Origin::File { canonical, .. } = &input.origin
            && self
                .skip_if_unchanged(&target, canonical)
                .with_context(named)?
        {
            return Ok(());
        }

        let first_new = self.taken.len();
        let meter = Meter::new(self.progress);
        let stream = open(&input.origin).with_context(named)?;
        let (signature, stream) = peek(stream, SIGNATURE_BYTES).with_context(named)?;
        if is_zip(&signature) {
            let file = seekable(&input.origin, stream).with_context(named)?;
            self.take_archive(&target, file, &meter)?;
        } else {
            self.take(&target, meter.watch(stream), &meter)?;
        }
        self.drop_gone_members(&target, first_new)
    }

    /// If a file has the size that it had, and its reader is the same, its hash can spare parsing it.
    fn skip_if_unchanged(&mut self, target: &Target, file: &Path) -> Result<bool> {
        let Some(stored) = self.stored(target)? else {
            return Ok(false);
        };
        let is_read_alike = stored.reader == reader_version(stored.kind)
            && self.options.kind.is_none_or(|kind| kind == stored.kind);
        if !is_read_alike || stored.bytes != target.bytes {
            return Ok(false);
        }
        let meter = Meter::new(&Unwatched);
        let hash = Unpacked::new(meter.watch(File::open(file)?), &meter)?.finish()?;
        if hash != stored.hash {
            return Ok(false);
        }
        self.progress.advanced(target.bytes.unwrap_or(0));
        self.record(target, stored.path, Status::Unchanged);
        Ok(true)
    }

    /// A changed archive replaces all that it gave, members that have gone included.
    fn drop_gone_members(&mut self, target: &Target, first_new: usize) -> Result<()> {
        let given: HashSet<&String> = self.taken[first_new..]
            .iter()
            .map(|one| &one.path)
            .collect();
        let Some(archive) = target.path.as_ref().filter(|_| !given.is_empty()) else {
            return Ok(());
        };
        for path in self.store.paths_under(archive)? {
            if !given.contains(&path) {
                self.change.remove_file(&path)?;
                let archive = target.shown.clone();
                self.warnings.push(Warning::MemberGone { path, archive });
            }
        }
        Ok(())
    }
}
