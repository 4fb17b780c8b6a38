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
mod view;

use std::cell::OnceCell;
use std::net::TcpListener;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use self::guard::Guard;
use crate::answers::{self, Database};
use crate::progress::Progress;

/// How many answers may be worked out at once. A browser asks for six at most.
const MOST_AT_ONCE: usize = 16;
/// A thread keeps its copy of the examples for as long as it lives.
const IDLE_THREAD_LIFE: Duration = Duration::from_secs(3600);

#[derive(Clone)]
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

    /// The only address that needs no cookie.
    pub fn first_url(&self) -> String {
        self.guard.first_url()
    }

    /// Answers requests until the program is stopped.
    pub fn serve(self, listener: TcpListener) -> Result<()> {
        listener.set_nonblocking(true)?;
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .max_blocking_threads(MOST_AT_ONCE)
            .thread_keep_alive(IDLE_THREAD_LIFE)
            .build()?;
        runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(listener)?;
            let router = routes::router(self.data, self.guard);
            Ok(axum::serve(listener, router).await?)
        })
    }
}

impl Data {
    fn database(&self, progress: Arc<dyn Progress>) -> answers::Result<Database> {
        thread_local! {
            static EXAMPLES: OnceCell<Database> = const { OnceCell::new() };
        }
        match self {
            Data::File(path) => Ok(Database::at(path.clone(), progress)),
            Data::Examples => EXAMPLES.with(|kept| match kept.get() {
                Some(examples) => Ok(examples.clone()),
                None => crate::changes::examples().map(|made| kept.get_or_init(|| made).clone()),
            }),
        }
    }
}
