//! What is sent back.

use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};

use crate::render::site::{Address, Page};

pub enum Reply {
    Page(Page),
    /// Markup for a script to put in a page.
    Fragment(String),
    /// The file's name is one of ours, never a user's.
    Download(&'static str, Vec<u8>),
    Redirect(Address),
}

impl From<Page> for Reply {
    fn from(page: Page) -> Reply {
        Reply::Page(page)
    }
}

pub fn download(name: &str, bytes: Vec<u8>) -> Response {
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
    (headers, bytes).into_response()
}
