//! What goes around every view: its thread, its snapshot of the database, and the page's frame.

use std::sync::{Arc, Weak};

use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::routing::{MethodRouter, get};

use super::Data;
use super::reply::{Reply, download};
use super::request::Request;
use crate::answers::{self, Database, DatabaseError, Error, Result};
use crate::progress::Progress;
use crate::render::site::{Address, Frame, Page, Section};

const INTERNAL_ERROR: (StatusCode, &str) = (StatusCode::INTERNAL_SERVER_ERROR, "Error interno.");

type View = fn(&mut Request) -> Result<Reply>;

/// The handler of a view, which is only called if its section has data.
pub fn page(section: Section, view: View) -> MethodRouter<Data> {
    get(move |State(data), address| {
        respond(data, address, move |request| answer(request, section, view))
    })
}

pub async fn not_found(State(data): State<Data>, address: Address) -> Response {
    let remedy = "elija una de las secciones de arriba";
    let page = Page::failure("Página no encontrada", remedy);
    let work =
        move |request: &mut Request| framed(request, Section::Home, &page, StatusCode::NOT_FOUND);
    respond(data, address, work).await
}

/// The work has a thread of its own, so that a slow answer holds up no other. All its questions see
/// one snapshot, whose lock is released before any of the response is sent.
async fn respond(
    data: Data,
    address: Address,
    work: impl FnOnce(&mut Request) -> Response + Send + 'static,
) -> Response {
    // axum drops this future, and this value with it, when the browser leaves.
    let while_awaited = Arc::new(());
    let cancellation = Arc::new(Cancellation(Arc::downgrade(&while_awaited)));
    let task = tokio::task::spawn_blocking(move || {
        let database = data.database(cancellation).ok()?.pinned();
        Some(work(&mut Request::new(database, &address)))
    });
    let response = task.await.ok().flatten();
    response.unwrap_or_else(|| INTERNAL_ERROR.into_response())
}

fn answer(request: &mut Request, section: Section, view: View) -> Response {
    let reply = has_data(&request.database, section).and_then(|has_data| match has_data {
        true => view(request),
        false => Ok(section.without_data(request.database.path()).into()),
    });
    match reply {
        Ok(Reply::Page(page)) if request.form.has_faults() => {
            framed(request, section, &page, StatusCode::BAD_REQUEST)
        }
        Ok(Reply::Page(page)) => framed(request, section, &page, StatusCode::OK),
        Ok(Reply::Fragment(markup)) => Html(markup).into_response(),
        Ok(Reply::Download(name, bytes)) => download(name, bytes),
        Ok(Reply::Redirect(address)) => Redirect::to(&address.to_string()).into_response(),
        Err(error) => failure(request, section, &error),
    }
}

fn has_data(database: &Database, section: Section) -> Result<bool> {
    match answers::sources::stored_kinds(database) {
        Err(Error::Database(DatabaseError::Missing)) => Ok(false),
        kinds => Ok(section.is_fed_by(&kinds?)),
    }
}

fn failure(request: &Request, section: Section, error: &Error) -> Response {
    if matches!(error, Error::Database(DatabaseError::Busy)) {
        let remedy = "otro proceso está cambiando la base de datos; recargue cuando termine";
        let page = Page::failure("Un momento", remedy);
        return framed(request, section, &page, StatusCode::SERVICE_UNAVAILABLE);
    }
    let page = Page::failure("No se puede responder", &request.explain(error));
    framed(request, section, &page, StatusCode::INTERNAL_SERVER_ERROR)
}

fn framed(request: &Request, section: Section, page: &Page, status: StatusCode) -> Response {
    let frame = Frame {
        section,
        database: request.database.path(),
        form: &request.form,
        notices: &request.notices,
    };
    (status, Html(page.in_frame(&frame))).into_response()
}

/// Stops the work on an answer that nobody is waiting for, so that its lock goes too.
struct Cancellation(Weak<()>);

impl Progress for Cancellation {
    fn is_cancelled(&self) -> bool {
        self.0.strong_count() == 0
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::changes::{self, ImportQuery, Inputs};
    use crate::progress::Unwatched;

    fn excludes_duplicates(database: &Database) -> bool {
        let duplicates = answers::chess::duplicates(database).unwrap().value;
        duplicates.are_excluded
    }

    #[test]
    fn a_change_shows_between_requests_and_never_within_one() {
        let folder = tempfile::tempdir().unwrap();
        let data = Data::File(folder.path().join("tool.db"));
        let database = data.database(Arc::new(Unwatched)).unwrap();
        changes::import(&database, Inputs::examples(), &ImportQuery::default()).unwrap();

        let work = |request: &mut Request| {
            assert!(excludes_duplicates(&request.database));
            let path = request.database.path().unwrap().to_owned();
            let writer = Database::at(path, Arc::new(Unwatched));
            let writer = writer.with_busy_timeout(Duration::from_millis(50));
            let change = changes::exclude_duplicates(&writer, false);
            assert!(matches!(change, Err(Error::Database(DatabaseError::Busy))));
            assert!(excludes_duplicates(&request.database));
            StatusCode::OK.into_response()
        };
        let runtime = tokio::runtime::Builder::new_current_thread().build();
        let responding = respond(data, Address::of("/"), work);
        let unsent = runtime.unwrap().block_on(responding);
        changes::exclude_duplicates(&database, false).unwrap();
        assert_eq!(unsent.status(), StatusCode::OK);
        assert!(!excludes_duplicates(&database));
    }
}
