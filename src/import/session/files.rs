//! Taking each input: sparing one that has not changed, and dropping what it no longer holds.

use std::fs::File;
use std::io::Seek;

use foldhash::HashSet;

use super::content::Form;
use super::readers::reader_version;
use super::state::Session;
use crate::formats::bytes::unpack::{Meter, Unpacked};
use crate::import::error::{About, Cause, Result};
use crate::import::opening::{Contents, Opened, Origin};
use crate::import::paths::is_earlier;
use crate::import::{Status, Target, Warning};
use crate::progress::Silenced;

impl Session<'_> {
    pub(super) fn take_input(&mut self, target: &Target, origin: Origin) -> Result<()> {
        self.appends = match target.path.as_ref().filter(|_| !target.replaces) {
            Some(path) => self.options.appends || self.store.is_appending(path)?,
            None => false,
        };
        let mut opened = match origin.open(self.progress) {
            Err(Cause::IsDatabase) if target.is_found => return Ok(()),
            opened => opened.about(target)?,
        };
        if let Opened::File(file) = &mut opened
            && target.part.is_none()
            && self.skip_if_unchanged(target, file).about(target)?
        {
            return Ok(());
        }

        let first_new = self.taken.len();
        let meter = Meter::new(self.progress);
        match opened.contents(&meter).about(target)? {
            Contents::Archive(archive) => self.take_archive(target, archive, &meter)?,
            Contents::Workbook(stream) => self.take_workbook(target, stream, &meter)?,
            Contents::Plain(stream) => self.take(target, Form::Bytes, stream, &meter)?,
        }

        match &target.part {
            Some(part) if self.taken.len() == first_new => {
                Err(Cause::NoSuchMember(part.clone())).about(target)
            }
            Some(_) => Ok(()),
            None => self.drop_gone_members(target, first_new),
        }
    }

    /// If a file has the size that it had, and would be read as it was, its hash can spare parsing it.
    fn skip_if_unchanged(&mut self, target: &Target, file: &mut File) -> Result<bool, Cause> {
        let Some(stored) = self.stored(target)? else {
            return Ok(false);
        };
        let given_kind = self.options.instructions.kind;
        let is_read_alike = stored.reader == reader_version(stored.kind)
            && given_kind.is_none_or(|kind| kind == stored.kind)
            && self.instructions(Some(&stored)).to_stored() == stored.options;
        if !is_read_alike || stored.bytes != target.bytes {
            return Ok(false);
        }
        let progress = Silenced(self.progress);
        let meter = Meter::new(&progress);
        let hash = Unpacked::new(meter.watch(&mut *file), &meter)?.finish()?;
        if hash != stored.hash {
            file.rewind()?;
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
        gone.retain(|path| !given.contains(path) && !self.spared.contains(path));
        if !target.replaces {
            gone.retain(|path| !is_earlier(path));
        }
        for path in gone {
            let Some(stored) = self.store.file(&path)? else {
                continue;
            };
            self.change.remove_file(&path)?;
            if !is_earlier(&path) {
                let archive = target.shown.clone();
                self.warnings.push(Warning::MemberGone { path, archive });
            }
            self.note_lost_games(target, &stored, None)?;
        }
        Ok(())
    }
}
