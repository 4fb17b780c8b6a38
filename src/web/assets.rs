//! The style sheets, scripts and icon, which are inside the binary.

use std::sync::LazyLock;

use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE, ETAG, IF_NONE_MATCH};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use xxhash_rust::xxh3::xxh3_64;

use crate::render::site::ASSETS;

/// Changes with any of them, so that a browser may keep its copies until then.
static VERSION: LazyLock<String> = LazyLock::new(|| {
    let all = ASSETS.map(|(_, content)| content).concat();
    format!("\"{:x}\"", xxh3_64(all.as_bytes()))
});

pub fn find(path: &str, request: &HeaderMap) -> Option<Response> {
    let (_, content) = ASSETS.into_iter().find(|&(known, _)| known == path)?;
    let content_type = match path.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        _ => "image/svg+xml",
    };
    let headers = [
        (CONTENT_TYPE, content_type),
        (CACHE_CONTROL, "no-cache"),
        (ETAG, VERSION.as_str()),
    ];
    if request
        .get(IF_NONE_MATCH)
        .is_some_and(|kept| *kept == *VERSION)
    {
        return Some((StatusCode::NOT_MODIFIED, headers).into_response());
    }
    Some((headers, content).into_response())
}
