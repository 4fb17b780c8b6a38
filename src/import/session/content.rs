//! From one file's bytes, through its reader, to a source that is not kept yet.

use std::io::Read;

use anyhow::{Result, bail};

use super::filing::Fresh;
use super::instructions::Instructions;
use super::readers::{self, reader_version};
use super::state::Session;
use super::target::{Form, Target};
use crate::formats::bytes::lines::Lines;
use crate::formats::bytes::unpack::{Meter, Unpacked};
use crate::formats::notes::{Notes, Unusable};
use crate::formats::sniff::{Format, sniff};
use crate::formats::table::Clues;
use crate::source::{ColumnUse, Details};
use crate::store::Reading;
use crate::text::{name_key, shell_word};

impl Session<'_> {
    pub(super) fn take<'r>(
        &mut self,
        target: &Target,
        bytes: impl Read + 'r,
        meter: &'r Meter,
    ) -> Result<()> {
        if target.part.is_some() {
            return Ok(());
        }
        let named = |error: anyhow::Error| error.context(target.shown.clone());
        let mut bytes = Unpacked::new(bytes, meter).map_err(named)?;
        match self
            .read(target, &mut bytes)
            .map_err(anyhow::Error::downcast)
        {
            Ok(fresh) => self.file_fresh(target, fresh),
            Err(Ok(Unusable(reason))) => self.file_refused(target, bytes, reason),
            Err(Err(error)) => Err(named(error)),
        }
    }

    fn read(&mut self, target: &Target, bytes: &mut Unpacked) -> Result<Fresh> {
        let stored = self.stored(target)?;
        let mut instructions = self.instructions(stored.as_ref());
        let encoding = instructions.encoding.filter(|_| target.form == Form::Bytes);
        let mut lines = Lines::new(&mut *bytes, encoding)?;
        let format = self.format_of(target, lines.head(), &instructions)?;
        if let (Some(stored), Some(columns), None) = (
            &stored,
            &instructions.columns,
            &self.options.instructions.columns,
        ) && has_new_headers(&format.column_uses(), &stored.details.columns)
        {
            bail!(Unusable(format!(
                "sus cabeceras han cambiado desde que se le dio --columnas {columns}; \
                 vuelva a dárselas, o use «tool quitar» para olvidarlas"
            )));
        }
        let kind = format.kind();
        instructions
            .kind
            .take_if(|instructions| *instructions != kind);
        let fallback = format.fallback_encoding(lines.head());

        let source = self.change.start_source(kind)?;
        let mut notes = Notes::default();
        let records = readers::read(&format, &mut lines, &mut notes, &mut self.change, source);
        if records.as_ref().is_err_and(anyhow::Error::is::<Unusable>) {
            self.change.discard(source)?;
        }
        notes.warnings.extend(lines.encoding_fault());
        let details = Details {
            encoding: lines.encoding_name(fallback).map(str::to_owned),
            columns: format.column_uses(),
            skipped: notes.skipped,
        };
        drop(lines);

        let reading = Reading {
            records: records?,
            hash: bytes.finish()?,
            reader: reader_version(kind),
            options: instructions.to_stored(),
            details,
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

    fn format_of(
        &self,
        target: &Target,
        head: &[u8],
        instructions: &Instructions,
    ) -> Result<Format, Unusable> {
        let command = self.command_for(target);
        let mut clues = Clues {
            kind: self.options.instructions.kind,
            columns: instructions.columns.as_ref(),
            separator: match target.form {
                Form::Sheet { separator } => separator,
                Form::Bytes => None,
            },
            command: &command,
        };
        let format = sniff(head, &target.shown, &clues);
        let is_sure = format.as_ref().is_ok_and(Format::is_sure);
        if is_sure || clues.kind.is_some() || instructions.kind.is_none() {
            return format;
        }
        // The path may hold anything by now, so a remembered kind only settles a doubt.
        clues.kind = instructions.kind;
        sniff(head, &target.shown, &clues).or(format)
    }

    /// The command that imports a target alone, for a message to add options to.
    fn command_for(&self, target: &Target) -> String {
        let path = match &target.path {
            None => "-".to_owned(),
            Some(_) if target.shown.starts_with('-') => format!("./{}", target.shown),
            Some(_) => target.shown.clone(),
        };
        let mut command = format!("tool import {}", shell_word(&path));
        if let Some(database) = &self.options.database {
            command += &format!(" --db {}", shell_word(database));
        }
        if let Some(encoding) = self.options.instructions.encoding {
            command += &format!(" --codificacion {}", encoding.name());
        }
        command
    }
}

/// Columns that were given by number may have changed places since.
fn has_new_headers(now: &[ColumnUse], before: &[ColumnUse]) -> bool {
    let header = |column: &ColumnUse| column.header.as_deref().map(name_key);
    let mut used = now
        .iter()
        .filter(|it| it.role.is_some() && it.header.is_some());
    used.any(|column| {
        let earlier = before.iter().find(|earlier| earlier.role == column.role);
        earlier.is_some_and(|earlier| earlier.header.is_some() && header(earlier) != header(column))
    })
}
