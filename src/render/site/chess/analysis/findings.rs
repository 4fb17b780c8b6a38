//! The lists of mistakes and of exercises.

use maud::{Markup, html};

use super::{exercises_view, pinned};
use crate::answers::chess::{Exercises, MissedChance, Mistakes};
use crate::filter_options::CONDITIONS;
use crate::render::Align::Left;
use crate::render::chess::analysis::task;
use crate::render::site::chess::records::mistakes_beside;
use crate::render::site::parts::{download, figure, table};
use crate::render::site::{Address, Paging};
use crate::text::counted;

pub enum Findings {
    Mistakes(Mistakes),
    Exercises(Exercises),
}

impl Findings {
    /// `games` is the page's address, with only the filter.
    pub(super) fn list(&self, games: &Address, paging: Paging) -> Markup {
        match self {
            Findings::Mistakes(found) => mistakes(found, games, paging),
            Findings::Exercises(found) => exercises(found, &exercises_view(games), paging),
        }
    }
}

fn players(mover: &str, rival: &str) -> Markup {
    html! { span.path { (mover) " " span.faint { "contra " (rival) } } }
}

fn mistakes(mistakes: &Mistakes, address: &Address, paging: Paging) -> Markup {
    let shown = paging.shown(&mistakes.moves);
    html! {
        section.card {
            .heading {
                h2 { (figure(counted(mistakes.total, "error", "errores"))) }
                @if mistakes.total > 0 { (download(&address.with("salida", "csv"), "CSV")) }
            }
            @if mistakes.total > 0 {
                (mistakes_beside(shown, mistakes.letters, "Jugador", |it| html! { span.whole { (players(&it.mover, &it.rival)) } }))
                (paging.links(address, mistakes.moves.len()))
            }
        }
    }
}

fn exercises(exercises: &Exercises, address: &Address, paging: Paging) -> Markup {
    let columns = [("Ejercicio", Left), ("Jugador", Left)];
    let board = |place: usize| {
        address
            .at("/ejercicio", &CONDITIONS)
            .with("ejercicio", place)
    };
    let row = |(it, place): (&MissedChance, usize)| {
        vec![
            html! { a.row-link href=(pinned(&board(place), it)) { (place) ". " (task(it)) } },
            players(&it.mover, &it.rival),
        ]
    };
    let rows = paging
        .shown(&exercises.found)
        .iter()
        .zip(paging.offset() + 1..);
    html! {
        section.card {
            .heading {
                h2 { "Ejercicios preparados" }
                @if !exercises.found.is_empty() {
                    .actions {
                        a.button.main href=(board(paging.offset() + 1)) { "Resolverlos" }
                        (download(&address.with("salida", "pdf"), "Hoja en PDF"))
                        (download(&address.with("salida", "csv"), "CSV"))
                    }
                }
            }
            @if exercises.found.is_empty() { p.nothing { "Todavía no hay ninguno de estas partidas." } }
            @else { (table("Ejercicios", &columns, rows.map(row))) }
            (paging.links(address, exercises.found.len()))
        }
    }
}
