//! What is sent back.

use std::fs::File;
use std::io::{BufWriter, IntoInnerError, Seek, Write};

use axum::body::Body;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_LENGTH, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use tempfile::{SpooledData, SpooledTempFile};
use tokio_util::io::ReaderStream;

use crate::answers::{Error, Result};
use crate::render::site::{Address, Page};
use crate::render::{Format, Output, Render};

/// A larger download is written to a temporary file, which has no name.
const MOST_BYTES_IN_MEMORY: usize = 8 << 20;
const CHUNK_BYTES: usize = 256 << 10;

/// The name of a download is one of ours, never a user's.
pub enum Reply {
    Page(Page),
    /// Markup for a script to put in a page.
    Fragment(String),
    Download(&'static str, Vec<u8>),
    LargeDownload(&'static str, File),
    Redirect(Address),
    /// A change has been made. The page at the address shows the sentence at its top, with the notices.
    Done(String, Address),
}

impl From<Page> for Reply {
    fn from(page: Page) -> Reply {
        Reply::Page(page)
    }
}

impl Reply {
    /// A download of any size. It is written whole first, so that no lock waits on the browser.
    pub fn written(
        name: &'static str,
        fill: impl FnOnce(&mut dyn Write) -> anyhow::Result<()>,
    ) -> Result<Reply> {
        let mut writer = BufWriter::new(SpooledTempFile::new(MOST_BYTES_IN_MEMORY));
        fill(&mut writer).map_err(|error| error.downcast().unwrap_or_else(Error::File))?;
        let written = writer.into_inner().map_err(IntoInnerError::into_error);
        Ok(match written.map_err(Error::System)?.into_inner() {
            SpooledData::InMemory(bytes) => Reply::Download(name, bytes.into_inner()),
            SpooledData::OnDisk(file) => Reply::LargeDownload(name, file),
        })
    }

    /// An answer, as its command writes it in that format.
    pub fn table(name: &'static str, format: Format, answer: impl Render) -> Result<Reply> {
        Reply::written(name, |file| {
            answer.render(&mut Output::new(file, format, false))
        })
    }
}

pub fn large_download(name: &str, mut file: File) -> std::io::Result<Response> {
    let bytes = file.metadata()?.len();
    file.rewind()?;
    let chunks = ReaderStream::with_capacity(tokio::fs::File::from_std(file), CHUNK_BYTES);
    let response = download(name, Body::from_stream(chunks));
    Ok(([(CONTENT_LENGTH, bytes)], response).into_response())
}

pub fn download(name: &str, content: impl Into<Body>) -> Response {
    let content_type = match name.rsplit('.').next() {
        Some("pdf") => "application/pdf",
        Some("svg") => "image/svg+xml",
        Some("pgn") => "application/x-chess-pgn",
        _ => "application/octet-stream",
    };
    let disposition = format!("attachment; filename=\"{name}\"");
    let headers = [
        (CONTENT_TYPE, content_type),
        (CONTENT_DISPOSITION, &disposition),
    ];
    (headers, content.into()).into_response()
}
