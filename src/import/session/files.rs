//! Opening each input, and going through archives.

use std::fs::File;
use std::io::{Read, Seek};

use anyhow::{Context, Result, anyhow, bail};
use foldhash::HashSet;
use zip::ZipArchive;
use zip::result::ZipError;

use super::{Session, Status, Target};
use crate::import::foreign;
use crate::import::inputs::{Input, Origin, is_hidden};
use crate::import::unpack::{DAMAGED, Meter, Unpacked, peek};
use crate::store::FileReport;

impl Session<'_> {
    pub(super) fn take_input(&mut self, input: &Input) -> Result<()> {
        let listener = self.listener;
        let on_read = |bytes| listener.advanced(bytes);
        let meter = Meter::new(&on_read);
        let mut target = Target {
            shown: input.shown.clone(),
            path: None,
            bytes: None,
            is_named: input.is_named,
        };
        let named = || input.shown.clone();
        let stream: Box<dyn Read> = match &input.origin {
            Origin::File(path, bytes) => {
                (target.path, target.bytes) =
                    (Some(path.to_string_lossy().into_owned()), Some(*bytes));
                Box::new(File::open(path).with_context(named)?)
            }
            Origin::Stream(Some(path)) => Box::new(File::open(path).with_context(named)?),
            Origin::Stream(None) => Box::new(std::io::stdin()),
            Origin::BuiltIn(content) => {
                target.path = Some(input.shown.clone());
                Box::new(*content)
            }
        };
        let (start, mut stream) = peek(stream).with_context(named)?;
        let first_new = self.done.len();
        match (&start[..], &input.origin) {
            (b"PK\x03\x04" | b"PK\x05\x06", Origin::File(path, _)) => {
                self.take_archive(&target, File::open(path).with_context(named)?, &meter)?;
            }
            (b"PK\x03\x04" | b"PK\x05\x06", _) => {
                // An archive's index is at its end.
                let mut copy = tempfile::tempfile()?;
                std::io::copy(&mut stream, &mut copy).with_context(named)?;
                self.take_archive(&target, copy, &meter)?;
            }
            (_, Origin::File(path, _))
                if self.is_unchanged(&target, path).with_context(named)? => {}
            _ => self.take(&target, meter.watch(stream), &meter)?,
        }
        self.drop_stale_members(&target, first_new)
    }

    /// If a file has the size that it had, its hash can spare parsing it.
    fn is_unchanged(&mut self, target: &Target, file: &std::path::Path) -> Result<bool> {
        let store = self.change.store;
        let Some((path, bytes)) = target.path.as_ref().zip(target.bytes) else {
            return Ok(false);
        };
        let is_alike = |stored: &FileReport| {
            stored.bytes == Some(bytes) && self.options.kind.is_none_or(|kind| kind == stored.kind)
        };
        let Some(stored) = store.file(path)?.filter(is_alike) else {
            return Ok(false);
        };
        let meter = Meter::new(&|_| ());
        let hash = Unpacked::new(meter.watch(File::open(file)?), &meter)?.finish()?;
        let is_unchanged = store.source_with(stored.kind, &hash)? == Some(stored.source);
        if is_unchanged {
            self.listener.advanced(bytes);
            self.done
                .push((target.clone(), path.clone(), Status::Unchanged));
        }
        Ok(is_unchanged)
    }

    /// An archive with one file stands for that file; one with several, for a folder.
    fn take_archive(
        &mut self,
        target: &Target,
        file: impl Read + Seek,
        meter: &Meter,
    ) -> Result<()> {
        let explain = |error: ZipError, shown: &str| {
            let unsupported =
                "está cifrado o usa una compresión que no se lee; extráigalo antes de importarlo";
            let is_unsupported = matches!(
                error,
                ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_)
            );
            anyhow!(
                "{shown}: {}",
                if is_unsupported { unsupported } else { DAMAGED }
            )
        };
        let mut archive =
            ZipArchive::new(meter.watch(file)).map_err(|error| explain(error, &target.shown))?;
        let name = |index| {
            archive
                .name_for_index(index)
                .and_then(Result::ok)
                .map(|name| (name.into_owned(), index))
        };
        let mut members: Vec<(String, usize)> = (0..archive.len()).filter_map(name).collect();
        members.retain(|(name, _)| !name.ends_with('/') && !name.split('/').any(is_hidden));
        members.sort();
        let names: Vec<String> = members.iter().map(|(name, _)| name.clone()).collect();
        if let Some(what) = foreign::by_members(&target.shown, &names) {
            return self.pass_over(target, &what);
        }
        let before = self.done.len();
        for (name, index) in &members {
            let within = |archive: &String| {
                if members.len() == 1 {
                    archive.clone()
                } else {
                    format!("{archive}/{name}")
                }
            };
            let (shown, path) = (within(&target.shown), target.path.as_ref().map(within));
            let member = archive
                .by_index(*index)
                .map_err(|error| explain(error, &shown))?;
            self.take(
                &Target {
                    shown,
                    path,
                    bytes: None,
                    is_named: target.is_named && members.len() == 1,
                },
                member,
                meter,
            )?;
        }
        if self.done.len() == before && members.len() != 1 {
            return self.pass_over(target, "no contiene ningún fichero de un tipo conocido");
        }
        Ok(())
    }

    /// A changed archive replaces all that it gave, members that have gone included.
    fn drop_stale_members(&self, target: &Target, first_new: usize) -> Result<()> {
        let given: HashSet<&String> = self.done[first_new..]
            .iter()
            .map(|(_, path, _)| path)
            .collect();
        let Some(path) = target.path.as_ref().filter(|_| !given.is_empty()) else {
            return Ok(());
        };
        let stored = self.change.store.paths_under(path)?;
        for stale in stored.iter().filter(|path| !given.contains(path)) {
            self.change.remove_file(stale)?;
            self.listener.warn(&format!(
                "se quita {stale}, que {} ya no da con ese nombre",
                target.shown
            ));
        }
        Ok(())
    }

    pub(super) fn pass_over(&self, target: &Target, reason: &str) -> Result<()> {
        if target.is_named {
            bail!("{}: {reason}", target.shown);
        }
        let stored = target
            .path
            .as_ref()
            .map(|path| self.change.store.file(path))
            .transpose()?
            .flatten();
        let kept = if stored.is_some() {
            ". Se conserva lo que se importó de él"
        } else {
            ""
        };
        self.listener
            .warn(&format!("se omite {}: {reason}{kept}", target.shown));
        Ok(())
    }
}
