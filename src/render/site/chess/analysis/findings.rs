//! The lists of mistakes and of exercises.

use maud::{Markup, html};

use super::exercises_view;
use crate::answers::chess::{Exercises, MissedChance, Mistake, Mistakes};
use crate::chess::MoveNumber;
use crate::filter_options::CONDITIONS;
use crate::render::Align::{Left, Right};
use crate::render::chess::analysis::task;
use crate::render::chess::evaluation;
use crate::render::site::parts::{cell, download, figure, table};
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

/// A game just after a move, seen from the side that made it.
pub(super) fn move_address(game: u64, ply: usize, number: MoveNumber) -> Address {
    let game = Address::of("/partida").with("numero", game);
    game.with("jugada", ply)
        .with("girar", number.mover.fold_wb("", "si"))
}

fn mistakes(mistakes: &Mistakes, address: &Address, paging: Paging) -> Markup {
    let columns = [
        ("Jugada", Left),
        ("Antes", Right),
        ("Después", Right),
        ("Mejor", Left),
        ("Jugador", Left),
        ("Rival", Left),
    ];
    let row = |it: &Mistake| {
        let played = mistakes.letters.spell(&it.san);
        let both = it.evaluations.map(|both| both.map(evaluation));
        let [before, after] = both.unwrap_or_default();
        let better = it.better.first().map(|san| mistakes.letters.spell(san));
        vec![
            html! { a.row-link.whole href=(move_address(it.game, it.ply, it.number)) { (it.number) " " (played) } },
            cell(before),
            cell(after),
            cell(better.unwrap_or_default()),
            cell(&it.mover),
            cell(&it.rival),
        ]
    };
    html! {
        section.card {
            .heading {
                h2 { (figure(counted(mistakes.total, "error", "errores"))) }
                @if mistakes.total > 0 { (download(&address.with("salida", "csv"), "CSV")) }
            }
            @if mistakes.total > 0 {
                (table("Errores, los peores primero", &columns, paging.shown(&mistakes.moves).iter().map(row)))
                (paging.links(address, mistakes.moves.len()))
            }
        }
    }
}

fn exercises(exercises: &Exercises, address: &Address, paging: Paging) -> Markup {
    let columns = [("Ejercicio", Left), ("Jugador", Left), ("Rival", Left)];
    let board = |place: usize| {
        address
            .at("/ejercicio", &CONDITIONS)
            .with("ejercicio", place)
    };
    let row = |(it, place): (&MissedChance, usize)| {
        vec![
            html! { a.row-link href=(board(place)) { (place) ". " (task(it)) } },
            cell(&it.mover),
            cell(&it.rival),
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
