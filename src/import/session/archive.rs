//! Going through a zip archive.

use std::fs::File;
use std::io::{Read, Seek};

use anyhow::{Context, Result, anyhow};
use zip::ZipArchive;
use zip::result::ZipError;

use super::state::Session;
use super::target::Target;
use crate::import::paths::is_hidden;
use crate::import::unpack::{DAMAGED, Meter};
use crate::import::{foreign, gedzip, workbook};

const UNSUPPORTED: &str =
    "está cifrado o usa una compresión que no se lee; extráigalo antes de importarlo";

pub fn is_zip(signature: &[u8]) -> bool {
    // The second is that of an empty archive.
    signature.starts_with(b"PK\x03\x04") || signature.starts_with(b"PK\x05\x06")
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
        let mut members = visible_members(&archive);
        let names: Vec<String> = members.iter().map(|(name, _)| name.clone()).collect();
        if let Some(what) = foreign::by_members(&target.shown, &names) {
            return self.pass_over(target, &what);
        }
        if workbook::is_workbook(&names) {
            let mut file = archive.into_inner();
            file.rewind().with_context(|| target.shown.clone())?;
            return self.take_workbook(target, file, meter);
        }

        let is_alone = members.len() == 1;
        if !is_alone && target.part.is_none() && is_gedzip(&mut archive, target, &names, meter) {
            members.retain(|(name, _)| name == gedzip::TREE);
        }
        self.take_members(target, members, is_alone, |session, member, name, index| {
            let bytes = archive
                .by_index(index)
                .map_err(|error| explain(&error, &member))?;
            if workbook::has_workbook_extension(name) {
                session.take_workbook(&member, bytes, meter)
            } else {
                session.take(&member, bytes, meter)
            }
        })
    }
}

/// Their names and indexes, by name.
fn visible_members(archive: &ZipArchive<impl Read + Seek>) -> Vec<(String, usize)> {
    let mut members = Vec::new();
    for index in 0..archive.len() {
        if let Some(Ok(name)) = archive.name_for_index(index)
            && !name.ends_with('/')
            && !name.split('/').any(is_hidden)
        {
            members.push((name.into_owned(), index));
        }
    }
    members.sort();
    members
}

fn is_gedzip(
    archive: &mut ZipArchive<impl Read + Seek>,
    target: &Target,
    names: &[String],
    meter: &Meter,
) -> bool {
    let Ok(tree) = archive.by_name(gedzip::TREE) else {
        return false;
    };
    // If it can't be read, that is said when its turn comes.
    gedzip::has_own_extension(&target.shown)
        || gedzip::attaches(tree, names, meter).unwrap_or(false)
}

fn explain(error: &ZipError, target: &Target) -> anyhow::Error {
    let reason = match error {
        ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_) => UNSUPPORTED,
        _ => DAMAGED,
    };
    anyhow!("{}: {reason}", target.shown)
}
