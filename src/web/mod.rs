//! The local site: turn a request into a query, make one call, and send what `render` made.

mod assets;
mod chess;
mod family;
mod filter;
mod grid;
mod guard;
mod home;
mod players;
mod population;
mod reply;
mod request;
mod routes;

use std::cell::OnceCell;
use std::net::TcpListener;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::Result;
use axum::extract::{Request, State};
use axum::handler::Handler;
use axum::http::StatusCode;
use axum::response::Response;

use self::guard::Guard;
use self::reply::refusal;
use crate::answers::{self, Database};
use crate::progress::Progress;
use crate::render::site::Address;

/// How many answers may be worked out at once. A browser asks for six at most.
const MOST_AT_ONCE: usize = 16;
/// A thread keeps its copy of the examples for as long as it lives.
const IDLE_THREAD_LIFE: Duration = Duration::from_secs(3600);

pub enum Data {
    File(PathBuf),
    Examples,
}

pub struct Site {
    data: Data,
    guard: Guard,
}

impl Site {
    pub fn new(data: Data, port: u16) -> Result<Site> {
        let guard = Guard::new(port)?;
        Ok(Site { data, guard })
    }

    /// The only one that needs no cookie.
    pub fn first_url(&self) -> String {
        self.guard.first_url()
    }

    /// Until the program is stopped.
    pub fn serve(self, listener: TcpListener) -> Result<()> {
        listener.set_nonblocking(true)?;
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .max_blocking_threads(MOST_AT_ONCE)
            .thread_keep_alive(IDLE_THREAD_LIFE)
            .build()?;
        runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(listener)?;
            let service = respond.with_state(Arc::new(self));
            Ok(axum::serve(listener, service.into_make_service()).await?)
        })
    }

    fn database(&self, asker: Arc<Asker>) -> answers::Result<Database> {
        thread_local! {
            static EXAMPLES: OnceCell<Database> = const { OnceCell::new() };
        }
        match &self.data {
            Data::File(path) => Ok(Database::at(path.clone(), asker)),
            Data::Examples => EXAMPLES.with(|kept| match kept.get() {
                Some(examples) => Ok(examples.clone()),
                None => crate::changes::examples().map(|made| kept.get_or_init(|| made).clone()),
            }),
        }
    }
}

async fn respond(State(site): State<Arc<Site>>, request: Request) -> Response {
    let uri = request.uri();
    let address = Address::parse(uri.path(), uri.query().unwrap_or_default());
    let mut response = match site.guard.admit(&request, &address) {
        Err((status, reason)) => refusal(status, reason),
        Ok(cookie) => {
            let mut response = match assets::find(address.path(), request.headers()) {
                Some(asset) => asset,
                None => answer(site, address.without(&[guard::KEY])).await,
            };
            response.headers_mut().extend(cookie);
            response
        }
    };
    guard::protect(response.headers_mut());
    response
}

/// On a thread of its own, so that a slow answer holds up no other.
async fn answer(site: Arc<Site>, address: Address) -> Response {
    let asker = Arc::new(Asker::default());
    let _until_the_browser_leaves = Presence(Arc::clone(&asker));
    let work = move || Some(routes::answer(site.database(asker).ok()?, address));
    let answered = tokio::task::spawn_blocking(work).await.ok().flatten();
    answered.unwrap_or_else(|| refusal(StatusCode::INTERNAL_SERVER_ERROR, "Error interno."))
}

/// Stops the work on an answer that nobody is waiting for, so that its lock goes too.
#[derive(Default)]
struct Asker {
    has_left: AtomicBool,
}

impl Progress for Asker {
    fn is_cancelled(&self) -> bool {
        self.has_left.load(Ordering::Relaxed)
    }
}

struct Presence(Arc<Asker>);

impl Drop for Presence {
    fn drop(&mut self) {
        self.0.has_left.store(true, Ordering::Relaxed);
    }
}
