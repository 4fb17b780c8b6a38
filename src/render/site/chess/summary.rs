//! The collection's totals, and how many of its boards have each score.

use maud::{Markup, html};

use super::figures::count_link;
use crate::answers::chess::Summary;
use crate::chess::Order;
use crate::render::Align::{Left, Right};
use crate::render::chess::{Bin, bins};
use crate::render::site::parts::{cell, download, figure, link, table, tiles};
use crate::render::site::{Address, Command, Page};

/// The parameter that asks for the first board with a score, or for the last board of all.
pub const SCORE: &str = "puntuacion";
pub const HIGHEST: &str = "mayor";

pub fn summary(summary: &Summary) -> Page {
    let (here, games) = (Address::of("/resumen"), Address::of("/partidas"));
    let ended = &summary.outcomes;
    let ending = |count, result| count_link(count, &games.with("resultado", result));
    let results = [
        ("Partidas", count_link(ended.games, &games)),
        ("Ganan las blancas", ending(ended.white_wins, "1-0")),
        ("Tablas", ending(ended.draws, "tablas")),
        ("Ganan las negras", ending(ended.black_wins, "0-1")),
        ("Sin resultado", ending(ended.unfinished, "*")),
    ];
    let mut totals = vec![
        ("Jugadores", cell(figure(summary.players))),
        ("Jugadas", cell(figure(summary.plies))),
        ("Tableros", cell(figure(summary.boards))),
        ("Puntuación mediana", cell(summary.median)),
    ];
    totals.extend(
        summary
            .distinct_boards
            .map(|it| ("Tableros distintos", cell(figure(it)))),
    );
    let body = html! {
        (tiles(&results))
        (tiles(&totals))
        section.card {
            .heading { h2 { "Tableros de cada puntuación" } (download(&here.with("salida", "csv"), "Resumen en CSV")) }
            p.faint { "La puntuación es el material de las blancas menos el de las negras. Cada una abre el primer tablero que la tiene." }
            .histogram { (histogram(&summary.order, &here)) }
            p { (link(&here.with(SCORE, HIGHEST), "El tablero de mayor puntuación")) }
        }
    };
    Page::new("Resumen de las partidas", body).same_as([Command::new("ajedrez resumen")])
}

/// Its labels are a table's text, so they keep their size on any screen.
fn histogram(order: &Order, here: &Address) -> Markup {
    let bins = bins(order);
    let tallest = bins.iter().map(|bin| bin.boards).max().unwrap_or(0).max(1);
    let row = |bin: &Bin| {
        let width = format!("{:.1}%", 100.0 * bin.boards as f64 / tallest as f64);
        vec![
            match bin.is_one_score() && bin.boards > 0 {
                true => link(&here.with(SCORE, bin.score), bin.label()),
                false => cell(bin.label()),
            },
            cell(figure(bin.boards)),
            html! { svg aria-hidden="true" { rect width=(width) height="100%" {} } },
        ]
    };
    let columns = [
        ("Puntuación", Right),
        ("Tableros", Right),
        ("Proporción", Left),
    ];
    table(
        "Tableros de cada puntuación",
        &columns,
        bins.iter().map(row),
    )
}
