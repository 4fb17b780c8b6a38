//! Opening each input.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result, bail};
use foldhash::HashSet;

use super::outcome::{Status, Warning};
use super::readers::reader_version;
use super::state::Session;
use super::target::Target;
use crate::formats::bytes::unpack::{Meter, Unpacked};
use crate::import::inputs::{Input, Origin};
use crate::import::opening::{Opened, open};
use crate::import::paths::is_earlier;
use crate::progress::Silenced;
use crate::text::quoted;

impl Session<'_> {
    pub(super) fn take_input(&mut self, input: &Input) -> Result<()> {
        let target = Target::of(input);
        let named = || input.shown.clone();
        self.appends = match &target.path {
            Some(path) => self.options.appends || self.store.is_appending(path)?,
            None => false,
        };
        if let Origin::File { canonical, .. } = &input.origin
            && target.part.is_none()
            && self
                .skip_if_unchanged(&target, canonical)
                .with_context(named)?
        {
            return Ok(());
        }

        let first_new = self.taken.len();
        let meter = Meter::new(self.progress);
        match open(&input.origin, self.progress).with_context(named)? {
            Opened::Zip(file) => self.take_archive(&target, file, &meter)?,
            Opened::Workbook(stream) => self.take_workbook(&target, meter.watch(stream), &meter)?,
            Opened::Stream(stream) => self.take(&target, meter.watch(stream), &meter)?,
        }

        match &target.part {
            Some(part) if self.taken.len() == first_new => {
                bail!(
                    "{}: no contiene {}; compruebe la ruta",
                    target.shown,
                    quoted(part)
                )
            }
            Some(_) => Ok(()),
            None => self.drop_gone_members(&target, first_new),
        }
    }

    /// If a file has the size that it had, and would be read as it was, its hash can spare parsing it.
    fn skip_if_unchanged(&mut self, target: &Target, file: &Path) -> Result<bool> {
        let Some(stored) = self.stored(target)? else {
            return Ok(false);
        };
        let is_read_alike = stored.reader == reader_version(stored.kind)
            && self
                .options
                .instructions
                .kind
                .is_none_or(|kind| kind == stored.kind)
            && self.instructions(Some(&stored)).to_stored() == stored.options;
        if !is_read_alike || stored.bytes != target.bytes {
            return Ok(false);
        }
        let progress = Silenced(self.progress);
        let meter = Meter::new(&progress);
        let hash = Unpacked::new(meter.watch(File::open(file)?), &meter)?.finish()?;
        if hash != stored.hash {
            return Ok(false);
        }
        self.progress.advanced(target.bytes.unwrap_or(0));
        self.record(target, stored.path, Status::Unchanged)?;
        Ok(true)
    }

    /// A changed archive replaces all that it gave, members that have gone included.
    fn drop_gone_members(&mut self, target: &Target, first_new: usize) -> Result<()> {
        let taken = self.taken[first_new..].iter();
        let given: HashSet<&String> = taken.map(|one| &one.path).collect();
        let Some(archive) = &target.path else {
            return Ok(());
        };
        if given.is_empty() || self.appends {
            return Ok(());
        }
        let mut gone = self.store.paths_under(archive)?;
        gone.retain(|path| {
            !given.contains(path) && !self.spared.contains(path) && !is_earlier(path)
        });
        for path in gone {
            let Some(stored) = self.store.file(&path)? else {
                continue;
            };
            self.change.remove_file(&path)?;
            let archive = target.shown.clone();
            self.warnings.push(Warning::MemberGone { path, archive });
            self.note_lost_games(target, &stored, None)?;
        }
        Ok(())
    }
}
