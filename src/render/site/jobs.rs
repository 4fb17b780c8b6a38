//! A change that is under way, and one that has not come off.

use maud::{Markup, html};

use super::page::made_inert;
use super::parts::{link, sentence};
use super::{Address, Page, Section};

pub const READ_ONLY: &str = "Esta página se ha abierto solo para leer, y no admite cambios.";

#[derive(Clone, PartialEq)]
pub enum Stage {
    Queued,
    /// Another program has the database.
    Waiting,
    Upgrading,
    Checking,
    Working,
    Reading(String),
    Indexing,
    Cancelling,
    Ended,
}

pub struct JobStatus {
    pub number: u64,
    pub title: &'static str,
    pub stage: Stage,
    /// 0 if there is no telling how much is left.
    pub steps: u64,
    pub steps_done: u64,
}

pub fn address(number: u64) -> Address {
    Address::of("/tarea").with("numero", number)
}

pub fn progress(job: &JobStatus) -> Page {
    under_way(
        job,
        "Puede ir a otras páginas, o cerrar esta: el trabajo sigue, y su resultado le esperará.",
    )
}

/// Stands in for a view that can't read the database until the job ends.
pub fn in_the_way(job: &JobStatus) -> Page {
    under_way(
        job,
        "La base de datos no se puede leer mientras se guarda este cambio. Esta página se abrirá sola en cuanto termine.",
    )
}

fn under_way(job: &JobStatus, explanation: &str) -> Page {
    let cancel = Address::of("/cancelar").with("numero", job.number);
    let body = html! {
        section.card.narrow data-awaits-job {
            (meter(job))
            p.faint { (explanation) }
            form.actions method="post" action=(cancel) { button.button #cancelar { "Cancelar" } }
        }
    };
    Page::new(job.title, body).about_job()
}

/// The line at the top of any other page, until the job's result has been seen.
pub(super) fn reminder(job: &JobStatus) -> Markup {
    html! { aside.reminder aria-label="Cambio en curso" { (meter(job)) (link(&address(job.number), "Ver")) } }
}

pub fn meter_fragment(job: &JobStatus) -> String {
    made_inert(meter(job))
}

/// The script asks `data-poll` for a newer one, until it gets one that has none.
fn meter(job: &JobStatus) -> Markup {
    let is_over = job.stage == Stage::Ended;
    let poll = (!is_over).then(|| Address::of("/avance").with("numero", job.number));
    let percent = (100 * job.steps_done.min(job.steps)).checked_div(job.steps);
    html! {
        .meter data-poll=[poll] {
            p {
                span.task { (job.title) ": " }
                (in_words(&job.stage))
                @if let Some(percent) = percent.filter(|_| !is_over) { " " (percent) " %" }
            }
            @if !is_over { progress max="100" value=[percent] aria-label=(job.title) {} }
        }
    }
}

fn in_words(stage: &Stage) -> String {
    let words = match stage {
        Stage::Reading(file) => return format!("Leyendo {file}…"),
        Stage::Queued => "Espera a que termine el cambio anterior…",
        Stage::Waiting => "Espera a que quede libre la base de datos…",
        Stage::Upgrading => "Poniendo al día la base de datos…",
        Stage::Checking => "Comprobando que no esté dañada…",
        Stage::Working => "En marcha…",
        Stage::Indexing => "Creando los índices…",
        Stage::Cancelling => "Cancelando…",
        Stage::Ended => "Ha terminado.",
    };
    words.to_owned()
}

pub fn cancelled(section: Section) -> Page {
    let body = html! {
        section.card.narrow { p { "No se ha guardado nada: la base de datos sigue como estaba." } (back_to(section)) }
    };
    Page::new("Cancelado", body)
}

pub fn failed(section: Section, reason: &str) -> Page {
    let body = html! { p.fault role="alert" { (sentence(reason)) } (back_to(section)) };
    Page::new("No se ha hecho el cambio", body)
}

pub fn forgotten() -> Page {
    let body = html! {
        p { "El resultado de un cambio solo se recuerda mientras el programa sigue en marcha." }
        (back_to(Section::Home))
    };
    Page::new("Ese cambio ya no se recuerda", body)
}

fn back_to(section: Section) -> Markup {
    html! { p { (link(&section.address(), format!("Volver a {}", section.name()))) } }
}
