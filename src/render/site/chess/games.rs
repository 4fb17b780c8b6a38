//! Partidas: the games that match a filter.

use maud::{Markup, html};

use super::filter::{filter, filtered};
use super::worksheet::worksheet_form;
use crate::answers::chess::NumberedGame;
use crate::chess::{GameFilter, NOBODY};
use crate::filter_options::CONDITIONS;
use crate::render::Align::{Left, Right};
use crate::render::site::parts::{cell, figure, large_download, table, tabs};
use crate::render::site::{Address, Form, Page, Paging};
use crate::text::counted;

const SORTING: [&str; 2] = ["orden", "invertir"];
const ORDERS: [(&str, &str); 4] = [
    ("", "Como se importaron"),
    ("fecha", "Más recientes"),
    ("elo", "Más fuertes"),
    ("movimientos", "Más cortas"),
];

pub struct GameList<'a> {
    pub games: Vec<NumberedGame>,
    pub total: u64,
    pub filter: &'a GameFilter,
}

pub fn games(form: &Form, list: Option<&GameList>, is_reversed: bool, paging: Paging) -> Page {
    let first_page = form.address.without(&[paging.field]);
    let chosen = first_page.get("orden").unwrap_or_default();
    let orders =
        ORDERS.map(|(order, label)| (first_page.with("orden", order), label, order == chosen));
    let reversal = first_page.with("invertir", if is_reversed { "" } else { "si" });
    let body = html! {
        (filter(form, &[], &SORTING))
        @if let Some(list) = list {
            section.card {
                .heading {
                    h2 aria-live="polite" { (figure(counted(list.total, "partida", "partidas"))) }
                    @if list.total > 0 { (downloads(form, list)) }
                }
                (tabs("Orden", orders.into_iter().chain([(reversal, "Al revés", is_reversed)])))
                (games_table(paging.shown(&list.games), list.filter))
                (paging.links(&form.address, list.games.len()))
                @if list.filter.only_mates && list.total > 0 {
                    (worksheet_form(form, &SORTING, "Mates en una, en PDF"))
                }
            }
        }
    };
    let listing = filtered("partidas", &form.address).options(&form.address, &SORTING);
    let export = listing.clone().words("--anotadas --salida partidas.pgn");
    Page::new("Partidas", body).same_as([listing.paged(paging), export])
}

fn downloads(form: &Form, list: &GameList) -> Markup {
    let whole = form
        .address
        .at("/partidas", &[&CONDITIONS[..], &SORTING].concat());
    html! {
        .actions {
            (large_download(&whole.with("salida", "pgn"), "PGN"))
            (large_download(&whole.with("salida", "pgn-sin-anotar"), "PGN sin anotaciones"))
            (large_download(&whole.with("salida", "csv"), "CSV"))
            @if list.filter.is_empty() { a.button href=(Address::of("/resumen")) { "Resumen" } }
        }
    }
}

/// Each game opens at the first board that the filter asks for, or else at its start.
pub(super) fn games_table(games: &[NumberedGame], filter: &GameFilter) -> Markup {
    let first_match = |game: &NumberedGame| filter.first_match(&game.stored.game.mainline);
    games_at(
        games
            .iter()
            .map(|game| (game, first_match(game).unwrap_or(0))),
    )
}

/// Each game opens after so many plies.
pub(super) fn games_at<'a>(games: impl Iterator<Item = (&'a NumberedGame, usize)>) -> Markup {
    let columns = [
        ("Blancas y negras", Left),
        ("Resultado", Left),
        ("Fecha", Left),
        ("Mov.", Right),
        ("Evento", Left),
    ];
    let row = |(game, plies): (&NumberedGame, usize)| {
        let game = game.summary();
        let address = Address::of("/partida")
            .with("numero", game.number)
            .with("jugada", plies);
        vec![
            html! { a.row-link.players href=(address) {
                (rated(game.white, game.white_rating)) " " (rated(game.black, game.black_rating))
            } },
            html! { span.whole { (game.result.replace("1/2", "½")) } },
            cell(game.date.unwrap_or(NOBODY).replace(".??", "")),
            cell(game.moves),
            cell(game.event.unwrap_or_default()),
        ]
    };
    html! { .games { (table("Partidas", &columns, games.map(row))) } }
}

pub(super) fn rated(name: &str, rating: Option<u32>) -> Markup {
    html! { span { (name) @if let Some(rating) = rating { " " small.faint { (rating) } } } }
}
