//! Excel and OpenDocument workbooks. Each sheet becomes the text of a table.

use std::io::{self, Cursor, Read};

use calamine::{Data, Range, Reader, SheetType, SheetVisible, open_workbook_auto_from_rs};

use super::bytes::archive::Member;
use super::bytes::unpack::explain;
use super::limits;
use super::{Refusal, Result};
use crate::text::clean;

const SEPARATOR: char = '\t';
const EXTENSIONS: [&str; 5] = ["xlsx", "xlsm", "xlsb", "xls", "ods"];

pub struct Sheet {
    /// A line for each row from the first, so that lines are numbered as the rows are.
    pub text: Vec<u8>,
    /// A sheet of one column has none: each line is its cell, which may be a row of a CSV that was
    /// opened badly.
    pub separator: Option<char>,
    pub is_hidden: bool,
}

/// Old Excel files, and encrypted ones, are Microsoft's compound files.
pub fn is_compound_file(signature: &[u8]) -> bool {
    signature.starts_with(&[0xd0, 0xcf, 0x11, 0xe0])
}

/// Newer workbooks are zip archives, known by their members.
pub fn is_workbook(members: &[Member]) -> bool {
    let is_own = |(name, _): &Member| name.starts_with("xl/workbook.") || name == "content.xml";
    members.iter().any(is_own)
}

pub fn has_workbook_extension(name: &str) -> bool {
    let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
    EXTENSIONS
        .iter()
        .any(|known| extension.eq_ignore_ascii_case(known))
}

pub fn may_be_one(bytes: &[u8]) -> bool {
    is_compound_file(bytes) || bytes.starts_with(b"PK")
}

/// A workbook is read whole. Of a larger file, this reads just enough to show that it is past the limit.
pub fn read(file: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(limits::WORKBOOK_BYTES + 1)
        .read_to_end(&mut bytes)
        .map_err(explain)?;
    Ok(bytes)
}

/// An archive may lie about its members' sizes, so they are unpacked to be counted.
fn is_past_limit(bytes: &[u8]) -> bool {
    let mut size = bytes.len() as u64;
    if let Ok(mut archive) = zip::ZipArchive::new(Cursor::new(bytes)) {
        size = 0;
        for index in 0..archive.len() {
            let room = (limits::WORKBOOK_BYTES + 1).saturating_sub(size);
            if let Ok(member) = archive.by_index(index) {
                size += io::copy(&mut member.take(room), &mut io::sink()).unwrap_or(0);
            }
        }
    }
    size > limits::WORKBOOK_BYTES
}

/// The sheets that are not empty, by name and in their order.
pub fn sheets(bytes: &[u8]) -> Result<Vec<(String, Sheet)>> {
    if is_past_limit(bytes) {
        return Err(Refusal::WorkbookTooLarge);
    }
    let Ok(mut workbook) = open_workbook_auto_from_rs(Cursor::new(bytes)) else {
        return Err(Refusal::WorkbookUnreadable);
    };
    let mut sheets = Vec::new();
    for sheet in workbook.sheets_metadata().to_vec() {
        if sheet.typ != SheetType::WorkSheet {
            continue;
        }
        let Ok(cells) = workbook.worksheet_range(&sheet.name) else {
            return Err(Refusal::SheetDamaged { name: sheet.name });
        };
        if cells.used_cells().next().is_some() {
            let table = Sheet {
                text: text(&cells)?,
                separator: (cells.width() > 1).then_some(SEPARATOR),
                is_hidden: sheet.visible != SheetVisible::Visible,
            };
            sheets.push((sheet.name, table));
        }
    }
    Ok(sheets)
}

fn text(cells: &Range<Data>) -> io::Result<Vec<u8>> {
    let (first_row, first_column) = cells.start().unwrap_or_default();
    let has_columns = cells.width() > 1;
    let quoting = if has_columns {
        csv::QuoteStyle::Necessary
    } else {
        csv::QuoteStyle::Never
    };
    let margin = if has_columns {
        first_column as usize
    } else {
        0
    };
    let mut writer = csv::WriterBuilder::new()
        .delimiter(SEPARATOR as u8)
        .quote_style(quoting)
        .from_writer(vec![b'\n'; first_row as usize]);
    for row in cells.rows() {
        let margin = std::iter::repeat_n(String::new(), margin);
        writer.write_record(margin.chain(row.iter().map(cell_text)))?;
    }
    writer.into_inner().map_err(csv::IntoInnerError::into_error)
}

fn cell_text(cell: &Data) -> String {
    match cell {
        Data::String(text) => clean(text).into_owned(),
        Data::DateTime(date) if date.is_datetime() => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            format!("{year:04}-{month:02}-{day:02}")
        }
        Data::DateTimeIso(date) => date.split('T').next().unwrap_or_default().to_owned(),
        other => other.to_string(),
    }
}
