//! From a file or a pasted text to the tables that it holds.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};

use crate::formats::bytes::lines::Lines;
use crate::formats::bytes::unpack::{DAMAGED, Meter, Unpacked, explain};
use crate::formats::notes::Notes;
use crate::formats::table::Clues;
use crate::formats::{limits, workbook};
use crate::progress::Unwatched;
use crate::source::{Kind, Remark};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum List {
    /// `-` is the standard input.
    File(PathBuf),
    /// Pasted text, or an uploaded file. Messages call it by its name.
    Given { name: String, bytes: Vec<u8> },
}

/// A text file, a workbook's sheet or an archive's member.
pub(super) struct Table {
    pub text: Vec<u8>,
    separator: Option<char>,
}

impl Table {
    pub fn lines(&self) -> Result<Lines<'_>> {
        Lines::new(self.text.as_slice(), None)
    }

    pub fn clues(&self, kind: Option<Kind>) -> Clues<'static> {
        Clues {
            kind,
            separator: self.separator,
            ..Clues::default()
        }
    }
}

impl List {
    pub fn name(&self) -> String {
        match self {
            List::File(path) => path.display().to_string(),
            List::Given { name, .. } => name.clone(),
        }
    }

    /// The records of all its tables, and warnings that name it.
    pub(super) fn read<T>(
        &self,
        records_of: impl Fn(&Table, &mut Notes) -> Result<Vec<T>>,
    ) -> Result<(Vec<T>, Vec<String>)> {
        let name = self.name();
        let mut notes = Notes::default();
        let mut records = Vec::new();
        for table in self.tables().context(name.clone())? {
            records.extend(records_of(&table, &mut notes).context(name.clone())?);
        }
        let skipped = |Remark { line, reason }| format!("se omite la línea {line}: {reason}");
        let warnings = notes.warnings.into_iter();
        let warnings = warnings.chain(notes.rejections.into_iter().map(skipped));
        let named = warnings.map(|warning| format!("{name}: {warning}"));
        Ok((records, named.collect()))
    }

    fn tables(&self) -> Result<Vec<Table>> {
        let mut room = limits::LIST_BYTES;
        let bytes = match self {
            List::File(path) if path == "-" => unpacked(io::stdin(), &mut room),
            List::File(path) => unpacked(File::open(path)?, &mut room),
            List::Given { bytes, .. } => unpacked(bytes.as_slice(), &mut room),
        }?;
        if workbook::is_compound_file(&bytes) {
            return sheets(&bytes);
        }
        if !bytes.starts_with(b"PK\x03\x04") {
            return Ok(vec![plain(bytes)]);
        }

        let mut archive = zip::ZipArchive::new(Cursor::new(&bytes)).map_err(damaged)?;
        let names: Vec<String> = archive.file_names().flatten().map(String::from).collect();
        if workbook::is_workbook(&names) {
            return sheets(&bytes);
        }
        let mut tables = Vec::new();
        for name in names.iter().filter(|name| is_visible_file(name)) {
            ensure!(!name.ends_with(".xml"), NOT_A_LIST);
            let member = archive.by_name(name).map_err(damaged)?;
            tables.push(plain(unpacked(member, &mut room)?));
        }
        Ok(tables)
    }
}

/// A word processor's file is an archive of XML.
const NOT_A_LIST: &str =
    "es un documento; copie la lista en un fichero de texto o en una hoja de cálculo";

fn damaged(_: zip::result::ZipError) -> anyhow::Error {
    anyhow!(DAMAGED)
}

fn is_visible_file(name: &str) -> bool {
    let own_name = name.rsplit('/').next().unwrap_or_default();
    !own_name.is_empty() && !own_name.starts_with('.')
}

/// Takes what it reads from `room`.
fn unpacked(file: impl Read, room: &mut usize) -> Result<Vec<u8>> {
    let meter = Meter::new(&Unwatched);
    let mut limited = Unpacked::new(meter.watch(file), &meter)?.take(*room as u64 + 1);
    let mut bytes = Vec::new();
    limited.read_to_end(&mut bytes).map_err(explain)?;
    ensure!(
        bytes.len() <= *room,
        "pasa del límite de {} MiB de una lista; deje solo lo que va en las grillas",
        limits::LIST_BYTES / limits::MIB
    );
    *room -= bytes.len();
    Ok(bytes)
}

fn plain(text: Vec<u8>) -> Table {
    Table {
        text,
        separator: None,
    }
}

fn sheets(bytes: &[u8]) -> Result<Vec<Table>> {
    let sheets = workbook::sheets(bytes)?.into_iter();
    let visible = sheets.filter(|(_, sheet)| !sheet.is_hidden);
    let tables = visible.map(|(_, sheet)| Table {
        separator: sheet.has_columns.then_some(workbook::SEPARATOR),
        text: sheet.text,
    });
    Ok(tables.collect())
}
