//! What is sent back.

use axum::http::StatusCode;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::{Html, IntoResponse, Response};

use crate::render::site::{Address, Page};

pub enum Reply {
    Page(Page),
    /// Markup for a script to put in a page.
    Fragment(String),
    /// Its name is one of ours, never a user's.
    Download(&'static str, Vec<u8>),
    Elsewhere(Address),
}

impl From<Page> for Reply {
    fn from(page: Page) -> Reply {
        Reply::Page(page)
    }
}

pub fn html(status: StatusCode, text: String) -> Response {
    (status, Html(text)).into_response()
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

/// As plain text, since whoever is refused can't fetch the style sheet either.
pub fn refusal(status: StatusCode, reason: &'static str) -> Response {
    (status, reason).into_response()
}
