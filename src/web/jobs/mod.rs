//! Changes. Each is posted, waits its turn, and has a page that shows its progress and then its result.

mod job;
mod queue;

use std::sync::Arc;
use std::time::Duration;

use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::routing::{MethodRouter, post};

pub use self::job::{Job, Outcome};
pub use self::queue::Jobs;
use super::limits::{Refusal, refusal};
use super::posted::{Posted, Sender};
use super::reply::Reply;
use super::request::{DONE, Request};
use super::view::{self, View};
use super::{Data, Site};
use crate::answers::{Database, Error, Result};
use crate::render::site::{Address, Page, Section, jobs};

/// A change that ends within this time goes straight to its result, with no page of progress.
const MOMENT: Duration = Duration::from_millis(400);

/// The handler of a change. It is written as a view is, and runs on the writer's thread with a database
/// that it may change. `title` says what is going on meanwhile, such as "Quitando el fichero".
pub fn change(section: Section, title: &'static str, make: View) -> MethodRouter<Arc<Site>> {
    post(async move |State(site): State<Arc<Site>>, posted: Posted| {
        let job = start(&site, section, title, posted.address, make)?;
        Ok::<_, Refusal>(follow(&job, posted.sender).await)
    })
}

pub fn start(
    site: &Arc<Site>,
    section: Section,
    title: &'static str,
    address: Address,
    make: impl FnOnce(&mut Request) -> Result<Reply> + Send + 'static,
) -> Result<Arc<Job>, Refusal> {
    let path = writable_path(site)?.to_owned();
    let shared = Arc::clone(site);
    let work = move |job: &Arc<Job>| {
        let database = Database::at(path, job.clone());
        let mut request = Request::new(shared, database, &address);
        request.job = None;
        let reply = match request.database.progress.is_cancelled() {
            true => Err(Error::Cancelled),
            false => make(&mut request),
        };
        outcome(request, section, reply)
    };
    Ok(site.jobs.add(title, section, Box::new(work)))
}

pub fn writable_path(site: &Site) -> Result<&std::path::Path, Refusal> {
    match &site.data {
        Data::File(path) if site.can_change() => Ok(path),
        _ => Err(refusal(StatusCode::FORBIDDEN, jobs::READ_ONLY)),
    }
}

fn outcome(request: Request, section: Section, reply: Result<Reply>) -> Outcome {
    let (page, status) = match reply {
        Ok(Reply::Done(message, next)) => {
            let notices = request.notices;
            return Outcome::Done {
                message,
                notices,
                next,
            };
        }
        Ok(Reply::Page(page)) => (page, request.status()),
        Ok(_) => (
            Page::failure("Error interno", "el cambio no tiene respuesta"),
            StatusCode::INTERNAL_SERVER_ERROR,
        ),
        Err(Error::Cancelled) => (jobs::cancelled(section), StatusCode::OK),
        Err(error) => (
            jobs::failed(section, &request.explain(&error)),
            StatusCode::BAD_REQUEST,
        ),
    };
    Outcome::Page(status, request.framed(section, &page))
}

/// Sends the user to the job's result, or to its progress if it takes a while.
pub async fn follow(job: &Job, sender: Sender) -> Response {
    drop(tokio::time::timeout(MOMENT, job.ended()).await);
    match job.outcome().as_deref() {
        Some(Outcome::Done { next, .. }) => sender.send_to(&next.with(DONE, job.number)),
        _ => sender.send_to(&jobs::address(job.number)),
    }
}

/// It reads nothing from the database, which the job may have locked.
pub async fn show(State(site): State<Arc<Site>>, address: Address) -> Response {
    let Some(job) = address.get("numero").and_then(|it| site.jobs.numbered(it)) else {
        return view::still(
            site,
            address,
            Section::Home,
            jobs::forgotten(),
            StatusCode::NOT_FOUND,
        )
        .await;
    };
    match job.outcome().as_deref() {
        None => {
            let page = jobs::progress(&job.status());
            view::still(site, address, job.section, page, StatusCode::OK).await
        }
        Some(Outcome::Page(status, page)) => {
            job.mark_seen();
            (*status, Html(page.clone())).into_response()
        }
        Some(Outcome::Done { next, .. }) => {
            Redirect::to(&next.with(DONE, job.number).to_string()).into_response()
        }
    }
}

/// What the script puts in place of a job's bar. It answers at once when the job ends.
pub async fn meter(State(site): State<Arc<Site>>, address: Address) -> Response {
    let Some(job) = address.get("numero").and_then(|it| site.jobs.numbered(it)) else {
        return StatusCode::NOT_FOUND.into_response();
    };
    drop(tokio::time::timeout(MOMENT, job.ended()).await);
    Html(jobs::meter_fragment(&job.status())).into_response()
}

pub async fn cancel(State(site): State<Arc<Site>>, posted: Posted) -> Response {
    let Some(job) = posted
        .address
        .get("numero")
        .and_then(|it| site.jobs.numbered(it))
    else {
        return posted.sender.send_to(&Section::Home.address());
    };
    job.cancel();
    follow(&job, posted.sender).await
}
