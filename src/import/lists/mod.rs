//! The small files that questions take. They are opened and decoded as an import's are, and are not stored.

mod group;
mod phrases;
mod plain;
mod quotas;
mod reviewed_pairs;
mod sheets;
mod words;

use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

pub use self::group::{GroupColumn, read_group};
pub use self::phrases::read_phrase_list;
pub use self::plain::{read_boards, read_pairs};
pub use self::quotas::read_quotas;
pub use self::reviewed_pairs::{ListedPair, read_reviewed_pairs};
pub use self::sheets::read_sheets;
pub use self::words::{ListLine, read_word_lines, read_word_list};
use super::error::{About, Cause, Result};
use super::opening::Origin;
use super::target::Target;
use crate::formats::bytes::archive::{Archive, is_zip};
use crate::formats::bytes::lines::Lines;
use crate::formats::bytes::unpack::{Meter, Unpacked, explain};
use crate::formats::notes::{Caveat, Notes};
use crate::formats::table::Clues;
pub use crate::formats::words::ListedWord;
use crate::formats::{self, limits, workbook};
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
struct Table {
    text: Vec<u8>,
    separator: Option<char>,
}

impl Table {
    fn lines(&self) -> formats::Result<Lines<'_>> {
        Lines::new(self.text.as_slice(), None)
    }

    fn clues(&self, kind: Option<Kind>) -> Clues<'static> {
        Clues {
            kind,
            columns: None,
            separator: self.separator,
            is_found: false,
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

    /// The file and the sheet of a path such as `libro.xlsx/Hoja1`.
    fn sheet(&self) -> Option<(&Path, &str)> {
        let List::File(path) = self else {
            return None;
        };
        let file = path.parent().filter(|file| file.is_file())?;
        Some((file, path.file_name()?.to_str()?))
    }

    /// Gives `read` the list's unpacked bytes, and names the list in any refusal.
    fn read<T>(&self, read: impl FnOnce(Unpacked, &Meter) -> Result<T, Cause>) -> Result<T> {
        let origin = match self {
            List::File(path) if path == "-" => Origin::StandardInput,
            List::File(path) => Origin::File(path.clone()),
            List::Given { bytes, .. } => Origin::Stream(Box::new(Cursor::new(bytes.clone()))),
        };
        let target = Target::called(self.name());
        let opened = origin.open(&Unwatched).about(&target)?;
        let meter = Meter::new(&Unwatched);
        let bytes = Unpacked::new(meter.watch(opened), &meter).about(&target)?;
        read(bytes, &meter).about(&target)
    }

    fn read_lines<T>(&self, read: impl FnOnce(&mut Lines) -> formats::Result<T>) -> Result<T> {
        self.read(|bytes, _| Ok(read(&mut Lines::new(bytes, None)?)?))
    }

    /// The records of all its tables, and what was assumed or passed over.
    fn read_tables<T>(
        &self,
        records_of: impl Fn(&Table, &mut Notes) -> Result<Vec<T>, Cause>,
    ) -> Result<(Vec<T>, Vec<Caveat>)> {
        let (workbook, sheet) = self.sheet().unzip();
        let workbook = workbook.map(|file| List::File(file.into()));
        workbook.as_ref().unwrap_or(self).read(|bytes, meter| {
            let mut notes = Notes::default();
            let mut records = Vec::new();
            let tables = match sheet {
                Some(name) => vec![named_sheet(bytes, name)?],
                None => tables(bytes, meter)?,
            };
            for table in tables {
                records.extend(records_of(&table, &mut notes)?);
            }
            for Remark { line, reason } in std::mem::take(&mut notes.rejections) {
                notes.warn(format!("se omite la línea {line}: {reason}"));
            }
            // The option that a list is given to settles which kind it is.
            notes
                .warnings
                .retain(|it| !matches!(it, Caveat::AssumedLayout { .. }));
            Ok((records, notes.warnings))
        })
    }
}

fn tables(file: Unpacked, meter: &Meter) -> Result<Vec<Table>, Cause> {
    let mut room = limits::LIST_BYTES;
    let file = whole(file, &mut room)?;
    if workbook::is_compound_file(&file.text) {
        return sheets(&file.text);
    }
    if !is_zip(&file.text) {
        return Ok(vec![file]);
    }

    let mut archive = Archive::new(Cursor::new(&file.text))?;
    let mut members = archive.members();
    if workbook::is_workbook(&members) {
        return sheets(&file.text);
    }
    // A lesson's words keep the order that the teacher gave them.
    members.sort_by_key(|&(_, index)| index);
    let mut tables = Vec::new();
    for (name, index) in members {
        // A word processor's file is an archive of XML.
        if name.ends_with(".xml") {
            return Err(Cause::ListIsDocument);
        }
        let member = Unpacked::new(archive.open(index)?, meter)?;
        let member = whole(member, &mut room)?;
        if workbook::has_workbook_extension(&name) && workbook::may_be_one(&member.text) {
            tables.extend(sheets(&member.text)?);
        } else {
            tables.push(member);
        }
    }
    Ok(tables)
}

/// What this reads is taken from `room`.
fn whole(file: Unpacked, room: &mut usize) -> Result<Table, Cause> {
    let mut text = Vec::new();
    let mut limited = file.take(*room as u64 + 1);
    limited.read_to_end(&mut text).map_err(explain)?;
    *room = room.checked_sub(text.len()).ok_or(Cause::ListTooLarge)?;
    let separator = None;
    Ok(Table { text, separator })
}

/// It may be hidden.
fn named_sheet(file: Unpacked, name: &str) -> Result<Table, Cause> {
    let mut room = limits::LIST_BYTES;
    let file = whole(file, &mut room)?;
    let mut sheets = workbook::sheets(&file.text)?.into_iter();
    let found = sheets.find(|(own, _)| own == name);
    let (_, sheet) = found.ok_or_else(|| Cause::NoSuchMember(name.to_owned()))?;
    Ok(Table {
        text: sheet.text,
        separator: sheet.separator,
    })
}

fn sheets(bytes: &[u8]) -> Result<Vec<Table>, Cause> {
    let sheets = workbook::sheets(bytes)?.into_iter();
    let visible = sheets.filter(|(_, sheet)| !sheet.is_hidden);
    let tables = visible.map(|(_, sheet)| Table {
        text: sheet.text,
        separator: sheet.separator,
    });
    Ok(tables.collect())
}
