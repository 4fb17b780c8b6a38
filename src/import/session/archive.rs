//! Going through a zip archive.

use std::fs::File;

use anyhow::{Result, anyhow};
use zip::ZipArchive;
use zip::result::ZipError;

use super::state::{Session, Target};
use crate::import::foreign;
use crate::import::paths::is_hidden;
use crate::import::unpack::{DAMAGED, Meter};

const UNSUPPORTED: &str =
    "está cifrado o usa una compresión que no se lee; extráigalo antes de importarlo";

pub fn is_zip(signature: &[u8]) -> bool {
    // The second is that of an empty archive.
    signature.starts_with(b"PK\x03\x04") || signature.starts_with(b"PK\x05\x06")
}

impl Target {
    /// An archive with one file stands for that file; one with several, for a folder.
    fn member(&self, name: &str, is_alone: bool) -> Target {
        if is_alone {
            return Target {
                bytes: None,
                ..self.clone()
            };
        }
        Target {
            shown: format!("{}/{name}", self.shown),
            path: self.path.as_ref().map(|path| format!("{path}/{name}")),
            bytes: None,
            is_named: false,
        }
    }
}

impl Session<'_> {
    pub(super) fn take_archive(
        &mut self,
        target: &Target,
        file: File,
        meter: &Meter,
    ) -> Result<()> {
        let mut archive =
            ZipArchive::new(meter.watch(file)).map_err(|error| explain(&error, target))?;
        let mut members = Vec::new();
        for index in 0..archive.len() {
            if let Some(Ok(name)) = archive.name_for_index(index)
                && is_visible_file(&name)
            {
                members.push((name.into_owned(), index));
            }
        }
        members.sort();
        let names: Vec<String> = members.iter().map(|(name, _)| name.clone()).collect();
        if let Some(what) = foreign::by_members(&target.shown, &names) {
            return self.pass_over(target, &what);
        }

        let taken_before = self.taken.len();
        let is_alone = members.len() == 1;
        for (name, index) in members {
            let member = target.member(&name, is_alone);
            let bytes = archive
                .by_index(index)
                .map_err(|error| explain(&error, &member))?;
            self.take(&member, bytes, meter)?;
        }
        if self.taken.len() == taken_before && !is_alone {
            return self.pass_over(target, "no contiene ningún fichero de un tipo conocido");
        }
        Ok(())
    }
}

fn is_visible_file(name: &str) -> bool {
    !name.ends_with('/') && !name.split('/').any(is_hidden)
}

fn explain(error: &ZipError, target: &Target) -> anyhow::Error {
    let reason = match error {
        ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_) => UNSUPPORTED,
        _ => DAMAGED,
    };
    anyhow!("{}: {reason}", target.shown)
}
