//! Partidas: the games that match a filter.

use maud::{Markup, html};

use super::filter::{filter, filtered};
use crate::answers::chess::NumberedGame;
use crate::chess::{BoardQuery, NOBODY};
use crate::filter_options::CONDITIONS;
use crate::render::Align::{Left, Right};
use crate::render::site::parts::{cell, download, figure, table, tabs};
use crate::render::site::{Address, Form, Page, Paging};
use crate::text::counted;

/// A download is made in memory, so that a slow one holds no lock.
pub const MOST_IN_PGN: usize = 20_000;

const SORTING: [&str; 2] = ["orden", "invertir"];
const ORDERS: [(&str, &str); 4] = [
    ("", "Como se importaron"),
    ("fecha", "Más recientes"),
    ("elo", "Más fuertes"),
    ("movimientos", "Más cortas"),
];

pub struct GameList {
    pub games: Vec<NumberedGame>,
    pub total: u64,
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
                    h2 role="status" { (figure(counted(list.total, "partida", "partidas"))) }
                    @if list.total > 0 { (pgn_link(&first_page, list.total)) }
                }
                (tabs("Orden", orders.into_iter().chain([(reversal, "Al revés", is_reversed)])))
                (games_table(paging.shown(&list.games), None))
                (paging.links(&form.address, list.games.len()))
            }
        }
    };
    let listing = filtered("partidas", &form.address).options(&form.address, &SORTING);
    let export = listing.clone().words("--anotadas --salida partidas.pgn");
    Page::new("Partidas", body).same_as([listing.paged(paging), export])
}

fn pgn_link(address: &Address, total: u64) -> Markup {
    let label = match total > MOST_IN_PGN as u64 {
        true => format!("PGN de las {} primeras", figure(MOST_IN_PGN)),
        false => "PGN".to_owned(),
    };
    let kept = [&CONDITIONS[..], &SORTING].concat();
    download(
        &address.at("/partidas", &kept).with("salida", "pgn"),
        &label,
    )
}

/// Each game opens at its start, or at a board that it is known to reach.
pub(super) fn games_table(games: &[NumberedGame], board: Option<BoardQuery>) -> Markup {
    let columns = [
        ("Blancas y negras", Left),
        ("Resultado", Left),
        ("Fecha", Left),
        ("Mov.", Right),
        ("Evento", Left),
    ];
    let moment = board.map(|it| it.board.placement()).unwrap_or_default();
    let row = |game: &NumberedGame| {
        let game = game.summary();
        let address = Address::of("/partida")
            .with("numero", game.number)
            .with("jugada", &moment);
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
    html! { .games { (table("Partidas", &columns, games.iter().map(row))) } }
}

pub(super) fn rated(name: &str, rating: Option<u32>) -> Markup {
    html! { span { (name) @if let Some(rating) = rating { " " small.faint { (rating) } } } }
}
