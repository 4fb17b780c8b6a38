//! How large a request may be. One that says it is larger is refused before its body is read.

use axum::body::HttpBody;
use axum::extract::Request;
use axum::http::{Method, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use crate::render::site::MOST_FORM_BYTES;

const MOST_QUERY_BYTES: usize = 60_000;

/// It is plain text, which the script shows beside the form, so that nothing typed is lost.
pub type Refusal = (StatusCode, String);

pub fn refusal(status: StatusCode, message: &str) -> Refusal {
    (status, message.to_owned())
}

pub async fn check_head(request: Request, next: Next) -> Response {
    if request.uri().query().unwrap_or_default().len() > MOST_QUERY_BYTES {
        let message =
            "La dirección pasa del límite de 60 000 bytes. Vuelva atrás y acorte lo que escribió.";
        return refusal(StatusCode::URI_TOO_LONG, message).into_response();
    }
    if request.method() != Method::POST && !request.body().is_end_stream() {
        let message = "Solo un formulario puede llevar cuerpo.";
        return refusal(StatusCode::PAYLOAD_TOO_LARGE, message).into_response();
    }
    next.run(request).await
}

/// What the request's `Content-Length` announces, or 0 if it has none.
pub fn announced_bytes(request: &Request) -> u64 {
    request.body().size_hint().lower()
}

/// Why a form could not be read, by the status that axum gives the failure.
pub fn unread_form(status: StatusCode) -> Refusal {
    if status != StatusCode::PAYLOAD_TOO_LARGE {
        return refusal(
            status,
            "El formulario no ha llegado entero. Envíelo de nuevo.",
        );
    }
    let most = MOST_FORM_BYTES >> 20;
    let message = format!(
        "El formulario pasa del límite de {most} MiB. Acorte la lista, o elija un fichero más pequeño."
    );
    (status, message)
}
