//! A posted form, as an address like any other. Its files and long texts are kept, and go by handles.

use std::sync::Arc;

use axum::Form;
use axum::extract::{FromRequest, FromRequestParts, Multipart, Request};
use axum::http::StatusCode;
use axum::http::header::{ACCEPT, CONTENT_TYPE};
use axum::response::{IntoResponse, Redirect, Response};

use super::Site;
use super::limits::{Refusal, announced_bytes, unread_form};
use crate::render::site::{Address, Attachment, MOST_FORM_BYTES};

pub struct Posted {
    /// The parameters of the form's action, and then its fields.
    pub address: Address,
    pub sender: Sender,
}

#[derive(Clone, Copy)]
pub enum Sender {
    Browser,
    /// The site's script is told where to go next, and decides how to get there.
    Script,
}

impl Sender {
    pub fn of(request: &Request) -> Sender {
        match request.headers().get(ACCEPT) {
            Some(accepted) if accepted == "text/uri-list" => Sender::Script,
            _ => Sender::Browser,
        }
    }

    pub fn send_to(self, address: &Address) -> Response {
        match self {
            Sender::Browser => Redirect::to(&address.to_string()).into_response(),
            Sender::Script => address.to_string().into_response(),
        }
    }
}

impl FromRequest<Arc<Site>> for Posted {
    type Rejection = Refusal;

    async fn from_request(request: Request, site: &Arc<Site>) -> Result<Posted, Refusal> {
        if announced_bytes(&request) > MOST_FORM_BYTES as u64 {
            return Err(unread_form(StatusCode::PAYLOAD_TOO_LARGE));
        }
        let sender = Sender::of(&request);
        let (mut head, body) = request.into_parts();
        let Ok(action) = Address::from_request_parts(&mut head, site).await;
        let content_type = head.headers.get(CONTENT_TYPE);
        let is_multipart = content_type.is_some_and(|it| it.as_bytes().starts_with(b"multipart/"));
        let request = Request::from_parts(head, body);

        let fields = match is_multipart {
            true => multipart_fields(request, site).await,
            false => plain_fields(request, site).await,
        };
        let parameters = [action.parameters().to_vec(), fields.map_err(unread_form)?];
        let address = Address::new(action.path(), parameters.concat());
        Ok(Posted { address, sender })
    }
}

type Fields = Vec<(String, String)>;

async fn plain_fields(request: Request, site: &Site) -> Result<Fields, StatusCode> {
    let form = Form::<Fields>::from_request(request, &()).await;
    let Form(fields) = form.map_err(|rejection| rejection.status())?;
    let shortened = |(name, text)| (name, site.attachments.keep_text(text));
    Ok(fields.into_iter().map(shortened).collect())
}

/// A file takes the place of whatever was typed under its name.
async fn multipart_fields(request: Request, site: &Site) -> Result<Fields, StatusCode> {
    let parts = Multipart::from_request(request, &()).await;
    let mut parts = parts.map_err(|rejection| rejection.status())?;
    let mut texts = Fields::new();
    let mut files = Fields::new();
    while let Some(part) = parts.next_field().await.map_err(|it| it.status())? {
        let field = part.name().unwrap_or_default().to_owned();
        match part.file_name().map(str::to_owned) {
            // A chooser in which nothing was chosen sends a file with no name.
            Some(name) if name.is_empty() => {}
            Some(name) => {
                let bytes = part.bytes().await.map_err(|it| it.status())?.into();
                let file = Attachment::File { name, bytes };
                files.push((field, site.attachments.keep(file)));
            }
            None => {
                let text = part.text().await.map_err(|it| it.status())?;
                texts.push((field, site.attachments.keep_text(text)));
            }
        }
    }
    texts.retain(|(field, _)| files.iter().all(|(with_file, _)| with_file != field));
    Ok([texts, files].concat())
}
