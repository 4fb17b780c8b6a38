//! Excel and OpenDocument workbooks. Each sheet becomes the text of a table.

mod excel;
mod grid;
mod open_document;

use std::io::{self, BufReader, Cursor, Read, Write};

use memchr::memmem;
use zip::ZipArchive;

use super::bytes::archive::Member;
use super::bytes::unpack::explain;
use super::limits;
use super::{Refusal, Result};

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

/// What unpacking a workbook shows. An archive may lie about its members' sizes.
#[derive(Default)]
struct Unpacking {
    size: u64,
    mentions_merges: bool,
    /// The last bytes, where a word may have started.
    window: Vec<u8>,
}

impl Write for Unpacking {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        const TAG: &[u8] = b"mergeCell";
        self.size += bytes.len() as u64;
        self.window.extend_from_slice(bytes);
        self.mentions_merges |= memmem::find(&self.window, TAG).is_some();
        let passed = self.window.len().saturating_sub(TAG.len());
        self.window.drain(..passed);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The sheets that are not empty, by name and in their order.
pub fn sheets(bytes: &[u8]) -> Result<Vec<(String, Sheet)>> {
    if bytes.len() as u64 > limits::WORKBOOK_BYTES {
        return Err(Refusal::WorkbookTooLarge);
    }
    let archive = ZipArchive::new(Cursor::new(bytes)).ok();
    let Some(mut archive) = archive.filter(|_| !is_compound_file(bytes)) else {
        return excel::sheets(bytes, true);
    };
    let mut unpacking = Unpacking::default();
    for index in 0..archive.len() {
        let room = limits::WORKBOOK_BYTES + 1 - unpacking.size;
        if let Ok(member) = archive.by_index(index) {
            // A damaged member matters only if it is read.
            let _ = io::copy(&mut member.take(room), &mut unpacking);
        }
    }
    if unpacking.size > limits::WORKBOOK_BYTES {
        return Err(Refusal::WorkbookTooLarge);
    }
    let is_spreadsheet = archive.by_name("mimetype").is_ok_and(|member| {
        io::read_to_string(member).is_ok_and(|kind| kind.contains("opendocument.spreadsheet"))
    });
    match archive.by_name("content.xml") {
        Ok(content) if is_spreadsheet => open_document::sheets(BufReader::new(content)),
        _ => excel::sheets(bytes, unpacking.mentions_merges),
    }
}
