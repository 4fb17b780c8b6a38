//! The style sheets, scripts and icon, which are inside the binary. They hold no secret, and need no token.

use std::sync::{Arc, LazyLock};

use axum::Router;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE, ETAG, IF_NONE_MATCH};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use xxhash_rust::xxh3::xxh3_64;

use super::Site;
use crate::render::site::ASSETS;

/// The version changes with any asset, so that a browser may keep its copies until then.
static VERSION: LazyLock<String> = LazyLock::new(|| {
    let all = String::from_iter(ASSETS.iter().map(|&(_, content)| content));
    format!("\"{:x}\"", xxh3_64(all.as_bytes()))
});

pub fn router() -> Router<Arc<Site>> {
    ASSETS
        .iter()
        .fold(Router::new(), |router, &(path, content)| {
            router.route(
                path,
                get(async move |request: HeaderMap| send(path, content, &request)),
            )
        })
}

fn send(path: &str, content: &'static str, request: &HeaderMap) -> Response {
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
    let cached = request.get(IF_NONE_MATCH);
    if cached.is_some_and(|version| *version == *VERSION) {
        return (StatusCode::NOT_MODIFIED, headers).into_response();
    }
    (headers, content).into_response()
}
