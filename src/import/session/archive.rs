//! Going through a zip archive.

use std::fs::File;
use std::io::{Read, Seek};

use anyhow::{Context, Result};
use zip::ZipArchive;

use super::state::Session;
use super::target::Target;
use crate::formats::bytes::unpack::Meter;
use crate::formats::{foreign, workbook};
use crate::import::gedzip;
use crate::import::opening::{explain_zip, visible_members};

impl Session<'_> {
    pub(super) fn take_archive(
        &mut self,
        target: &Target,
        file: File,
        meter: &Meter,
    ) -> Result<()> {
        let mut archive = ZipArchive::new(meter.watch(file))
            .map_err(|error| explain_zip(&error, &target.shown))?;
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
                .map_err(|error| explain_zip(&error, &member.shown))?;
            if workbook::has_workbook_extension(name) {
                session.take_workbook(&member, bytes, meter)
            } else {
                session.take(&member, bytes, meter)
            }
        })
    }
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
