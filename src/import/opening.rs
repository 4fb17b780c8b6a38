//! Opening an input, and listing an archive's members.

use std::fs::File;
use std::io::{self, Read, Seek};

use anyhow::anyhow;
use zip::ZipArchive;
use zip::result::ZipError;

use super::inputs::Origin;
use super::paths::is_hidden;
use super::pipe::Pipe;
use crate::formats::bytes::unpack::{DAMAGED, peek};
use crate::formats::workbook::is_compound_file;
use crate::progress::Progress;

const SIGNATURE_BYTES: u64 = 4;
const UNSUPPORTED: &str =
    "está cifrado o usa una compresión que no se lee; extráigalo antes de importarlo";

pub enum Opened<'a> {
    Zip(File),
    /// In Excel's old format. The newer ones are zips.
    Workbook(Box<dyn Read + 'a>),
    Stream(Box<dyn Read + 'a>),
}

pub fn open<'a>(origin: &Origin, progress: &'a dyn Progress) -> io::Result<Opened<'a>> {
    let stream: Box<dyn Read> = match origin {
        Origin::File { canonical, .. } => Box::new(File::open(canonical)?),
        Origin::Stream(path) => Box::new(Pipe::open(path.clone(), progress)?),
        Origin::BuiltIn(content) => Box::new(*content),
    };
    let (signature, stream) = peek(stream, SIGNATURE_BYTES)?;
    Ok(if is_zip(&signature) {
        Opened::Zip(seekable(origin, stream)?)
    } else if is_compound_file(&signature) {
        Opened::Workbook(stream)
    } else {
        Opened::Stream(stream)
    })
}

fn is_zip(signature: &[u8]) -> bool {
    // The second is that of an empty archive.
    signature.starts_with(b"PK\x03\x04") || signature.starts_with(b"PK\x05\x06")
}

/// An archive's index is at its end, so one that comes through a pipe is copied to disk first.
fn seekable(origin: &Origin, mut stream: impl Read) -> io::Result<File> {
    if let Origin::File { canonical, .. } = origin {
        return File::open(canonical);
    }
    let mut copy = tempfile::tempfile()?;
    io::copy(&mut stream, &mut copy)?;
    Ok(copy)
}

/// Their names and indexes, by name.
pub fn visible_members(archive: &ZipArchive<impl Read + Seek>) -> Vec<(String, usize)> {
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

pub fn explain_zip(error: &ZipError, shown: &str) -> anyhow::Error {
    let reason = match error {
        ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_) => UNSUPPORTED,
        _ => DAMAGED,
    };
    anyhow!("{shown}: {reason}")
}
